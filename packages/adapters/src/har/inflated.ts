import { brotliDecompressSync, constants, inflateRawSync, unzipSync } from "node:zlib";
import { unpackedBodyLimit } from "./limits.ts";

export const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** Yields what the bytes give under each HTTP content coding that accepts them. A mere head gives what it can. */
export function* inflated(bytes: Buffer): Generator<Buffer> {
  const maxOutputLength = unpackedBodyLimit(bytes.length);
  const codings = [
    () => unzipSync(bytes, { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH }),
    () => brotliDecompressSync(bytes, { maxOutputLength, finishFlush: constants.BROTLI_OPERATION_FLUSH }),
    () => inflateRawSync(bytes, { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH }),
  ];
  for (const inflate of codings) {
    try {
      yield inflate();
    } catch {
      // Not this coding, or past the limit.
    }
  }
}
