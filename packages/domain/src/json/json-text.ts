import { compareText, isJsonObject, type Json } from "./json.ts";

const MAYBE_LONG_INTEGER = /(?:^|[:,[])\s*-?\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const INTEGER = /^-?\d+$/;

/** A prefix that no string in the text starts with, to carry long integers through the built-in parser. */
function unusedMarker(text: string): string {
  let marker = "bigint:";
  for (let attempt = 0; text.includes(marker); attempt++) marker = `bigint${attempt}:`;
  return marker;
}

function parseWithLongIntegers(text: string): Json {
  const marker = unusedMarker(text);
  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    INTEGER.test(token) && !Number.isSafeInteger(Number(token)) ? `"${marker}${token}"` : token,
  );
  return JSON.parse(marked, (_key, value: unknown) =>
    typeof value === "string" && value.startsWith(marker) ? BigInt(value.slice(marker.length)) : value,
  );
}

/** Keeps long integers exact. Gives `undefined` for a text that is not JSON. */
export function parseJson(text: string | null | undefined): Json | undefined {
  if (!text) return undefined;
  try {
    const value: Json = JSON.parse(text);
    return MAYBE_LONG_INTEGER.test(text) ? parseWithLongIntegers(text) : value;
  } catch {
    return undefined;
  }
}

function write(value: Json, order: (keys: string[]) => string[]): string {
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return `[${value.map((item) => write(item ?? null, order)).join(",")}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  const keys = order(Object.keys(value).filter((key) => value[key] !== undefined));
  return `{${keys.map((key) => `${JSON.stringify(key)}:${write(value[key] as Json, order)}`).join(",")}}`;
}

/** A value that holds a long integer is written on one line, whatever the indent. */
export function stringifyJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, null, indent);
  } catch {
    // The built-in writer is several times faster, but refuses a bigint.
    return write(value as Json, (keys) => keys);
  }
}

/** Equal values give equal text, whatever the order of their keys. */
export const canonicalJson = (value: unknown): string => write(value as Json, (keys) => keys.sort(compareText));
