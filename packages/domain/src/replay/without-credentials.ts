import type { QueryPair } from "../capture/url-text.ts";
import { isPlaceholder } from "../credentials/index.ts";
import { isJsonArray, isJsonObject, type Json } from "../json/json.ts";
import { parseJson, stringifyJson } from "../json/json-text.ts";
import type { Tool } from "../manifest/manifest.ts";
import type { Incidentals } from "./call.ts";

const OPENS_JSON = /^[[{]/;
/** Deeper values are not walked, so that no call can overflow the stack. */
const DEEPEST = 200;

/** The object or list that a query's or a form's value spells, as GraphQL's `variables` do. */
export const jsonIn = (text: string | null): Json | undefined =>
  text !== null && OPENS_JSON.test(text) ? parseJson(text) : undefined;

/** An object under a name like `auth` may hold more than the credential. */
const holdsObject = (value: Json): boolean => (isJsonArray(value) ? value.some(isJsonObject) : isJsonObject(value));

/** Gives `undefined` for a value that is nested too deeply to walk. */
export function withoutCredentials(whole: Json, { isCredential }: Pick<Incidentals, "isCredential">): Json | undefined {
  let isTooDeep = false;
  const clean = (value: Json, depth: number): Json => {
    isTooDeep ||= depth > DEEPEST;
    if (typeof value !== "object" || value === null || isTooDeep) return value;
    if (isJsonArray(value)) return value.map((item) => clean(item, depth + 1));
    const kept = Object.entries(value).filter(([key, inner]) => holdsObject(inner) || !isCredential(key));
    return Object.fromEntries(kept.map(([key, inner]) => [key, clean(inner, depth + 1)]));
  };
  const cleaned = clean(whole, 0);
  return isTooDeep ? undefined : cleaned;
}

/** The same for a query or a form, and for the JSON in its values. */
export const pairsWithoutCredentials = (pairs: readonly QueryPair[], incidentals: Incidentals): QueryPair[] =>
  pairs
    .filter(([name]) => !incidentals.isCredential(name))
    .map(([name, text]) => {
      const value = jsonIn(text);
      return [name, value === undefined ? text : stringifyJson(withoutCredentials(value, incidentals) ?? null)];
    });

/** A path value is a credential where every recorded one was redacted. The template then stands for the path. */
export function pathWithoutCredentials(path: string, tool: Tool | null): string {
  const secret = tool?.parameters.filter(({ observed_values }) => observed_values.every(isPlaceholder)) ?? [];
  const isRecorded = secret.every(({ observed_values }) => observed_values.some((value) => path.includes(value)));
  return !tool || isRecorded ? path : tool.path_template;
}
