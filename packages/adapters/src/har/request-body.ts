import { formatQuery, isJsonArray, isJsonMediaType, type Json } from "@charade/domain";
import { fieldsOf, namedValuesOf, textOf } from "./har-fields.ts";
import type { Message, Surroundings } from "./message.ts";
import { recordedText } from "./parse-entry.ts";
import { recordedBody } from "./recorded-body.ts";

const BOUNDARY = /;\s*boundary="?([^";\r\n]+)/i;

/** Escapes as a browser does in a form's part headers. */
const inPartHeader = (text: Json | undefined): string => (textOf(text) ?? "").replace(/["\r\n]/g, encodeURIComponent);

function multipartOf(params: readonly Json[], label: string): string {
  const boundary = BOUNDARY.exec(label)?.[1] ?? "boundary";
  const parts = params.map(fieldsOf).map(({ name, value, fileName, contentType }) => {
    const file = textOf(fileName) === undefined ? "" : `; filename="${inPartHeader(fileName)}"`;
    const type = contentType ? `Content-Type: ${inPartHeader(contentType)}\r\n` : "";
    const disposition = `Content-Disposition: form-data; name="${inPartHeader(name)}"${file}\r\n`;
    return `--${boundary}\r\n${disposition}${type}\r\n${textOf(value) ?? ""}\r\n`;
  });
  return `${parts.join("")}--${boundary}--\r\n`;
}

function textOfParams({ content: { params }, label, mediaType }: Message): string | null {
  const pairs = namedValuesOf(params);
  if (pairs.length === 0) return null;
  if (mediaType?.startsWith("multipart/") && isJsonArray(params)) return multipartOf(params, label);
  // Some exporters split any body at & and =, as if it were a form.
  if (isJsonMediaType(mediaType)) return pairs.map(({ name, value }) => (value ? `${name}=${value}` : name)).join("&");
  return formatQuery(pairs.map(({ name, value }) => [name, value]));
}

export function decodeRequestBody(message: Message, surroundings: Surroundings): string | null {
  const body = recordedBody(recordedText(message.content.text), message, surroundings);
  // An upload's fields are text, though its files are not.
  if (typeof body === "object") return message.mediaType?.startsWith("multipart/") ? body.toString() : null;
  return body?.replace(/^\ufeff/, "") || textOfParams(message);
}
