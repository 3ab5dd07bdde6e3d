import { ANY_ESCAPE, bytesOf, fromBase64, toBase64, unescaped } from "./encodings.ts";
import { createNeedles } from "./needles.ts";
import { numberPlaceholder, textPlaceholder } from "./placeholder.ts";
import { type Finder, MAX_LAYERS, type Span } from "./search.ts";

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
const MIN_BASE64_RUN = 8;

/** Replaces spans. Where two overlap, the first one's placeholder covers both. */
export function edited(text: string, edits: Edit[]): string {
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
  const forms = /[^ -~]/.test(value) ? [value, bytesOf(value)] : [value];
  return value.includes(" ") ? forms.flatMap((form) => [form, form.replaceAll(" ", "+")]) : forms;
}

/** Finds the values as they are, and inside base64. */
export function knownValueFinder(values: readonly KnownValue[]): Finder<Edit> {
  const needles = createNeedles();
  const bySpelling = new Map<string, KnownValue>();
  let shortest = Number.POSITIVE_INFINITY;
  for (const known of values) {
    shortest = Math.min(shortest, known.value.length);
    for (const spelling of spellingsOf(known.value)) {
      if (!bySpelling.has(spelling)) bySpelling.set(spelling, known);
      needles.add(spelling);
    }
  }
  const shortestRun = Math.max(MIN_BASE64_RUN, Math.min(64, Math.ceil((shortest * 4) / 3)));
  const base64Run = new RegExp(`[\\w+/-]{${shortestRun}}[\\w+/-]*={0,2}`, "g");

  function plainIn(text: string): Edit[] {
    return needles.find(text).flatMap(({ start, end, needle }) => {
      const { serial, wholeWord } = bySpelling.get(needle) as KnownValue;
      const isCut = wholeWord && WORD_CHARACTER.test((text[start - 1] ?? "") + (text[end] ?? ""));
      return isCut ? [] : [{ start, end, serial }];
    });
  }

  function encodedIn(run: string, start: number): Edit[] {
    const bytes = fromBase64(run) ?? "";
    const edits = plainIn(bytes);
    if (!edits[0]) return [];
    const standard = toBase64(edited(bytes, edits));
    // Without padding, it is safest to assume the alphabet that fits a URL.
    const text = /[=+/]/.test(run) || (run.length % 4 === 0 && !/[_-]/.test(run)) ? standard : urlSafe(standard);
    return [{ start, end: start + run.length, serial: edits[0].serial, text }];
  }

  function inText(text: string): Edit[] {
    let edits = plainIn(text);
    if (text.length < shortestRun) return edits;
    const encoded: Edit[][] = [];
    for (let run = base64Run.exec(text); run; run = base64Run.exec(text)) {
      const { 0: whole, index } = run;
      const found = encodedIn(whole, index);
      if (found.length > 0) encoded.push(found);
      else if (whole.includes("/")) {
        // In a path, each segment is encoded by itself.
        for (const part of whole.matchAll(/[^/]{8,}/g)) encoded.push(encodedIn(part[0], index + part.index));
      }
    }
    if (encoded.length > 0) edits = edits.concat(encoded.flat());
    return edits;
  }

  function mayHold(text: string): boolean {
    let layer = text;
    for (let depth = 0; depth <= MAX_LAYERS && layer.length >= shortest; depth++) {
      if (needles.find(layer).length > 0) return true;
      const plain = unescaped(layer, ANY_ESCAPE);
      if (plain === layer) return inText(layer).length > 0;
      layer = plain;
    }
    return false;
  }

  return { mayHold, inText };
}

const urlSafe = (base64: string): string => base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
