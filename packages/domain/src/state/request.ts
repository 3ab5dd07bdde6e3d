import { mediaTypeOf } from "../capture/media-type.ts";
import { isSuccess } from "../capture/status.ts";
import { parseQuery } from "../capture/url-text.ts";
import { compareText, isJsonObject, type Json, type JsonObject } from "../json/json.ts";
import { canonicalJson, parseJson } from "../json/json-text.ts";
import { grouped, remembered } from "../lists/lists.ts";
import type { Replay, RoutedCall } from "../replay/call.ts";
import { choiceIn } from "../replay/variants.ts";
import { readBody } from "../signatures/read-body.ts";
import type { Field } from "../signatures/text-fields.ts";
import type { Pointer } from "./model.ts";
import { below, isShallow, lastName, leavesOf } from "./values.ts";

/** `name = 'x'`, `size>=3` or `title like "%x%"`, as SQL-like filter languages and OData write it. */
const CLAUSE =
  /^\(?\s*([\w.`-]+)\s*(!=|>=|<=|[=<>~]|\s(?:i?like|eq|ne|[gl][te])\s)\s*(?:'([^']*)'|"([^"]*)"|([\w.-]+))\s*\)?$/i;
const CONJUNCTION = /\s(?:and|&&)\s|&&/i;
const FILTER_NAME = /filter|where/i;
const LONGEST_EXPRESSION = 1000;

/** A call's facts: `path`, `query` and, where there are any, `body` and each `header` that decides the answer. */
export type Request = JsonObject;
export type Inputs = ReadonlyMap<Pointer, Json>;

export const toolKey = (call: RoutedCall): string => call.tool?.name ?? `${call.method} ${call.path}`;

export const isToolName = (key: string): boolean => !key.includes(" ");

function fieldValues(fields: readonly Field[]): JsonObject {
  const decoded = (text: Field[1]): Json =>
    typeof text === "string" ? ((text.startsWith("{") ? parseJson(text) : undefined) ?? text) : "";
  return Object.fromEntries(
    Array.from(
      grouped(fields, ([name]) => name),
      ([name, repeats]) => {
        const values = repeats.map(([, text]) => decoded(text));
        return [name, values.length === 1 ? (values[0] as Json) : values];
      },
    ),
  );
}

const wrapping = new WeakMap<Replay["calls"], Set<string>>();
const choiceOf = (call: RoutedCall): string => `${toolKey(call)}\n${choiceIn(call.headers, "accept")}`;

/** The media types that bring an envelope to a tool which otherwise answers with a bare array. */
function wrappingChoices(calls: Replay["calls"]): Set<string> {
  const opensWith = (bracket: string): RoutedCall[] =>
    calls
      .filter(({ exchange }) => isSuccess(exchange.status) && exchange.response_body?.startsWith(bracket))
      .map(({ call }) => call);
  const bare = opensWith("[");
  const [tools, choices] = [new Set(bare.map(toolKey)), new Set(bare.map(choiceOf))];
  const wrapped = opensWith("{").filter((call) => tools.has(toolKey(call)) && choiceIn(call.headers, "accept") !== "");
  return new Set(wrapped.map(choiceOf).filter((choice) => !choices.has(choice)));
}

/** `undefined` for a request that the model cannot take in. */
export function requestOf(call: RoutedCall, { calls, incidentals, decidingHeaders }: Replay): Request | undefined {
  const choices = remembered(wrapping, calls, () => wrappingChoices(calls));
  const names = [
    ...(call.tool ? decidingHeaders(call.tool) : []),
    ...(choices.size > 0 && choices.has(choiceOf(call)) ? ["accept"] : []),
  ];
  const headers = names.map((name) => [name, choiceIn(call.headers, name)]);
  const head = {
    path: Object.fromEntries(call.pathValues),
    ...(headers.length > 0 && { header: Object.fromEntries(headers) }),
  };
  if (call.query === "" && !call.body) return { ...head, query: {} };
  const pairs = parseQuery(call.query).filter(
    (pair) => !incidentals.isCacheBuster(pair) && !incidentals.isCredential(pair[0]),
  );
  const { value, fields } = readBody(call.body, mediaTypeOf(call.headers["content-type"]));
  const body = fields ? fieldValues(fields) : value;
  if (call.body && body === undefined) return undefined;
  const request = { ...head, query: fieldValues(pairs), ...(body !== undefined && body !== null && { body }) };
  return isShallow(request) ? request : undefined;
}

/** Each clause is an input of its own, named for its member and operator. */
function clausesOf(input: Pointer, value: Json): [Pointer, Json][] | undefined {
  if (typeof value !== "string" || value.length > LONGEST_EXPRESSION || !FILTER_NAME.test(lastName(input)))
    return undefined;
  const clauses: [Pointer, Json][] = [];
  for (const text of value.split(CONJUNCTION)) {
    const [, name, operator = "", single, double, bare] = CLAUSE.exec(text.trim()) ?? [];
    if (name === undefined) return undefined;
    const pointer = below(below(input, name.replaceAll("`", "")), operator.trim().toLowerCase());
    if (clauses.some(([other]) => other === pointer)) return undefined;
    clauses.push([pointer, single ?? double ?? bare ?? ""]);
  }
  return clauses;
}

/** What a read asks, leaf by leaf. An empty text or object asks nothing. */
export function inputsOf(request: Request): Inputs {
  const inputs = new Map<Pointer, Json>();
  const isRpc = isJsonObject(request.body) && "jsonrpc" in request.body;
  for (const [pointer, value] of leavesOf(request)) {
    const asksNothing = value === "" || value === null || (isJsonObject(value) && Object.keys(value).length === 0);
    if (asksNothing || (isRpc && pointer === "body/id")) continue;
    for (const [name, inner] of clausesOf(pointer, value) ?? [[pointer, value]]) inputs.set(name, inner);
  }
  return inputs;
}

/** Equal for equal inputs, in whatever order they came. */
export const spellInputs = (inputs: Iterable<readonly [Pointer, Json]>): string =>
  [...inputs]
    .sort(([a], [b]) => compareText(a, b))
    .map(([pointer, value]) => `${pointer}=${canonicalJson(value)}`)
    .join("&");
