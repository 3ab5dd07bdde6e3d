import type { Exchange } from "../capture/index.ts";
import { stringifyJson } from "../json/index.ts";

const ORIGIN = "https://app.example";

/** `exchange("POST /items?a=1", { sent: {...}, got: {...}, status: 201 })`: a JSON exchange, for tests. */
export function exchange(
  request: string,
  { sent, got = {}, ...overrides }: Partial<Exchange> & { sent?: unknown; got?: unknown } = {},
): Exchange {
  const [method = "GET", target = "/"] = request.split(" ");
  const [path = "/", query = ""] = target.split("?");
  return {
    ordinal: 0,
    method,
    origin: ORIGIN,
    path,
    query,
    status: 200,
    content_type: "application/json",
    answer: "json",
    bodiless: false,
    request_type: sent === undefined ? null : "application/json",
    started_at: null,
    duration_ms: null,
    request_headers: sent === undefined ? {} : { "content-type": "application/json" },
    response_headers: { "content-type": "application/json" },
    auth: [],
    request_body: sent === undefined ? null : stringifyJson(sent),
    response_body: stringifyJson(got),
    response_encoding: "text",
    ...overrides,
  };
}

export const numbered = (exchanges: readonly Exchange[]): Exchange[] =>
  exchanges.map((each, ordinal) => ({ ...each, ordinal }));

/** A view's input, with a budget that admits everything. */
export function projectionInput(exchanges: readonly Exchange[]) {
  const lines = numbered(exchanges);
  return {
    lines,
    totalRecords: lines.length,
    readPayloads: (ordinals: readonly number[]) => ordinals.map((ordinal) => lines[ordinal] as Exchange),
    budget: { admit: () => {}, borrow: <T>(_kind: string, _bytes: number, work: () => T) => work() },
  };
}
