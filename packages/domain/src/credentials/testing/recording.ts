import type { NamedValue, RawExchange } from "../../capture/index.ts";
import { exchange } from "../../testing/exchanges.ts";
import { createDiscovery, createRedactor } from "../index.ts";

interface Parts {
  /** A string is the body as it is; anything else is written as JSON. */
  sent?: unknown;
  got?: unknown;
  headers?: Record<string, string>;
  answerHeaders?: Record<string, string>;
  status?: number;
  userinfo?: string;
  encoding?: "text" | "base64";
}

const pairs = (headers: Record<string, string> = {}): NamedValue[] =>
  Object.entries(headers).map(([name, value]) => ({ name, value }));

const bodyOf = (body: unknown) => (body === undefined ? null : typeof body === "string" ? body : JSON.stringify(body));

export function raw(request: string, parts: Parts = {}): RawExchange {
  const { request_headers, response_headers, auth, request_body, response_body, response_encoding, ...line } = exchange(
    request,
    { status: parts.status ?? 200 },
  );
  return {
    line,
    userinfo: parts.userinfo ?? "",
    request_headers: pairs(parts.headers),
    response_headers: pairs(parts.answerHeaders),
    cookies: [],
    request_body: bodyOf(parts.sent),
    response_body: bodyOf(parts.got),
    response_encoding: parts.encoding ?? "text",
  };
}

/** Runs both passes over the records. */
export function redact(unnumbered: RawExchange[], sensitiveValues: string[] = []) {
  const records = unnumbered.map((record, ordinal) => ({ ...record, line: { ...record.line, ordinal } }));
  const discovery = createDiscovery();
  for (const record of records) discovery.observe(record);
  for (const { ordinals, visit } of discovery.reviews(records.map((record) => record.line))) {
    for (const ordinal of ordinals) visit(records[ordinal] as RawExchange);
  }
  const redactor = createRedactor(discovery.findings(), sensitiveValues);
  const exchanges = records.map((record) => ({ ...redactor.line(record.line), ...redactor.payload(record) }));
  return { records, redactor, exchanges, report: redactor.report, text: JSON.stringify([exchanges, redactor.report]) };
}
