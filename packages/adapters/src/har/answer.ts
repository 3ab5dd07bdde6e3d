import { type AnswerKind, type Bodies, isJsonMediaType } from "@charade/domain";
import type { Body } from "./body-bytes.ts";
import { amountOf, headerOf } from "./har-fields.ts";
import { isJsonText, isSourceMap, startsLikeJson, withoutGuard } from "./json-body.ts";
import type { Message, Surroundings } from "./message.ts";
import type { RecordedText } from "./parse-entry.ts";
import { recordedBody, recordedHead } from "./recorded-body.ts";

export interface RecordedAnswer {
  readonly method: string;
  readonly path: string;
  readonly status: number;
  readonly message: Message;
  readonly text: RecordedText | undefined;
}

export interface Answer extends Omit<Bodies, "request_body"> {
  readonly kind: AnswerKind;
  readonly bodiless: boolean;
}

const BINARY_ASSET_TYPE =
  /^(?:image|font|audio|video)\/|^application\/(?:wasm|ogg|(?:x-)?font|vnd\.ms-fontobject)|mpegurl$|dash\+xml$/;
/** Servers also put these labels on JSON. */
const TEXT_ASSET_TYPE = /\/(?:html|xhtml\+xml|css|(?:x-)?(?:java|ecma|type|j)script)$/;
const UNTELLING_TYPE = /\/(?:octet-stream|x-unknown.*)$/;
const ASSET_PATH =
  /\.(?:html?|[cm]?js|css|png|jpe?g|gif|webp|avif|svg|ico|bmp|woff2?|[ot]tf|eot|mp[34]|m4[asv]|webm|ogg|wav|wasm)$/i;
const SOURCE_MAP_PATH = /\.(?:[cm]?[jt]sx?|css|wasm)\.map$/i;
const HTML_START = /^\s*<(?:!doctype html|html)/i;
const BODILESS_STATUSES = [204, 205];
const NOT_MODIFIED = 304;

const isUntelling = (type: string | null): boolean => type === null || UNTELLING_TYPE.test(type);

const isAssetUnlessJson = (path: string, type: string | null): boolean =>
  isUntelling(type) ? ASSET_PATH.test(path) : TEXT_ASSET_TYPE.test(type ?? "");

/** Decides from the label, the path and the first characters, so that an asset's body is never decoded. */
function isPlainlyAsset({ path, message, text }: RecordedAnswer, surroundings: Surroundings): boolean {
  const { mediaType } = message;
  if (SOURCE_MAP_PATH.test(path)) return true;
  if (isJsonMediaType(mediaType)) return false;
  if (BINARY_ASSET_TYPE.test(mediaType ?? "")) return true;
  if (!isAssetUnlessJson(path, mediaType)) return false;
  const head = recordedHead(text, message, surroundings) ?? "";
  // Bytes under a text label are still compressed, and may yet be JSON.
  return typeof head === "string" ? !startsLikeJson(head) : isUntelling(mediaType);
}

function kindOf({ path, status, message: { mediaType } }: RecordedAnswer, body: Body | undefined): AnswerKind {
  const text = typeof body === "string" ? body : "";
  if (status === 0 && !body) return "other";
  if (isJsonMediaType(mediaType) || isJsonText(text)) return isSourceMap(withoutGuard(text)) ? "asset" : "json";
  return isAssetUnlessJson(path, mediaType) || (isUntelling(mediaType) && HTML_START.test(text)) ? "asset" : "other";
}

function isBodiless({ status, message, text }: RecordedAnswer, surroundings: Surroundings): boolean {
  if (BODILESS_STATUSES.includes(status)) return true;
  if (typeof message.content._file === "string") return recordedHead(text, message, surroundings) === "";
  if (text) return text.isEmpty;
  const size = amountOf(message.content.size) ?? amountOf(headerOf(message.headers, "content-length"));
  // A call that got no answer must not count as one that answered with a body.
  return size === 0 || status === 0;
}

/** Parses only a body that gives cause: one that is shorter than its recorded size, or that does not close. */
function isCutShort(json: string, { content }: Message): boolean {
  const size = amountOf(content.size) ?? 0;
  const isSuspect = !/[\]}]\s*$/.test(json.slice(-16)) || (size > json.length && size > Buffer.byteLength(json));
  return isSuspect && startsLikeJson(json) && !isJsonText(json);
}

function jsonOf(recorded: RecordedAnswer, body: Body | undefined, { note }: Surroundings): string | null {
  const { method, status, message } = recorded;
  if (typeof body === "string" && body !== "") {
    if (!isCutShort(body, message)) return withoutGuard(body);
    note("body-cut");
    return null;
  }
  const hadBody = (amountOf(message.content.size) ?? 0) > 0 && method !== "HEAD" && status !== NOT_MODIFIED;
  if (hadBody && (recorded.text?.isEmpty ?? true) && message.content._file === undefined) note("body-missing");
  return body === "" && !hadBody ? "" : null;
}

export function decodeAnswer(recorded: RecordedAnswer, surroundings: Surroundings): Answer {
  const bodiless = isBodiless(recorded, surroundings);
  const answer = (kind: AnswerKind, body: Body | null): Answer =>
    body === null || typeof body === "string"
      ? { kind, bodiless, response_body: body, response_encoding: "text" }
      : { kind, bodiless, response_body: body.toString("base64"), response_encoding: "base64" };

  if (isPlainlyAsset(recorded, surroundings)) return answer("asset", null);
  const body = recordedBody(recorded.text, recorded.message, surroundings);
  const kind = kindOf(recorded, body);
  if (kind === "json") return answer(kind, jsonOf(recorded, body, surroundings));
  return answer(kind, kind === "asset" ? null : (body ?? null));
}
