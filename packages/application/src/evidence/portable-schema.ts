import type { CaptureEvidence, CaptureResult, Exchange } from "@charade/domain";
import * as z from "zod";

interface PortableEvidence extends CaptureEvidence {
  readonly result: CaptureResult & { readonly payloads_sha256: string; readonly records: readonly Exchange[] };
}

/** Built on use, because only an inline source needs it and start-up time counts. */
export function portableSchema(): z.ZodType<PortableEvidence> {
  const count = z.int().nonnegative();
  const text = z.string();
  const headers = z.record(text, text);
  const record = z.strictObject({
    ordinal: count,
    method: text,
    origin: text,
    path: text,
    query: text,
    status: z.number(),
    content_type: text.nullable(),
    answer: z.enum(["json", "asset", "other"]),
    bodiless: z.boolean(),
    request_type: text.nullable(),
    started_at: z.number().nullable(),
    duration_ms: z.number().nullable(),
    request_headers: headers,
    response_headers: headers,
    auth: z.array(z.strictObject({ kind: z.enum(["http", "header", "cookie", "query"]), name: text })),
    request_body: text.nullable(),
    response_body: text.nullable(),
    response_encoding: z.enum(["text", "base64"]),
  });
  const place = z.strictObject({ where: text, values: count, record_ordinals: z.array(count) });
  return z.strictObject({
    evidence_id: text,
    operation: text,
    parameters: z.record(text, z.union([text, z.number()])),
    confidence: z.enum(["observed", "derived", "inferred"]),
    authority: text,
    evidence_links: z.array(text),
    limitations: z.array(text),
    result: z.strictObject({
      format: text,
      sha256: text,
      total_records: count,
      credentials: z.strictObject({ removed: count, places: z.array(place) }),
      payloads_sha256: text,
      records: z.array(record),
    }),
  });
}
