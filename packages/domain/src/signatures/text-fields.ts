import type { QueryPair } from "../capture/url-text.ts";
import { compareText } from "../json/json.ts";
import type { Argument, Schema } from "./signature.ts";

type TextType = "integer" | "number" | "boolean" | "string" | "file";

/** Stands for the content of an uploaded file. */
export const FILE = Symbol("file");
export type Field = QueryPair | readonly [name: string, value: typeof FILE];

interface FieldShape {
  type: TextType;
  requests: number;
  lastRequest: number;
  repeated: boolean;
}

/** The named texts of many requests: their queries, or their forms. */
export interface TextFields {
  requests: number;
  readonly fields: Map<string, FieldShape>;
}

/** A text is a number only if it would be written back the same: `007` and `1.10` are strings. */
export function textType(text: Field[1]): TextType {
  if (text === FILE) return "file";
  if (text === "true" || text === "false") return "boolean";
  const number = Number(text);
  if (String(number) !== text || !(Math.abs(number) <= Number.MAX_SAFE_INTEGER)) return "string";
  return Number.isInteger(number) ? "integer" : "number";
}

function commonType(a: TextType, b: TextType): TextType {
  if (a === b) return a;
  if (a === "file" || b === "file") return "file";
  return [a, b].every((type) => type === "integer" || type === "number") ? "number" : "string";
}

const typeSchema = (type: TextType): Schema =>
  type === "file" ? { type: "string", contentMediaType: "application/octet-stream" } : { type };

export const textSchema = (texts: readonly string[]): Schema =>
  typeSchema(texts.length > 0 ? texts.map(textType).reduce(commonType) : "string");

export const emptyFields = (): TextFields => ({ requests: 0, fields: new Map() });

export function addFields(all: TextFields, sent: readonly Field[], keep: (name: string) => boolean): void {
  const request = ++all.requests;
  for (const [name, value] of sent) {
    const field = all.fields.get(name);
    if (field) {
      field.type = commonType(field.type, textType(value));
      if (field.lastRequest === request) field.repeated = true;
      else field.requests++;
      field.lastRequest = request;
    } else if (keep(name)) {
      all.fields.set(name, { type: textType(value), requests: 1, lastRequest: request, repeated: name.endsWith("[]") });
    }
  }
}

export const argumentsOf = (all: TextFields): Argument[] =>
  Array.from(all.fields, ([name, { type, repeated, requests }]) => ({
    name,
    schema: repeated ? { type: "array", items: typeSchema(type) } : typeSchema(type),
    required: requests === all.requests,
  })).sort((a, b) => compareText(a.name, b.name));
