import {
  type CaptureResult,
  compareText,
  createDiscovery,
  createRedactor,
  type Discovery,
  type Payload,
  type RequestLine,
} from "@charade/domain";
import { CAPTURE_OPERATION, identifyCapture } from "../evidence/identify.ts";
import type { ReadCaptureFile } from "../evidence/inspect-capture.ts";
import type { Capture, CaptureFile, Digest, Job, OpenCaptureFile } from "../ports/index.ts";

const RECORDS_PER_CHECKPOINT = 1000;

async function review(file: CaptureFile, discovery: Discovery, lines: RequestLine[], job: Job): Promise<void> {
  for (const { ordinals, visit } of discovery.reviews(lines)) {
    if (ordinals.length === 0) continue;
    let done = 0;
    for (const exchange of file.reread(ordinals)) {
      visit(exchange);
      if (++done % RECORDS_PER_CHECKPOINT === 0) {
        await job.checkpoint({ stage: "Tracing credentials", done, total: ordinals.length });
      }
    }
  }
}

/** The id covers no bodies, so without this, two lists of sensitive values could share one id and one stored copy. */
function sensitiveValueNote(digest: Digest, payloads: Iterable<Payload>): string {
  function* texts(): Generator<string> {
    for (const payload of payloads) yield JSON.stringify(payload);
  }
  return `The caller's sensitive values were removed. The payloads that remain have the SHA-256 ${digest(texts())}.`;
}

async function captureOf(
  file: CaptureFile,
  digest: Digest,
  sensitiveValues: string[],
  job: Job,
  admit?: (line: RequestLine) => void,
): Promise<Capture> {
  const discovery = createDiscovery();
  const lines: RequestLine[] = [];
  const { sha256, totalRecords, limitations } = await file.scan((exchange) => {
    admit?.(exchange.line);
    discovery.observe(exchange);
    lines.push(exchange.line);
  }, job);
  await review(file, discovery, lines, job);

  const redactor = createRedactor(discovery.findings(), sensitiveValues);
  for (const [index, line] of lines.entries()) lines[index] = redactor.line(line);
  function* readPayloads(ordinals: readonly number[]): Generator<Payload> {
    for (const exchange of file.reread(ordinals)) yield redactor.payload(exchange);
  }

  const everyPayload = (): Iterable<Payload> => readPayloads(lines.map((line) => line.ordinal));
  const notes = sensitiveValues.length > 0 ? [sensitiveValueNote(digest, everyPayload())] : [];
  const evidence = identifyCapture<CaptureResult>(
    digest,
    {
      operation: CAPTURE_OPERATION,
      parameters: { format: "har", sensitive_value_count: sensitiveValues.length },
      confidence: "observed",
      authority: "client-recording",
      evidence_links: [],
      limitations: [...limitations, ...notes],
      result: { format: "har", sha256, total_records: totalRecords, credentials: redactor.report },
    },
    lines,
  );
  return { evidence, lines: () => lines, readPayloads, close: () => file.close() };
}

/** Reads request lines and finds credentials now. Payloads are read again, and redacted, only when asked for. */
export function readCapture(ports: { openCaptureFile: OpenCaptureFile; digest: Digest }): ReadCaptureFile {
  return async (path, sensitiveValues, job, admit) => {
    const distinct = [...new Set(sensitiveValues)].filter((value) => value !== "").sort(compareText);
    const file = await ports.openCaptureFile(path);
    try {
      return await captureOf(file, ports.digest, distinct, job, admit);
    } catch (error) {
      file.close();
      throw error;
    }
  };
}
