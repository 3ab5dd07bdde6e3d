import type { CaptureEvidence, ReadPayloads, RequestLine } from "@charade/domain";

/** A recording without its credentials, wherever it lives: a file, the store or inline Evidence. */
export interface Capture {
  readonly evidence: CaptureEvidence;
  /** In ascending order. */
  lines(): Iterable<RequestLine>;
  readonly readPayloads: ReadPayloads;
  close(): void;
}
