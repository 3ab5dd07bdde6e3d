import { isUtf8 } from "node:buffer";
import { type Json, member } from "@charade/domain";
import type { NoteOddity } from "./oddities.ts";
import type { Bulk, Span } from "./value-outline.ts";

/** A body as the exporter wrote it. Most of a recording is assets, of which only the head is ever looked at. */
export interface RecordedText {
  readonly isEmpty: boolean;
  head(): string;
  whole(): string;
}

export interface ParsedEntry {
  readonly entry: Json;
  /** Stands for `response.content.text`. */
  readonly answerText: RecordedText | undefined;
}

export const HEAD_LENGTH = 512;
const WHOLE_CHARACTERS = /^"(?:[^\\]|\\[^u]|\\u.{4})*/s;
/** Random, so that no recorded text equals it. */
const SET_ASIDE = `set aside ${Math.random()}`;

export const recordedText = (text: Json | undefined): RecordedText | undefined =>
  typeof text === "string"
    ? { isEmpty: text === "", head: () => text.slice(0, HEAD_LENGTH), whole: () => text }
    : undefined;

const answerTextOf = (entry: Json): Json | undefined => member(member(member(entry, "response"), "content"), "text");

/** Throws a SyntaxError, here or from the answer's text, for an entry that is not JSON. */
export function parseEntry(bytes: Buffer, bulk: Bulk | undefined, note: NoteOddity): ParsedEntry {
  function text(start: number, end: number): string {
    const decoded = bytes.toString("utf8", start, end);
    if (decoded.includes("\ufffd") && !isUtf8(bytes.subarray(start, end))) note("invalid-utf8");
    return decoded;
  }

  function parseWithout(spans: readonly Span[]): Json {
    let kept = "";
    let from = 0;
    for (const [start, end] of spans) {
      kept += `${text(from, start)}"${SET_ASIDE}"`;
      from = end;
    }
    return JSON.parse(kept + text(from, bytes.length));
  }

  if (bulk?.longString) {
    const [start, end] = bulk.longString;
    const entry = parseWithout([...bulk.customFields, bulk.longString].sort(([a], [b]) => a - b));
    if (answerTextOf(entry) === SET_ASIDE) {
      const head = (): string =>
        JSON.parse(`${WHOLE_CHARACTERS.exec(bytes.toString("utf8", start, start + HEAD_LENGTH))?.[0]}"`);
      return { entry, answerText: { isEmpty: false, head, whole: () => JSON.parse(text(start, end)) } };
    }
  }
  const entry = parseWithout(bulk?.customFields ?? []);
  return { entry, answerText: recordedText(answerTextOf(entry)) };
}
