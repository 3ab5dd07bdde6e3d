import { percentDecode } from "../capture/index.ts";
import { ANY_ESCAPE, bytesOf, fromBase64, toBase64, unescaped, urlSafe } from "./encodings.ts";
import { createNeedles, type Match } from "./needles.ts";
import { numberPlaceholder, textPlaceholder } from "./placeholder.ts";
import { type Finder, MAX_LAYERS, type Span } from "./search.ts";
import { isDistinctive } from "./values.ts";

export interface Edit extends Span {
  readonly serial: number;
  /** What to write, where the placeholder alone will not do. */
  readonly text?: string;
}

export interface KnownValue {
  readonly value: string;
  readonly serial: number;
  /** Short credentials are not cut out of longer words and numbers. */
  readonly wholeWord: boolean;
}

const WORD_CHARACTER = /[A-Za-z\d]/;
/** With `{6,}`, the engine would keep a mark for each character, and overflow on a large file. */
const BASE64_RUN = /[\w+/-]{6}[\w+/-]*={0,2}/g;
const MIN_ENCODED_LENGTH = 5;
const TRACE_BYTES = 17;

/** Replaces spans. Where two overlap, the first one's placeholder covers both. */
export function edited(text: string, edits: Edit[]): string {
  if (edits.length === 0) return text;
  let result = "";
  let reached = 0;
  for (const edit of edits.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (edit.start >= reached) {
      const placeholder = edit.numeric ? numberPlaceholder(edit.serial) : (edit.text ?? textPlaceholder(edit.serial));
      result += text.slice(reached, edit.start) + placeholder;
    }
    reached = Math.max(reached, edit.end);
  }
  return result + text.slice(reached);
}

/** The forms that undoing escapes can leave a value in: UTF-8 bytes, and plus signs for spaces. */
function spellingsOf(value: string): string[] {
  // Some exporters save a form's fields still encoded, and some clients send a cookie's value on as it is.
  const decoded = percentDecode(value);
  const texts = decoded !== value && isDistinctive(decoded) ? [value, decoded] : [value];
  const forms = texts.flatMap((text) => (/[^ -~]/.test(text) ? [text, bytesOf(text)] : [text]));
  return value.includes(" ") ? forms.flatMap((form) => [form, form.replaceAll(" ", "+")]) : forms;
}

/** What the end of a value must look like inside base64, at each of the three offsets that it can have. */
function base64TracesOf(value: string): string[] {
  const bytes = (/[^ -~]/.test(value) ? bytesOf(value) : value).slice(-TRACE_BYTES);
  if (bytes.length < MIN_ENCODED_LENGTH) return [];
  return [0, 1, 2].flatMap((skipped) => {
    const trace = toBase64(bytes.slice(skipped)).slice(0, Math.floor(((bytes.length - skipped) * 4) / 3));
    return /[+/]/.test(trace) ? [trace, urlSafe(trace)] : [trace];
  });
}

/** Finds the values as they are, and inside base64. */
export function knownValueFinder(values: readonly KnownValue[]): Finder<Edit> {
  const needles = createNeedles();
  const bySpelling = new Map<string, KnownValue>();
  for (const known of values) {
    for (const spelling of spellingsOf(known.value)) {
      if (!bySpelling.has(spelling)) bySpelling.set(spelling, known);
      needles.add(spelling);
    }
    for (const trace of base64TracesOf(known.value)) needles.add(trace);
  }

  function editsFor(text: string, matches: readonly Match[]): Edit[] {
    return matches.flatMap(({ start, end, needle }) => {
      const known = bySpelling.get(needle);
      const isCut = known?.wholeWord && WORD_CHARACTER.test((text[start - 1] ?? "") + (text[end] ?? ""));
      return known && !isCut ? [{ start, end, serial: known.serial }] : [];
    });
  }

  function encodedIn(run: string, start: number): Edit[] {
    const bytes = fromBase64(run) ?? "";
    const edits = editsFor(bytes, needles.find(bytes));
    if (!edits[0]) return [];
    const standard = toBase64(edited(bytes, edits));
    // Without padding, it is safest to assume the alphabet that fits a URL.
    const text = /[=+/]/.test(run) || (run.length % 4 === 0 && !/[_-]/.test(run)) ? standard : urlSafe(standard);
    return [{ start, end: start + run.length, serial: edits[0].serial, text }];
  }

  function inText(text: string): Edit[] {
    const matches = needles.find(text);
    const edits = editsFor(text, matches);
    if (matches.every((match) => bySpelling.has(match.needle))) return edits;
    const encoded = [...text.matchAll(BASE64_RUN)].flatMap(({ 0: run, index }) => {
      const found = encodedIn(run, index);
      if (found.length > 0 || !run.includes("/")) return found;
      // In a path, each segment is encoded by itself.
      return [...run.matchAll(/[^/]+/g)].flatMap((segment) => encodedIn(segment[0], index + segment.index));
    });
    return edits.concat(encoded);
  }

  function mayHold(text: string): boolean {
    let layer = text;
    for (let depth = 0; depth <= MAX_LAYERS && values.length > 0; depth++) {
      if (needles.find(layer).length > 0) return true;
      const plain = unescaped(layer, ANY_ESCAPE);
      if (plain === layer) break;
      layer = plain;
    }
    return false;
  }

  return { mayHold, inText };
}
