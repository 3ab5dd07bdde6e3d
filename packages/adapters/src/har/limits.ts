export const MIB = 2 ** 20;

export interface Limits {
  /** One entry's JSON text, or one attached body. */
  readonly entryBytes: number;
  readonly depth: number;
  readonly records: number;
  /** Compressed data may always grow to these sizes, and past them by `MAX_GROWTH` at most. */
  readonly unpackedFileBytes: number;
  readonly unpackedBodyBytes: number;
}

export const LIMITS: Limits = {
  entryBytes: 256 * MIB,
  depth: 5_000,
  records: 2_000_000,
  unpackedFileBytes: 256 * MIB,
  unpackedBodyBytes: 16 * MIB,
};

/** Deflate reaches about 1,000 on one repeated byte; recordings stay far below. */
export const MAX_GROWTH = 400;

export const unpackedBodyLimit = (packedBytes: number): number =>
  Math.min(LIMITS.entryBytes, Math.max(LIMITS.unpackedBodyBytes, packedBytes * MAX_GROWTH));
