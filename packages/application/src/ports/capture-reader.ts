import type { RawExchange } from "@charade/domain";
import type { Job } from "./job.ts";

export interface ScanResult {
  /** Of the file's bytes. */
  readonly sha256: string;
  readonly totalRecords: number;
  /** Each names the ordinals that were skipped or repaired, and why. None quotes recorded text. */
  readonly limitations: readonly string[];
}

export interface CaptureFile {
  /** The first pass: visits each HTTP(S) record once, in file order. */
  scan(visit: (exchange: RawExchange) => void, job: Job): Promise<ScanResult>;
  /** Later passes: yields visited records again. The ordinals are in ascending order. */
  reread(ordinals: readonly number[]): Iterable<RawExchange>;
  close(): void;
}

export type OpenCaptureFile = (path: string) => Promise<CaptureFile>;
