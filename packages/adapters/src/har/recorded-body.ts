import { type Body, bodyOfBytes, isTextType } from "./body-bytes.ts";
import { bodyOfText } from "./body-text.ts";
import type { Message, Surroundings } from "./message.ts";
import type { RecordedText } from "./parse-entry.ts";

/** The body as it was sent, from the entry's text or its attached file; `undefined` when the recording has none. */
export function recordedBody(
  text: RecordedText | undefined,
  message: Message,
  { readAttachment, note }: Surroundings,
): Body | undefined {
  const { _file: name } = message.content;
  const written = text?.whole();
  let body: Body | undefined;
  if (!written && typeof name === "string") {
    const bytes = readAttachment(name);
    if (!bytes) note("attachment-missing");
    body = bytes && bodyOfBytes(bytes, message);
  } else if (written !== undefined) {
    body = bodyOfText(written, message, note);
  }
  if (typeof body !== "object" || !isTextType(message.mediaType)) return body;
  // Text that is still packed could hide credentials from redaction.
  note("body-unreadable");
  return undefined;
}
