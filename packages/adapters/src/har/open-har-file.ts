import type { CaptureFile, ScanResult } from "@charade/application";
import type { RawExchange } from "@charade/domain";
import type { Container } from "./container.ts";
import { decodeEntry } from "./decode-entry.ts";
import { type DiskFile, openDiskFile } from "./disk-file.ts";
import { createEntryFramer } from "./entry-framer.ts";
import { digestDuring } from "./file-digest.ts";
import { LIMITS, type Limits } from "./limits.ts";
import { createOddityLog, type NoteOddity } from "./oddities.ts";
import { openContainer } from "./open-container.ts";
import { parseEntry } from "./parse-entry.ts";
import { fileChanged, pastLimit } from "./refusals.ts";
import { openTextCursor } from "./text-cursor.ts";
import type { Bulk } from "./value-outline.ts";

function harFile(file: DiskFile, { text, readAttachment }: Container, limits: Limits): CaptureFile {
  // Where each entry lies in the text, by ordinal.
  const starts: number[] = [];
  const lengths: number[] = [];
  const bulks = new Map<number, Bulk>();

  function decode(bytes: Buffer, ordinal: number, note: NoteOddity): RawExchange | undefined {
    try {
      return decodeEntry(parseEntry(bytes, bulks.get(ordinal), note), ordinal, { readAttachment, note });
    } catch (error) {
      if ((error as Error).name !== "SyntaxError") throw error;
      note("not-json");
      return undefined;
    }
  }

  return {
    async scan(visit, job): Promise<ScanResult> {
      const oddities = createOddityLog();
      let totalRecords = 0;
      const framer = createEntryFramer(({ bytes, outline, position }) => {
        const ordinal = totalRecords++;
        if (totalRecords > limits.records) {
          throw pastLimit(
            "record_count",
            `The file has more than ${limits.records} entries`,
            "Record a shorter session.",
          );
        }
        starts[ordinal] = position;
        lengths[ordinal] = bytes.length;
        if (outline.bulk) bulks.set(ordinal, outline.bulk);
        const exchange = decode(bytes, ordinal, (oddity) => oddities.note(oddity, ordinal));
        if (exchange) visit(exchange);
      }, limits);
      const sha256 = await digestDuring(file, async () => {
        for await (const [chunk, done] of text.stream()) {
          framer.push(chunk);
          await job.checkpoint({ stage: "Reading", done, total: file.size });
        }
        file.assertUnchanged();
        framer.end();
      });
      file.assertUnchanged();
      return { sha256, totalRecords, limitations: oddities.limitations() };
    },

    *reread(ordinals): Generator<RawExchange> {
      const read = openTextCursor(text);
      for (const ordinal of ordinals) {
        const bytes = read(starts[ordinal] ?? 0, lengths[ordinal] ?? 0);
        // Checked before each record is handed on: changed bytes could hold credentials that were never discovered.
        file.assertUnchanged();
        const exchange = decode(bytes, ordinal, () => {});
        if (!exchange) throw fileChanged();
        yield exchange;
      }
    },

    close: file.close,
  };
}

/** Opens a HAR: plain, gzipped or zipped, in UTF-8 or UTF-16. */
export async function openHarFile(path: string, limits: Limits = LIMITS): Promise<CaptureFile> {
  const file = openDiskFile(path);
  try {
    return harFile(file, await openContainer(file, path, limits), limits);
  } catch (error) {
    file.close();
    throw error;
  }
}
