import { isUtf8 } from "node:buffer";
import { isJsonMediaType } from "@charade/domain";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { headerOf } from "./har-fields.ts";
import { inflated, isGzip } from "./inflated.ts";
import type { Message } from "./message.ts";

/** Text, or the bytes of what is not text. */
export type Body = string | Buffer;

const TEXT_TYPE = /^text\/|[/+](?:xml|yaml|javascript|graphql|x-www-form-urlencoded)$/;
const CHARSET = /;\s*charset="?([\w:.-]+)/i;
const SNIFFED_BYTES = 512;
const MAX_CODINGS = 2;

export const isTextType = (mediaType: string | null): boolean =>
  isJsonMediaType(mediaType) || TEXT_TYPE.test(mediaType ?? "");

/** The binary data bytes of the WHATWG MIME Sniffing standard. */
const isBinaryByte = (byte: number): boolean => byte < 0x20 && ![0x09, 0x0a, 0x0c, 0x0d, 0x1b, 0x1e].includes(byte);

function textOfBytes(bytes: Buffer, { label, mediaType }: Message): string | undefined {
  const encoding = getBOMEncoding(bytes) ?? CHARSET.exec(label)?.[1] ?? "utf-8";
  if (!/^utf-16/i.test(encoding) && bytes.subarray(0, SNIFFED_BYTES).some(isBinaryByte)) return undefined;
  try {
    // Node 20 reads windows-1252 as Latin-1 unless it streams.
    return new TextDecoder(encoding, { fatal: !isTextType(mediaType) }).decode(bytes, { stream: true });
  } catch {
    return isUtf8(bytes) ? bytes.toString() : undefined;
  }
}

/** Content-Encoding stays in a HAR whether or not the exporter undid it, so the bytes decide. */
export function bodyOfBytes(bytes: Buffer, message: Message, codings = MAX_CODINGS): Body {
  const mayBePacked = isTextType(message.mediaType) || headerOf(message.headers, "content-encoding") !== undefined;
  if (mayBePacked && codings > 0 && !(isUtf8(bytes) && !bytes.subarray(0, SNIFFED_BYTES).some(isBinaryByte))) {
    for (const candidate of inflated(bytes)) {
      const body = bodyOfBytes(candidate, message, codings - 1);
      // Only gzip has a signature: other bytes can inflate by chance.
      if (isGzip(bytes) || (typeof body === "string" && body !== "")) return body;
    }
  }
  return textOfBytes(bytes, message) ?? bytes;
}
