import type { ReadAttachment } from "./attachments.ts";
import type { DiskFile } from "./disk-file.ts";
import { MIB } from "./limits.ts";

/** The HAR's text as it lies in a file. A chunk is valid only until the next one is asked for. */
export interface StoredText {
  /** Each chunk comes with the count of the file's bytes that are behind it. */
  stream(): AsyncIterable<readonly [Buffer, number]> | Iterable<readonly [Buffer, number]>;
  /** The same bytes for the later passes, which cannot wait. */
  chunks(): Iterable<Buffer>;
  /** Absent when the text can only be read from its start. */
  readonly readAt?: (start: number, length: number) => Buffer;
}

export interface Container {
  readonly text: StoredText;
  readonly readAttachment: ReadAttachment;
}

export function plainText(file: DiskFile, start: number, length: number): StoredText {
  function* stream(): Generator<readonly [Buffer, number]> {
    const buffer = Buffer.allocUnsafe(Math.min(MIB, length));
    for (let done = 0; done < length; done += buffer.length) {
      const chunk = file.read(start + done, Math.min(buffer.length, length - done), buffer);
      yield [chunk, start + done + chunk.length];
    }
  }
  return {
    stream,
    *chunks(): Generator<Buffer> {
      for (const [chunk] of stream()) yield chunk;
    },
    readAt: (offset, count) => file.read(start + offset, count),
  };
}
