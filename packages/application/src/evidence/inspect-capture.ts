import { type CaptureEvidence, CharadeError, type RequestLine } from "@charade/domain";
import * as z from "zod";
import type { Capture } from "../ports/capture.ts";
import type { EvidenceStore } from "../ports/evidence-store.ts";
import type { Job } from "../ports/job.ts";
import { parseRequest } from "./parse-request.ts";

const HOW_TO_EXPORT_A_HAR = {
  mitmproxy: "run `mitmdump -n -r FLOWS --set hardump=session.har`",
  saz: "in Fiddler, choose File > Export Sessions > All Sessions > HTTPArchive v1.2",
  qlog: "a qlog holds no HTTP bodies, so record again in the browser's Network panel and choose Export HAR",
} as const;

export const foreignFormatError = (format: keyof typeof HOW_TO_EXPORT_A_HAR): CharadeError =>
  new CharadeError(
    "unsupported",
    "capture_format",
    `This is a ${format} capture, not a HAR, and Charade reads only HAR. To get one, ${HOW_TO_EXPORT_A_HAR[format]}.`,
  );

export const capturePathSchema = z.string().min(1).describe("Path of a HAR file: plain, gzip, or Playwright's zip");

export const captureRequestSchema = z.strictObject({
  capture_path: capturePathSchema,
  format: z.enum(["har", "mitmproxy", "saz", "qlog"]).optional().describe("Only har can be read"),
  sensitive_values: z
    .array(z.string().min(1))
    .optional()
    .describe("Extra strings to remove. Credentials go without this; a capture that uses it cannot be viewed"),
});

/** `admit` sees each line as recorded, before it is kept, and may throw to stop the reading. */
export type ReadCaptureFile = (
  path: string,
  sensitiveValues: readonly string[],
  job: Job,
  admit?: (line: RequestLine) => void,
) => Promise<Capture>;
export type InspectCapture = (request: unknown, job: Job) => Promise<CaptureEvidence>;

export const inspectCapture =
  (readCaptureFile: ReadCaptureFile, store: EvidenceStore): InspectCapture =>
  async (request, job) => {
    const { capture_path, format = "har", sensitive_values = [] } = parseRequest(captureRequestSchema, request);
    if (format !== "har") throw foreignFormatError(format);
    const capture = await readCaptureFile(capture_path, sensitive_values, job);
    try {
      await store.retain(capture, job);
      return capture.evidence;
    } finally {
      capture.close();
    }
  };
