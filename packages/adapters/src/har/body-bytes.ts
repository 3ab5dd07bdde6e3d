import { isUtf8 } from "node:buffer";
import { isJsonMediaType } from "@charade/domain";
import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import { headerOf } from "./har-fields.ts";
import { inflated, isGzip } from "./inflated.ts";
import type { Message } from "./message.ts";

/** Text, or the bytes of what is not text. */
export type Body = string | Buffer;

const TEXT_TYPE = /^text\/|[/+](?:xml|yaml|(?:x-)?javascript|graphql|x-www-form-urlencoded)$/;
const CHARSET = /;\s*charset="?([\w:.-]+)/i;
/** The C0 controls that no text holds: all but white space, the terminal's escape and the record separator. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is looked for
const CONTROL_CHARACTER = /[\x00-\x08\x0e-\x1a\x1c\x1d\x1f]/;
const SNIFFED_LENGTH = 512;
const MAX_CODINGS = 2;

export const isTextType = (mediaType: string | null): boolean =>
  isJsonMediaType(mediaType) || TEXT_TYPE.test(mediaType ?? "");

const looksBinary = (text: string): boolean => CONTROL_CHARACTER.test(text.slice(0, SNIFFED_LENGTH));

function textOrBytes(bytes: Buffer, { label, mediaType }: Message): Body {
  const text = legacyHookDecode(bytes, normalizeEncoding(CHARSET.exec(label)?.[1] ?? "") ?? undefined);
  return looksBinary(text) || (!isTextType(mediaType) && text.includes("\ufffd")) ? bytes : text;
}

/** Content-Encoding stays in a HAR whether or not the exporter undid it, so the bytes decide. */
export function unpackedBody(bytes: Buffer, message: Message, codings = MAX_CODINGS): Body | undefined {
  const mayBePacked = isTextType(message.mediaType) || headerOf(message.headers, "content-encoding") !== undefined;
  const isText = isUtf8(bytes) && !looksBinary(bytes.toString("utf8", 0, SNIFFED_LENGTH));
  if (codings === 0 || !mayBePacked || isText) return undefined;
  const inner = inflated(bytes);
  const body = inner && bodyOfBytes(inner, message, codings - 1);
  // Only gzip has a signature: a few other bytes can inflate by chance, but not to text.
  return isGzip(bytes) || (typeof body === "string" && body !== "") ? body : undefined;
}

export const bodyOfBytes = (bytes: Buffer, message: Message, codings = MAX_CODINGS): Body =>
  unpackedBody(bytes, message, codings) ?? textOrBytes(bytes, message);
