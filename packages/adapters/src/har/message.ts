import { type Json, type JsonObject, mediaTypeOf, type NamedValue } from "@charade/domain";
import type { ReadAttachment } from "./attachments.ts";
import { fieldsOf, headerOf, headersOf, textOf } from "./har-fields.ts";
import type { NoteOddity } from "./oddities.ts";

/** What a request and a response have in common. */
export interface Message {
  readonly headers: readonly NamedValue[];
  /** The HAR's `postData` or `content`. */
  readonly content: JsonObject;
  /** The content type with its parameters. */
  readonly label: string;
  readonly mediaType: string | null;
}

/** What decoding an entry needs from the file around it. */
export interface Surroundings {
  readonly readAttachment: ReadAttachment;
  readonly note: NoteOddity;
}

export function messageOf(headerList: Json | undefined, contentFields: Json | undefined): Message {
  const headers = headersOf(headerList);
  const content = fieldsOf(contentFields);
  // The header is what was sent; mimeType is the exporter's opinion of it.
  const sent = headerOf(headers, "content-type") ?? "";
  const mediaType = mediaTypeOf(sent);
  if (mediaType) return { headers, content, label: sent, mediaType };
  const label = textOf(content.mimeType) ?? "";
  return { headers, content, label, mediaType: mediaTypeOf(label) };
}
