import { foreignFormatError } from "@charade/application";
import { type CharadeError, parseJson } from "@charade/domain";
import { type Limits, MIB } from "./limits.ts";
import { cutOff, invalidCapture, pastLimit } from "./refusals.ts";
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  OPEN_ARRAY,
  OPEN_OBJECT,
  type Outline,
  outlineValue,
  QUOTE,
  SPACE,
} from "./value-outline.ts";

/** One JSON value of the file. Its bytes are valid only until the framer goes on. */
export interface Frame {
  readonly bytes: Buffer;
  readonly outline: Outline;
  /** Its offset in the whole text. */
  readonly position: number;
}

export interface EntryFramer {
  push(chunk: Buffer): void;
  /** Throws unless the text was one whole HAR. */
  end(): void;
}

/** A step of the grammar, which pauses whenever it needs more bytes. */
type Step<T = void> = Generator<void, T, void>;

const END = -1;
const UTF8_BOM = "\xef\xbb\xbf";
const HEAD_BYTES = 32;
const MITMPROXY_FLOW = /^\d+:\d+:\w+[;,]/;
const RECORD_SEPARATOR = "\x1e";
const QLOG_KEYS = new Set(["qlog_version", "qlog_format", "file_schema"]);

/** Finds each element of `log.entries` in a stream of UTF-8, holding one of them at a time. */
export function createEntryFramer(visit: (entry: Frame) => void, limits: Limits): EntryFramer {
  let window = Buffer.allocUnsafe(0);
  let windowPosition = 0;
  let at = 0;
  let filled = 0;
  let ended = false;
  let foundEntries = false;

  const position = (): number => windowPosition + at;

  const tooMuch = (reason: string, problem: string): CharadeError =>
    pastLimit(reason, `The entry at byte ${position()} ${problem}`, "Export the recording without that request.");

  function unexpected(wanted: string): CharadeError {
    if (at === filled) return cutOff(position());
    return invalidCapture("not_json", `The file is not a HAR: its JSON needs ${wanted} at byte ${position()}`);
  }

  function* buffered(count: number): Step {
    while (filled - at < count && !ended) yield;
  }

  function* peek(): Step<number> {
    for (; ; yield) {
      for (; at < filled; at++) if ((window[at] as number) > SPACE) return window[at] as number;
      if (ended) return END;
    }
  }

  function* take(byte: number): Step {
    if ((yield* peek()) !== byte) throw unexpected(`'${String.fromCharCode(byte)}'`);
    at++;
  }

  function checkLimits({ depth, parts }: Outline, size: number): void {
    if (depth > limits.depth) throw tooMuch("nesting_depth", `nests deeper than ${limits.depth} levels`);
    if (size > limits.entryBytes) throw tooMuch("entry_size", `is larger than ${limits.entryBytes / MIB} MiB`);
    if (parts > limits.entryParts) throw tooMuch("entry_size", `has more than ${limits.entryParts} keys and values`);
  }

  function* value(): Step<Frame> {
    yield* peek();
    for (;;) {
      const rest = window.subarray(at, filled);
      const outline = outlineValue(rest);
      checkLimits(outline, outline.end < 0 ? rest.length : outline.end);
      if (outline.end === 0) throw unexpected("a value");
      if (outline.end > 0) {
        const frame = { bytes: rest.subarray(0, outline.end), outline, position: position() };
        at += outline.end;
        return frame;
      }
      if (ended) throw cutOff(windowPosition + filled);
      // Waiting for twice the bytes keeps the repeated outlining of a large value linear.
      yield* buffered(Math.min(rest.length * 2, limits.entryBytes) + 1);
    }
  }

  function* list(open: number, close: number, item: () => Step): Step {
    yield* take(open);
    while ((yield* peek()) !== close) {
      yield* item();
      if ((yield* peek()) !== close) yield* take(COMMA);
    }
    at++;
  }

  /** Enters the member of that name and opening bracket, and passes over the others. */
  function object(name: string, open: number, enter: () => Step): Step {
    return list(OPEN_OBJECT, CLOSE_OBJECT, function* (): Step {
      if ((yield* peek()) !== QUOTE) throw unexpected("a key");
      const key = String(parseJson((yield* value()).bytes.toString()));
      if (name === "log" && QLOG_KEYS.has(key)) throw foreignFormatError("qlog");
      yield* take(COLON);
      yield* (yield* peek()) === open && key === name ? enter() : value();
    });
  }

  function entries(): Step {
    foundEntries = true;
    return list(OPEN_ARRAY, CLOSE_ARRAY, function* (): Step {
      visit(yield* value());
    });
  }

  function* document(): Step {
    yield* buffered(HEAD_BYTES);
    const head = window.toString("latin1", 0, Math.min(filled, HEAD_BYTES));
    if (MITMPROXY_FLOW.test(head)) throw foreignFormatError("mitmproxy");
    if (head.startsWith(RECORD_SEPARATOR)) throw foreignFormatError("qlog");
    if (head.startsWith(UTF8_BOM)) at = UTF8_BOM.length;
    if ((yield* peek()) === END) throw invalidCapture("empty", "The file is empty");
    yield* object("log", OPEN_OBJECT, () => object("entries", OPEN_ARRAY, entries));
    if (!foundEntries) throw invalidCapture("not_har", "The file is JSON but not a HAR: it has no log.entries list");
    if ((yield* peek()) !== END) throw unexpected("the end of the file");
  }

  function makeRoom(count: number): void {
    const unread = filled - at;
    const needed = unread + count;
    const target = needed > window.length ? Buffer.allocUnsafe(needed * 2) : window;
    if (at > 0 || target !== window) window.copy(target, 0, at, filled);
    window = target;
    windowPosition += at;
    filled = unread;
    at = 0;
  }

  const grammar = document();
  return {
    push(chunk): void {
      makeRoom(chunk.length);
      filled += chunk.copy(window, filled);
      grammar.next();
    },
    end(): void {
      ended = true;
      grammar.next();
    },
  };
}
