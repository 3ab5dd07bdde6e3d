import type { Json, RawExchange } from "@charade/domain";
import { decodeAnswer } from "./answer.ts";
import { amountOf, fieldsOf, headerOf, namedValuesOf } from "./har-fields.ts";
import { messageOf, type Surroundings } from "./message.ts";
import type { ParsedEntry } from "./parse-entry.ts";
import { decodeRequestBody } from "./request-body.ts";
import { requestTargetOf } from "./request-target.ts";

const TIME_WITHOUT_ZONE = /[T ]\d\d:\d\d(?::[\d.]+)?$/;

function statusOf(value: Json | undefined): number {
  const status = amountOf(value) ?? 0;
  return Number.isInteger(status) && status >= 100 && status <= 999 ? status : 0;
}

/** A time without a zone is read as UTC, so that a file means the same on every machine. */
function timeOf(value: Json | undefined): number | null {
  if (typeof value !== "string") return amountOf(value) ?? null;
  const time = Date.parse(TIME_WITHOUT_ZONE.test(value) ? `${value}Z` : value);
  return Number.isNaN(time) ? null : time;
}

/** Gives `undefined`, and notes why, for an entry that is no HTTP(S) record. */
export function decodeEntry(parsed: ParsedEntry, ordinal: number, surroundings: Surroundings): RawExchange | undefined {
  const entry = fieldsOf(parsed.entry);
  const request = fieldsOf(entry.request);
  const response = fieldsOf(entry.response);
  const target = requestTargetOf(request);
  if (typeof target === "string") {
    surroundings.note(target);
    return undefined;
  }
  const { method, path, fullPath } = target;
  const status = statusOf(response.status);
  if (status === 0) surroundings.note("no-response");
  const sent = messageOf(request.headers, request.postData);
  const received = messageOf(response.headers, response.content);
  const requestBody = decodeRequestBody(sent, surroundings);
  const answer = decodeAnswer({ method, path, status, message: received, text: parsed.answerText }, surroundings);
  // Gateways label the empty answer to a CORS preflight as JSON, but the browser made that call, not the app.
  const isPreflight = method === "OPTIONS" && headerOf(sent.headers, "access-control-request-method") !== undefined;
  return {
    line: {
      ordinal,
      method,
      origin: target.origin,
      path,
      query: target.query,
      status,
      content_type: received.mediaType,
      answer: isPreflight ? "other" : answer.kind,
      bodiless: answer.bodiless,
      request_type: requestBody === null && (method === "GET" || method === "HEAD") ? null : sent.mediaType,
      started_at: timeOf(entry.startedDateTime),
      duration_ms: amountOf(entry.time) ?? null,
    },
    userinfo: target.userinfo,
    // HTTP/2's own header for the target lets `;jsessionid=…` and `#access_token=…` be found like any credential.
    request_headers: fullPath ? [...sent.headers, { name: ":path", value: fullPath }] : sent.headers,
    response_headers: received.headers,
    cookies: namedValuesOf(request.cookies).concat(namedValuesOf(response.cookies)),
    request_body: requestBody,
    response_body: answer.response_body,
    response_encoding: answer.response_encoding,
  };
}
