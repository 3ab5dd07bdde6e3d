import { type Command, InvalidArgumentError } from "commander";
import { VERIFY_ENVIRONMENT } from "../composition/bundle-module.ts";
import { resolve } from "../composition/container.ts";
import {
  type GlobalFlags,
  type ManifestFlags,
  manifestOptions,
  sourceFrom,
  withExamples,
  withManifestFlags,
} from "../options.ts";
import { print, printJson } from "../terminal/output.ts";
import { terminalJob } from "../terminal/progress.ts";
import { verifyText } from "../terminal/verify-text.ts";

interface Flags extends GlobalFlags, ManifestFlags {
  readonly against?: string;
  readonly min: number;
  readonly replayOnly?: boolean;
}

function parseShare(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("Give a share from 0 to 1, such as 0.9.");
}

async function verify(source: string, flags: Flags): Promise<void> {
  const verifyEnvironment = await resolve(VERIFY_ENVIRONMENT, flags);
  const against = flags.against === undefined ? undefined : sourceFrom(flags.against);
  const request = { source: sourceFrom(source), against, min: flags.min, replay_only: flags.replayOnly };
  const result = await verifyEnvironment({ ...request, ...manifestOptions(flags) }, terminalJob());
  if (flags.json) printJson(result);
  else print(verifyText(result));
  if (!result.passed) process.exitCode = 1;
}

export function addVerifyCommand(program: Command): void {
  const command = program
    .command("verify")
    .description("call every tool of an environment, and compare its answers with a recording's")
    .argument("<source>", "a HAR file, an Evidence id or a bundle")
    .option("--against <source>", "another recording of the app, from the same start (default: the source's own)")
    .option("--min <share>", "exit with 1 when a smaller share of the calls agrees", parseShare, 0)
    .option("--replay-only", "check the replay, without the model of the app's state")
    .action((source: string): Promise<void> => verify(source, command.optsWithGlobals<Flags>()));
  withManifestFlags(command, "all");
  withExamples(command, "verify session.har", "verify ./bundle --against other.har --min 0.9");
}
