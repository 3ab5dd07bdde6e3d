import { once } from "node:events";
import { type CharadeError, stringifyJson } from "@charade/domain";
import { clearProgress } from "./progress.ts";
import { escapeCharacter, printable } from "./text.ts";

/** Control and reordering characters that JSON does not escape itself. */
const RAW_CONTROLS = /[\u007f-\u009f\p{Bidi_Control}]/gu;

const terminalSafe = (json: string): string => json.replace(RAW_CONTROLS, escapeCharacter);

export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${text}\n`);
}

export const printJson = (document: unknown): void => print(terminalSafe(stringifyJson(document, 2)));

export async function printJsonPieces(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) if (!process.stdout.write(terminalSafe(piece))) await once(process.stdout, "drain");
}

/** Goes to stderr, so that stdout holds only the result. */
export function printHint(text: string): void {
  clearProgress();
  process.stderr.write(`${text}\n`);
}

export function printFailure(error: CharadeError, asJson: boolean): void {
  if (asJson) printJson({ error });
  else printHint(`charade: ${printable(error.message)} [${error.code}: ${error.reason}]`);
  if (process.env.CHARADE_DEBUG) console.error(error.cause ?? error);
}

/** `charade ... | head` is no failure. */
export function endQuietlyOnClosedPipe(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "EPIPE") process.exit();
      if (stream === process.stdout)
        printHint(`charade: cannot write the output (${error.code}). Check where it goes.`);
      process.exit(1);
    });
  }
}
