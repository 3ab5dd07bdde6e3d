import { type Body, bodyOfBytes, isTextType } from "./body-bytes.ts";
import { bodyOfText } from "./body-text.ts";
import { LIMITS } from "./limits.ts";
import type { Message, Surroundings } from "./message.ts";
import { HEAD_LENGTH, type RecordedText } from "./parse-entry.ts";

function attachmentName(text: RecordedText | undefined, { content }: Message): string | undefined {
  return typeof content._file === "string" && (text?.isEmpty ?? true) ? content._file : undefined;
}

/** Playwright saves a text as UTF-8, whatever charset its label names. */
const attachedBody = (bytes: Buffer, message: Message): Body => bodyOfBytes(bytes, { ...message, label: "" });

/** The start of the body, at little cost however long it is; `undefined` when the recording has none. */
export function recordedHead(
  text: RecordedText | undefined,
  message: Message,
  { readAttachment }: Surroundings,
): Body | undefined {
  const name = attachmentName(text, message);
  if (name === undefined) return text && bodyOfText(text.head(), message, () => {});
  const bytes = readAttachment(name, HEAD_LENGTH);
  return bytes && attachedBody(bytes, message);
}

/** The body as it was sent, from the entry's text or its attached file; `undefined` when the recording has none. */
export function recordedBody(
  text: RecordedText | undefined,
  message: Message,
  { readAttachment, note }: Surroundings,
): Body | undefined {
  const name = attachmentName(text, message);
  const bytes = name === undefined ? undefined : readAttachment(name);
  if (name !== undefined && !bytes) {
    note("attachment-missing");
    return undefined;
  }
  const body = bytes ? attachedBody(bytes, message) : text && bodyOfText(text.whole(), message, note);
  // Text that is still packed could hide credentials from redaction.
  const isPacked = typeof body === "object" && isTextType(message.mediaType);
  if (!isPacked && (body?.length ?? 0) <= LIMITS.bodyBytes) return body;
  note("body-unreadable");
  return undefined;
}
