import { isUtf8 } from "node:buffer";
import { isJsonMediaType } from "@charade/domain";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { headerOf } from "./har-fields.ts";
import { inflated, isGzip } from "./inflated.ts";
import type { Message } from "./message.ts";

/** Text, or the bytes of what is not text. */
export type Body = string | Buffer;

const TEXT_TYPE = /^text\/|[/+](?:xml|yaml|(?:x-)?javascript|graphql|x-www-form-urlencoded)$/;
const CHARSET = /;\s*charset="?([\w:.-]+)/i;
const TEXT_CONTROLS = [0x09, 0x0a, 0x0c, 0x0d, 0x1b, 0x1e];
const SNIFFED_BYTES = 512;
const MAX_CODINGS = 2;

export const isTextType = (mediaType: string | null): boolean =>
  isJsonMediaType(mediaType) || TEXT_TYPE.test(mediaType ?? "");

const looksBinary = (bytes: Buffer): boolean =>
  bytes.subarray(0, SNIFFED_BYTES).some((byte) => byte < 0x20 && !TEXT_CONTROLS.includes(byte));

const isPlainUtf8 = (bytes: Buffer): boolean => isUtf8(bytes) && !looksBinary(bytes);

function textOfBytes(bytes: Buffer, { label, mediaType }: Message): string | undefined {
  // Playwright saves a text as UTF-8 and leaves its old charset in the header.
  if (isPlainUtf8(bytes)) return bytes.toString();
  const encoding = getBOMEncoding(bytes) ?? CHARSET.exec(label)?.[1] ?? "utf-8";
  if (!/^utf-16/i.test(encoding) && looksBinary(bytes)) return undefined;
  try {
    const decoder = new TextDecoder(encoding, { fatal: !isTextType(mediaType) });
    // Node 20 reads windows-1252 as Latin-1 unless it streams.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    return undefined;
  }
}

/** Content-Encoding stays in a HAR whether or not the exporter undid it, so the bytes decide. */
export function unpackedBody(bytes: Buffer, message: Message, codings = MAX_CODINGS): Body | undefined {
  const mayBePacked = isTextType(message.mediaType) || headerOf(message.headers, "content-encoding") !== undefined;
  if (codings === 0 || !mayBePacked || isPlainUtf8(bytes)) return undefined;
  const inner = inflated(bytes);
  const body = inner && bodyOfBytes(inner, message, codings - 1);
  // Only gzip has a signature: a few other bytes can inflate by chance, but not to text.
  return isGzip(bytes) || (typeof body === "string" && body !== "") ? body : undefined;
}

export const bodyOfBytes = (bytes: Buffer, message: Message, codings = MAX_CODINGS): Body =>
  unpackedBody(bytes, message, codings) ?? textOfBytes(bytes, message) ?? bytes;
