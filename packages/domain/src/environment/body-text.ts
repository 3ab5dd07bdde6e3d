import { formatQuery, type QueryPair } from "../capture/url-text.ts";
import { isJsonArray, isJsonObject, type Json, member } from "../json/json.ts";
import { stringifyJson } from "../json/json-text.ts";
import { fingerprint } from "../routes/words.ts";

const FORM = "application/x-www-form-urlencoded";
const MULTIPART = "multipart/form-data";
const JSON_LINES = /(?:ndjson|jsonl|jsonlines)$/;

export const isForm = (mediaType: string): boolean => mediaType === FORM || mediaType === MULTIPART;

export const valueText = (value: Json): string => (typeof value === "string" ? value : stringifyJson(value));

/** A list repeats its name, as in `tag=a&tag=b`. */
export const repeated = (name: string, value: Json): [string, Json][] =>
  (isJsonArray(value) ? value : [value]).map((item) => [name, item]);

const quoted = (text: string): string => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;

function part([name, value]: readonly [string, Json]): string {
  const filename = member(value, "filename");
  const disposition = `Content-Disposition: form-data; name=${quoted(name)}`;
  if (typeof filename !== "string") return `${disposition}\r\n\r\n${valueText(value)}\r\n`;
  return `${disposition}; filename=${quoted(filename)}\r\n\r\n${valueText(member(value, "content") ?? "")}\r\n`;
}

/** A value as the app's own client would send it, with its `Content-Type`. */
export function bodyText(value: Json, mediaType: string): { readonly text: string; readonly label: string } {
  if (isForm(mediaType) && isJsonObject(value)) {
    const fields = Object.entries(value).flatMap(([name, inner]) => repeated(name, inner));
    if (mediaType === FORM) {
      return { text: formatQuery(fields.map(([name, inner]): QueryPair => [name, valueText(inner)])), label: FORM };
    }
    const parts = fields.map(part);
    const boundary = `charade-${fingerprint(parts.join(""))}`;
    const text = `${parts.map((each) => `--${boundary}\r\n${each}`).join("")}--${boundary}--\r\n`;
    return { text, label: `${MULTIPART}; boundary=${boundary}` };
  }
  if (JSON_LINES.test(mediaType) && isJsonArray(value)) {
    return { text: value.map((line) => `${stringifyJson(line)}\n`).join(""), label: mediaType };
  }
  return { text: mediaType.includes("json") ? stringifyJson(value) : valueText(value), label: mediaType };
}
