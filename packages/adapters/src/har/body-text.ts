import { isJsonMediaType, parseJson } from "@charade/domain";
import { type Body, bodyOfBytes, unpackedBody } from "./body-bytes.ts";
import { headerOf } from "./har-fields.ts";
import { isJsonText } from "./json-body.ts";
import type { Message } from "./message.ts";
import type { NoteOddity } from "./oddities.ts";

const BASE64 = /^[\w+/\r\n-]+(?:={1,2}\s*)?$/;
const HEX = /^[\da-f]+$/i;
const CHUNK_LIST = /^\["[\w+/=]{2}[\w+/=",]*\]?$/;
const GZIP_AS_CHARACTERS = "\x1f\x8b";

/** Polly.JS saves bytes as a JSON list of hex or base64 chunks, which could also be the app's own answer. */
function bodyOfChunks(text: string, message: Message, isBase64: boolean): Body | undefined {
  const chunks = text.match(/[\w+/=]+/g) ?? [];
  const spelling = !isBase64 && chunks.every((chunk) => HEX.test(chunk)) ? "hex" : "base64";
  const bytes = Buffer.concat(chunks.map((chunk) => Buffer.from(chunk, spelling)));
  const isMarked = message.content._isBinary === true || (isBase64 && !isJsonMediaType(message.mediaType));
  if (isMarked) return bodyOfBytes(bytes, message);
  return headerOf(message.headers, "content-encoding") ? unpackedBody(bytes, message) : undefined;
}

/** Undoes the way in which the exporter wrote a body into its JSON. It also takes a mere head of that text. */
export function bodyOfText(text: string, message: Message, note: NoteOddity): Body {
  const { encoding, _isBinary } = message.content;
  const isBase64 = typeof encoding === "string" && encoding.toLowerCase() === "base64";
  const isJson = isJsonMediaType(message.mediaType);
  if (text.startsWith(GZIP_AS_CHARACTERS)) return bodyOfBytes(Buffer.from(text, "latin1"), message);
  if (_isBinary === true && HEX.test(text)) return bodyOfBytes(Buffer.from(text, "hex"), message);
  const chunked = CHUNK_LIST.test(text) ? bodyOfChunks(text, message, isBase64) : undefined;
  if (chunked !== undefined) return chunked;

  // `true` and `1234` are base64 too, but under a JSON label they mean themselves.
  if ((isBase64 || isJson) && BASE64.test(text) && !(isJson && parseJson(text) !== undefined)) {
    const body = bodyOfBytes(Buffer.from(text, "base64"), message);
    if (isBase64) return body;
    if (typeof body !== "string" || !isJsonText(body)) return text;
    note("wrong-encoding");
    return body;
  }
  if (isBase64 && text !== "") note("wrong-encoding");
  return text;
}
