import type { JsonObject } from "../json/json.ts";

/** Holds no clock and no local path, so equal input gives equal bytes and the same id on any machine. */
export interface Evidence<Result> {
  readonly evidence_id: string;
  readonly operation: string;
  readonly parameters: JsonObject;
  readonly confidence: "observed" | "derived" | "inferred";
  readonly authority: string;
  readonly evidence_links: readonly string[];
  readonly limitations: readonly string[];
  readonly result: Result;
}

/** How many distinct credentials were removed, and where they were found; never which. */
export interface CredentialReport {
  readonly removed: number;
  /** `where` reads like `request header authorization`. `record_ordinals` holds the first few records only. */
  readonly places: readonly {
    readonly where: string;
    readonly values: number;
    readonly record_ordinals: readonly number[];
  }[];
}

export interface CaptureResult {
  readonly format: string;
  readonly sha256: string;
  /** Every entry of the file, including those with no usable request line. */
  readonly total_records: number;
  readonly credentials: CredentialReport;
}

export type CaptureEvidence = Evidence<CaptureResult>;
