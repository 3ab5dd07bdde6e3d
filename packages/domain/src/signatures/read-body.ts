import { isJsonMediaType } from "../capture/media-type.ts";
import { parseQuery } from "../capture/url-text.ts";
import type { Json } from "../json/json.ts";
import { parseJson } from "../json/json-text.ts";
import { FILE, type Field } from "./text-fields.ts";

const SEQUENCE_TYPE = /(?:ndjson|jsonl|jsonlines|json-seq)$/;
const OPENS_JSON = /^\s*[[{]/;
const RECORD_SEPARATOR = "\u001e";
const PART_NAME = /^content-disposition:.*?;\s*name=(?:"([^"\r\n]*)"|([^;\s]+))/im;
const PART_FILE = /^content-disposition:.*;\s*filename\*?=/im;

/** A body as a value or as a form's fields; neither where it could not be read. */
export interface Body {
  readonly media_type: string;
  readonly value?: Json;
  readonly fields?: readonly Field[];
}

/** A sequence of documents reads as an array, as it does in OpenAPI. */
function jsonSequence(text: string): Json[] | undefined {
  const documents: Json[] = [];
  for (const line of text.replaceAll(RECORD_SEPARATOR, "").split("\n")) {
    const document = parseJson(line);
    if (document !== undefined) documents.push(document);
    else if (line.trim() !== "") return undefined;
  }
  return documents.length > 0 ? documents : undefined;
}

function jsonValue(text: string, mediaType: string): Json | undefined {
  const value = SEQUENCE_TYPE.test(mediaType) ? undefined : parseJson(text);
  return value === undefined ? jsonSequence(text) : value;
}

function multipartFields(text: string): Field[] | undefined {
  const boundary = /^--.+/m.exec(text)?.[0];
  if (!boundary) return undefined;
  return text.split(boundary).flatMap((part): Field[] => {
    const blankLine = /\r?\n\r?\n/.exec(part);
    const headers = part.slice(0, blankLine?.index);
    const [, quoted, bare] = PART_NAME.exec(headers) ?? [];
    const name = quoted ?? bare;
    if (name === undefined || !blankLine) return [];
    const content = part.slice(blankLine.index + blankLine[0].length).replace(/\r?\n$/, "");
    return [PART_FILE.test(headers) ? [name, FILE] : [name, content]];
  });
}

/** JSON is read under any label, since apps send it as `text/plain`, as a form, or with no label at all. */
export function readBody(text: string | null, label: string | null): Body {
  const mayBeJson = text && (isJsonMediaType(label) || OPENS_JSON.test(text));
  const value = mayBeJson ? jsonValue(text, label ?? "") : undefined;
  const media_type = label ?? (value === undefined ? "application/octet-stream" : "application/json");
  if (!text || value !== undefined || isJsonMediaType(label)) return { media_type, value };
  if (label === "application/x-www-form-urlencoded") return { media_type, fields: parseQuery(text) };
  if (label === "multipart/form-data") return { media_type, fields: multipartFields(text) };
  return { media_type, value: text };
}
