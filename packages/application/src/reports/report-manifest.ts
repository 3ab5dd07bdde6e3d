import {
  type CaptureEvidence,
  citedExchanges,
  type Evidence,
  inferSignatures,
  type Manifest,
  type RequestLine,
  type Signature,
} from "@charade/domain";
import { parseRequest } from "../evidence/parse-request.ts";
import type { Job } from "../ports/job.ts";
import type { StudySource } from "../views/study-source.ts";
import { reportRequestSchema } from "./report-request.ts";

/** All that a page about a manifest shows. */
export interface ManifestReport {
  readonly evidence: Evidence<Manifest>;
  readonly capture: CaptureEvidence;
  readonly lines: readonly RequestLine[];
  /** In the order of the manifest's tools. */
  readonly signatures: readonly Signature[];
}

export type ReportManifest = (request: unknown, job: Job) => Promise<ManifestReport>;

export const reportManifest =
  (studySource: StudySource): ReportManifest =>
  async (request, job) => {
    const { source, ...options } = parseRequest(reportRequestSchema, request);
    return studySource(source, options, job, ({ evidence, capture, input, manifest: { tools } }) => ({
      evidence,
      capture: capture.evidence,
      lines: input.lines,
      signatures: inferSignatures(tools, citedExchanges(tools, input)),
    }));
  };
