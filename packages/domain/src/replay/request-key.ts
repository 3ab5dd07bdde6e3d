import { stripIgnoredCharacters } from "graphql/utilities/stripIgnoredCharacters.js";
import { mediaTypeOf } from "../capture/media-type.ts";
import { parseQuery, type QueryPair } from "../capture/url-text.ts";
import { compareText, isJsonArray, isJsonObject, type Json, member } from "../json/json.ts";
import { canonicalJson } from "../json/json-text.ts";
import { type Body, readBody } from "../signatures/read-body.ts";
import type { Field } from "../signatures/text-fields.ts";
import type { Call, Incidentals, RoutedCall } from "./call.ts";
import { isRpcRequest } from "./rpc-id.ts";
import { jsonIn, withoutCredentials } from "./without-credentials.ts";

const FILE_NAME = /;\s*filename="([^"\r\n]*)"/gi;

export const bodyOf = (call: Pick<Call, "headers" | "body">): Body =>
  readBody(call.body, mediaTypeOf(call.headers["content-type"]));

export const uploadedNames = (body: string | null): string[] =>
  Array.from((body ?? "").matchAll(FILE_NAME), ([, name = ""]) => name);

function withoutRpcId(value: Json): Json {
  if (isJsonArray(value) && value.length > 0 && value.every(isRpcRequest)) return value.map(withoutRpcId);
  return isJsonObject(value) && isRpcRequest(value) ? { ...value, id: null, params: value.params ?? {} } : value;
}

function compactDocument(document: string): string {
  try {
    return stripIgnoredCharacters(document);
  } catch {
    return document;
  }
}

/** Clients differ in white space, and in whether they send the operation's name or empty variables. */
function graphqlRequest(value: Json, name: string): Json {
  const query = member(value, "query");
  return typeof query === "string" ? [name, compactDocument(query), member(value, "variables") ?? {}] : value;
}

function jsonKey(value: Json, text: string, incidentals: Incidentals): string {
  const essence = withoutCredentials(withoutRpcId(value), incidentals);
  const key = essence === undefined ? text : canonicalJson(essence);
  return key === "{}" ? "" : key;
}

function fieldsKey(fields: readonly Field[], incidentals: Incidentals): string {
  const kept: QueryPair[] = [];
  for (const [name, sent] of fields) {
    const text = typeof sent === "string" ? sent : "";
    if (incidentals.isCredential(name) || incidentals.isCacheBuster([name, text])) continue;
    const value = jsonIn(text);
    const key = value === undefined ? text : jsonKey(value, text, incidentals);
    if (value === undefined || key !== "") kept.push([name, key]);
  }
  // The sort is stable: the order within one repeated name can matter, as in `sort=a&sort=b`.
  return kept.length === 0 ? "" : JSON.stringify(kept.sort(([a], [b]) => compareText(a, b)));
}

function bodyKey(call: RoutedCall, text: string, incidentals: Incidentals): string {
  const { value, fields } = bodyOf(call);
  // Browsers leave an upload's bytes out of a recording, so its name stands for it.
  if (fields) return fieldsKey(fields, incidentals) + uploadedNames(text).join("\n");
  if (value === undefined || value === text) return text;
  const operation = call.tool?.operation;
  return jsonKey(operation?.protocol === "graphql" ? graphqlRequest(value, operation.name) : value, text, incidentals);
}

/** Most routes have one parameter, which is its own key unless it could be mistaken for a longer one. */
function pathKey(values: RoutedCall["pathValues"]): string {
  const first = values.values().next().value ?? "";
  return values.size > 1 || /["\n]/.test(first) ? JSON.stringify([...values.values()]) : first;
}

/** Equal for two calls to one tool that ask the same thing, however they spell it. */
export function requestKey(call: RoutedCall, incidentals: Incidentals): string {
  const query = call.query === "" ? "" : fieldsKey(parseQuery(call.query), incidentals);
  const body = call.body ? bodyKey(call, call.body, incidentals) : "";
  // Decoded, since clients differ on escaping `@`, `:` and `+`.
  const path = pathKey(call.pathValues);
  return query === "" && body === "" ? path : `${path}\n${query}\n${body}`;
}
