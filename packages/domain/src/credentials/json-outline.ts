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
 * Each object is visited as it closes, so a large text is never held as objects. Gives `false` for any other text.
 */
export function outlineJson(text: string, visit: (object: OutlinedObject) => void): boolean {
  if (!OPENS_LIKE_JSON.test(text)) return false;
  let object: OutlinedObject = { name: "", scalars: [], flags: [] };
  let name = "";
  const enclosing: OutlinedObject[] = [];
  for (let at = 0; at < text.length; at++) {
    const character = text[at] as string;
    if (character === '"') {
      const start = at + 1;
      const end = closingQuote(text, start);
      if (end < 0) return false;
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
    } else if (character === "}") {
      const outer = enclosing.pop();
      if (outer) visit(object);
      name = object.name;
      object = outer ?? object;
    } else if (character > " " && !",:[]".includes(character)) {
      LITERAL.lastIndex = at;
      const value = LITERAL.exec(text)?.[0];
      if (value === undefined) return false;
      if (value === "true") object.flags.push(name);
      if (character <= "9") object.scalars.push({ kind: "number", name, value, start: at, end: at + value.length });
      at += value.length - 1;
    }
  }
  for (const unclosed of [...enclosing, object]) visit(unclosed);
  return true;
}
