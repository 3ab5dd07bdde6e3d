import { JSON_ESCAPE, unescaped } from "./encodings.ts";

/** A key, string or number, and where it stands in the text. A string's span leaves out its quotes. */
export interface Scalar {
  readonly kind: "key" | "string" | "number";
  /** The member that holds it, directly or in an array. */
  readonly name: string;
  readonly value: string;
  readonly start: number;
  readonly end: number;
}

/** An object's own scalars. `name` is the member that holds the object. */
export interface OutlinedObject {
  readonly name: string;
  readonly scalars: Scalar[];
  /** The members that are `true`. */
  readonly flags: string[];
}

const OPENS_LIKE_JSON = /^\s*(?:[{["]|-?\d+\s*$)/;
const LITERAL = /true|false|null|-?\d[\d.eE+-]*/y;

function closingQuote(text: string, start: number): number {
  for (let quote = text.indexOf('"', start); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let before = quote;
    while (text[before - 1] === "\\") before--;
    if ((quote - before) % 2 === 0) return quote;
  }
  return -1;
}

/**
 * Locates the scalars of JSON or NDJSON, which `JSON.parse` cannot do, so that they can be edited in place.
 * Gives `undefined` for any other text.
 */
export function outlineJson(text: string): OutlinedObject[] | undefined {
  if (!OPENS_LIKE_JSON.test(text)) return undefined;
  let object: OutlinedObject = { name: "", scalars: [], flags: [] };
  let name = "";
  const objects = [object];
  const enclosing: OutlinedObject[] = [];
  for (let at = 0; at < text.length; at++) {
    const character = text[at] as string;
    if (character === '"') {
      const start = at + 1;
      const end = closingQuote(text, start);
      if (end < 0) return undefined;
      const written = text.slice(start, end);
      const value = unescaped(written, JSON_ESCAPE);
      at = end;
      while (text.charCodeAt(at + 1) <= 32) at++;
      const kind = text[at + 1] === ":" ? "key" : "string";
      if (kind === "key") name = value;
      object.scalars.push({ kind, name, value, start, end });
    } else if (character === "{") {
      enclosing.push(object);
      object = { name, scalars: [], flags: [] };
      objects.push(object);
    } else if (character === "}") {
      name = object.name;
      object = enclosing.pop() ?? object;
    } else if (character > " " && !",:[]".includes(character)) {
      LITERAL.lastIndex = at;
      const value = LITERAL.exec(text)?.[0];
      if (value === undefined) return undefined;
      if (value === "true") object.flags.push(name);
      if (character <= "9") object.scalars.push({ kind: "number", name, value, start: at, end: at + value.length });
      at += value.length - 1;
    }
  }
  return objects;
}
