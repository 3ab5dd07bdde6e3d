export const MIB = 2 ** 20;

export interface Limits {
  readonly entryBytes: number;
  /** Strings, objects and arrays in one entry. */
  readonly entryParts: number;
  /** Of a body that is kept; an asset's is not. */
  readonly bodyBytes: number;
  readonly depth: number;
  readonly records: number;
  /** Compressed data may always grow to these sizes, and past them by `MAX_GROWTH` at most. */
  readonly unpackedFileBytes: number;
  readonly unpackedBodyBytes: number;
}

export const LIMITS: Limits = {
  entryBytes: 256 * MIB,
  entryParts: 2_000_000,
  bodyBytes: 64 * MIB,
  depth: 5_000,
  records: 2_000_000,
  unpackedFileBytes: 256 * MIB,
  unpackedBodyBytes: 16 * MIB,
};

/** Deflate reaches about 1,000 on one repeated byte; recordings stay far below. */
export const MAX_GROWTH = 400;

export const unpackedBodyLimit = (packedBytes: number): number =>
  Math.min(LIMITS.bodyBytes, Math.max(LIMITS.unpackedBodyBytes, packedBytes * MAX_GROWTH));
