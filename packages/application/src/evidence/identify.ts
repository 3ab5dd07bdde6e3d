import { canonicalJson, type Evidence, type RequestLine, stringifyJson } from "@charade/domain";
import type { Digest } from "../ports/digest.ts";

export type EvidenceContent<Result> = Omit<Evidence<Result>, "evidence_id">;

export const CAPTURE_OPERATION = "inspect_web_network_capture";

// Stored ids depend on this order of fields.
const lineText = (line: RequestLine): string =>
  JSON.stringify([
    line.ordinal,
    line.method,
    line.origin,
    line.path,
    line.query,
    line.status,
    line.content_type,
    line.answer,
    line.bodiless,
    line.request_type,
    line.started_at,
    line.duration_ms,
  ]);

/** A capture's id covers its envelope and its request lines. The envelope holds the file's digest. */
export function identifyCapture<Result>(
  digest: Digest,
  content: EvidenceContent<Result>,
  lines: Iterable<RequestLine>,
): Evidence<Result> {
  function* pieces(): Generator<string> {
    yield canonicalJson(content);
    for (const line of lines) yield lineText(line);
  }
  return { evidence_id: `ev_${digest(pieces())}`, ...content };
}

/** A view is never read back, so its own fixed order of keys is canonical enough. */
export const identifyView = <Result>(digest: Digest, content: EvidenceContent<Result>): Evidence<Result> => ({
  evidence_id: `ev_${digest([stringifyJson(content)])}`,
  ...content,
});
