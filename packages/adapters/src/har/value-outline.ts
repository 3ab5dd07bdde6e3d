export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const COLON = 0x3a;
export const OPEN_ARRAY = 0x5b;
export const CLOSE_ARRAY = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
export const SPACE = 0x20;
const BACKSLASH = 0x5c;
const UNDERSCORE = 0x5f;

/** A native search costs about as much as looking at this many bytes one by one. */
const SEARCH_COST = 12;
/** A shorter string is quicker to parse in place than to set aside. */
const LONG_STRING_BYTES = 4096;

export type Span = readonly [start: number, end: number];

/** The parts of a value that need not be parsed with the rest. */
export interface Bulk {
  /** The longest string, with its quotes, when it is long. In an entry, this is nearly always a body. */
  readonly longString: Span | undefined;
  /** The objects and arrays under the value's own `_custom` keys, such as call stacks and WebSocket frames. */
  readonly customFields: readonly Span[];
}

export interface Outline {
  /** -1 when the bytes end first. */
  readonly end: number;
  readonly depth: number;
  /** The strings, objects and arrays outside custom fields: what parsing would allocate. */
  readonly parts: number;
  readonly bulk: Bulk | undefined;
}

/** Gives the offset after the closing quote, or one past the bytes when there is none. */
function stringEnd(bytes: Buffer, open: number): number {
  const length = bytes.length;
  let at = open + 1;
  for (;;) {
    // Quotes come in clusters (short keys, JSON in a string), so walk while they do, and search once they stop.
    for (let stop = Math.min(at + SEARCH_COST, length); at < stop; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) return at + 1;
      if (byte === BACKSLASH) stop = Math.min(++at + SEARCH_COST, length);
    }
    const quote = at < length ? bytes.indexOf(QUOTE, at) : -1;
    if (quote < 0) return length + 1;
    let escapes = quote;
    while (escapes > at && bytes[escapes - 1] === BACKSLASH) escapes--;
    at = quote + 1;
    if ((quote - escapes) % 2 === 0) return at;
  }
}

function scalarEnd(bytes: Buffer, start: number): number {
  if (bytes[start] === QUOTE) return stringEnd(bytes, start);
  for (let at = start; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (byte <= SPACE || byte === COMMA || byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) return at;
  }
  return bytes.length + 1;
}

/** Outlines the value at the start of the bytes by its quotes and brackets alone, without checking it. */
export function outlineValue(bytes: Buffer): Outline {
  const length = bytes.length;
  const customFields: Span[] = [];
  let longString: Span | undefined;
  let longestLength = LONG_STRING_BYTES;
  let deepest = 0;
  let parts = 0;
  let at = 0;
  let depth = 0;
  if (bytes[0] === OPEN_OBJECT || bytes[0] === OPEN_ARRAY) {
    let lastString = 0;
    let customStart = 0;
    while (at < length) {
      const byte = bytes[at] as number;
      if (byte === QUOTE) {
        lastString = at;
        at = stringEnd(bytes, at);
        if (customStart > 0) continue;
        parts++;
        if (at - lastString > longestLength) {
          longString = [lastString, at];
          longestLength = at - lastString;
        }
        continue;
      }
      at++;
      if (byte < OPEN_ARRAY) continue;
      if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
        if (++depth > deepest) deepest = depth;
        if (customStart === 0) parts++;
        if (depth === 2 && bytes[lastString + 1] === UNDERSCORE) customStart = at - 1;
      } else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) {
        if (--depth === 0) break;
        if (depth === 1 && customStart > 0) {
          customFields.push([customStart, at]);
          customStart = 0;
        }
      }
    }
  } else {
    at = scalarEnd(bytes, 0);
  }
  const end = depth > 0 || at > length ? -1 : at;
  const bulk = longString || customFields.length > 0 ? { longString, customFields } : undefined;
  return { end, depth: deepest, parts, bulk };
}
