import { brotliDecompressSync, inflateRawSync, unzipSync, type Zlib } from "node:zlib";
import { unpackedBodyLimit } from "./limits.ts";

/** What zlib returns under `info`, which Node's types leave out. */
interface Inflation {
  readonly buffer: Buffer;
  readonly engine: Zlib;
}

export const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** Undoes gzip, deflate (with or without its wrapper) or brotli: the one that accounts for every byte. */
export function inflated(bytes: Buffer): Buffer | undefined {
  const options = { maxOutputLength: unpackedBodyLimit(bytes.length), info: true };
  for (const inflate of [unzipSync, brotliDecompressSync, inflateRawSync]) {
    try {
      const { buffer, engine } = inflate(bytes, options) as unknown as Inflation;
      if (engine.bytesWritten === bytes.length) return buffer;
    } catch {
      // Not this coding, or past the limit.
    }
  }
  return undefined;
}
