import type { Exchange } from "../capture/exchange.ts";
import { formatQuery, parseQuery } from "../capture/url-text.ts";
import { isJsonArray, type Json, member } from "../json/json.ts";
import { parseJson, stringifyJson } from "../json/json-text.ts";
import { isTrpcBatch } from "../operations/trpc-calls.ts";
import type { Answer, Basis, Call, RecordedCall, Replay, RoutedCall } from "./call.ts";
import { operationsIn } from "./router.ts";
import { repliesTo } from "./rpc-id.ts";
import { UNOBSERVED_STATUS } from "./unobserved.ts";

const OPENS_ARRAY = /^\s*\[/;
const MULTI_STATUS = 207;
const WEAKEST_FIRST: readonly Basis[] = ["unobserved", "modelled", "recorded"];

type Route = Replay["route"];

/** tRPC joins procedures with commas in the last segment, and keys their inputs by position. */
function trpcCalls(call: Call): Call[] {
  const folder = call.path.slice(0, call.path.lastIndexOf("/") + 1);
  const pairs = parseQuery(call.query);
  const others = pairs.filter(([name]) => name !== "batch" && name !== "input");
  const inputs = parseJson(call.body || pairs.find(([name]) => name === "input")?.[1]);
  return call.path
    .slice(folder.length)
    .split(/,|%2C/)
    .map((procedure, index) => {
      const input = member(inputs, String(index));
      const text = input === undefined ? null : stringifyJson(input);
      const query = formatQuery(call.body || text === null ? others : [...others, ["input", text]]);
      return { ...call, path: folder + procedure, query, body: call.body ? text : null };
    });
}

function singleCalls(call: Call): Call[] {
  if (call.query !== "" && isTrpcBatch(call.query)) return trpcCalls(call);
  const isBatch = call.body !== null && OPENS_ARRAY.test(call.body) && operationsIn(call).length > 0;
  const items = isBatch ? parseJson(call.body) : undefined;
  return isJsonArray(items) ? items.map((item) => ({ ...call, body: stringifyJson(item) })) : [];
}

/** The operations of a batch, each as it would be sent alone; `undefined` for a call that is no batch. */
function splitBatch(call: Call, route: Route): RoutedCall[] | undefined {
  if (call.query === "" && call.body === null) return undefined;
  const parts = singleCalls(call).map(route);
  return parts.some((part) => part.tool?.operation) ? parts : undefined;
}

/** tRPC answers 207 to a mixed batch, and puts each failure's own status in its body. */
function statusAlone(reply: Json | undefined, status: number): number {
  const error = member(reply, "error");
  const own = member(member(member(error, "json") ?? error, "data"), "httpStatus");
  if (status !== MULTI_STATUS) return status;
  return typeof own === "number" ? own : 200;
}

/** The single calls that an exchange holds. A batch that failed as a whole says nothing about its parts. */
export function recordedCalls(exchange: Exchange, route: Route): RecordedCall[] {
  const { method, path, query, request_body: body, request_headers, request_type } = exchange;
  const isLabelled = request_type === null || request_headers["content-type"] !== undefined;
  const headers = isLabelled ? request_headers : { ...request_headers, "content-type": request_type };
  const call = { method, path, query, headers, body };
  const parts = splitBatch(call, route);
  if (!parts) return [{ call: route(call), exchange }];
  const answered = parseJson(exchange.response_body);
  if (!isJsonArray(answered)) return [];
  const replies = repliesTo(
    parts.map((part) => parseJson(part.body) ?? null),
    answered,
  );
  return parts.map((part, index) => {
    const reply = replies[index];
    const single = {
      path: part.path,
      query: part.query,
      request_body: part.body,
      status: statusAlone(reply, exchange.status),
      bodiless: reply === undefined,
      response_body: reply === undefined ? "" : stringifyJson(reply),
    };
    return { call: part, exchange: { ...exchange, ...single } };
  });
}

function joinAnswers(answers: readonly Answer[]): Answer {
  const basis = WEAKEST_FIRST.find((each) => answers.some((answer) => answer.basis === each)) ?? "unobserved";
  const [status = MULTI_STATUS, ...others] = new Set(answers.map(({ status, body }) => (body === "" ? 200 : status)));
  return {
    basis,
    status: basis === "unobserved" ? UNOBSERVED_STATUS : others.length > 0 ? MULTI_STATUS : status,
    headers: { "content-type": "application/json" },
    body: `[${answers.flatMap(({ body }) => body || []).join(",")}]`,
    encoding: "text",
  };
}

/** Routes a call and answers it; a batch is answered one operation at a time. */
export function answerCall(call: Call, route: Route, answer: (call: RoutedCall) => Answer): Answer {
  const parts = splitBatch(call, route);
  return parts ? joinAnswers(parts.map(answer)) : answer(route(call));
}
