import { pipeline } from "node:stream";
import { createGunzip, createInflateRaw } from "node:zlib";
import { CharadeError } from "@charade/domain";
import { Gunzip, Inflate } from "fflate/browser";
import type { StoredText } from "./container.ts";
import type { DiskFile } from "./disk-file.ts";
import { type Limits, MAX_GROWTH, MIB } from "./limits.ts";
import { cutOff, damagedArchive, pastLimit } from "./refusals.ts";

export interface Extent {
  readonly start: number;
  readonly length: number;
}

/** Small, because the synchronous inflater returns all that a piece holds at once. */
const PIECE_BYTES = 32 * 1024;

/**
 * Unpacks in memory only, since the text holds credentials. The first pass uses zlib, which runs on another core and
 * checks gzip's CRC; zlib cannot stream synchronously, so the later passes use fflate.
 */
export function compressedText(file: DiskFile, extent: Extent, format: "gzip" | "deflate", limits: Limits): StoredText {
  const end = extent.start + extent.length;

  function* pieces(): Generator<Buffer> {
    for (let at = extent.start; at < end; at += PIECE_BYTES) yield file.read(at, Math.min(PIECE_BYTES, end - at));
  }

  function refusal(cause: unknown): CharadeError {
    if (cause instanceof CharadeError) return cause;
    return (cause as NodeJS.ErrnoException).code === "Z_BUF_ERROR" ? cutOff(end) : damagedArchive(cause);
  }

  return {
    async *stream(): AsyncGenerator<readonly [Buffer, number]> {
      const inflater = (format === "gzip" ? createGunzip : createInflateRaw)({ chunkSize: MIB / 4 });
      let unpacked = 0;
      try {
        // A failure anywhere in the pipeline also ends the loop with that error.
        for await (const chunk of pipeline(pieces(), inflater, () => {})) {
          unpacked += chunk.length;
          if (unpacked > Math.max(limits.unpackedFileBytes, inflater.bytesWritten * MAX_GROWTH)) {
            throw pastLimit(
              "unpacked_size",
              `The file unpacks to more than ${MAX_GROWTH} times its size`,
              "If it is a real recording, unpack it and give the HAR itself.",
            );
          }
          yield [chunk, extent.start + inflater.bytesWritten];
        }
      } catch (cause) {
        throw refusal(cause);
      }
    },
    *chunks(): Generator<Buffer> {
      const ready: Buffer[] = [];
      const inflater = new (format === "gzip" ? Gunzip : Inflate)((bytes: Uint8Array) => {
        if (bytes.length > 0) ready.push(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
      });
      for (const piece of pieces()) {
        try {
          inflater.push(piece);
        } catch (cause) {
          throw refusal(cause);
        }
        yield* ready.splice(0);
      }
    },
  };
}
