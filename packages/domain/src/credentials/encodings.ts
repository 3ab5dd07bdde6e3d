import { percentDecode, percentEncode } from "../capture/index.ts";

// Every JavaScript runtime has these, but the language's own types leave them out.
declare const atob: (base64: string) => string;
declare const btoa: (bytes: string) => string;

export const JSON_ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;
export const ANY_ESCAPE =
  /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])|%[\da-fA-F]{2}|&(?:#\d{2,4}|#x[\da-fA-F]{2,4}|amp|apos|quot|lt|gt);/g;

const NAMED: Readonly<Record<string, string>> = {
  "\\b": "\b",
  "\\f": "\f",
  "\\n": "\n",
  "\\r": "\r",
  "\\t": "\t",
  '\\"': '"',
  "\\\\": "\\",
  "\\/": "/",
  "&amp;": "&",
  "&apos;": "'",
  "&quot;": '"',
  "&lt;": "<",
  "&gt;": ">",
};

const characterOf = (sequence: string): string =>
  NAMED[sequence] ??
  String.fromCharCode(Number.parseInt(sequence.replace(/^\W+[ux]?/, ""), /^&#\d/.test(sequence) ? 10 : 16));

/** Removes one layer of escapes. Each becomes one character, so a percent-escape gives a byte. */
export const unescaped = (text: string, escapes: RegExp): string =>
  text.includes("\\") || text.includes("%") || text.includes("&") ? text.replace(escapes, characterOf) : text;

/** Maps a position in `unescaped(text, escapes)` back to the text. */
export function sourcePositions(text: string, escapes: RegExp): (position: number) => number {
  const positions: number[] = [];
  const shifts = [0];
  let shift = 0;
  for (const found of text.matchAll(escapes)) {
    positions.push(found.index - shift);
    shift += found[0].length - 1;
    shifts.push(shift);
  }
  return (position) => {
    let [low, high] = [0, positions.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((positions[middle] as number) < position) low = middle + 1;
      else high = middle;
    }
    return position + (shifts[low] as number);
  };
}

/** The text in UTF-8, one character for each byte. */
export const bytesOf = (text: string): string => unescaped(percentEncode(text), ANY_ESCAPE);

export const textOf = (bytes: string): string =>
  percentDecode(bytes.replace(/[%\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`));

/** Reads either base64 alphabet into one character for each byte. */
export function fromBase64(text: string): string | undefined {
  const standard = text.replace(/[\s=]/g, "").replaceAll("-", "+").replaceAll("_", "/");
  return standard.length % 4 === 1 || /[^A-Za-z\d+/]/.test(standard) ? undefined : atob(standard);
}

export const toBase64 = (bytes: string): string => btoa(bytes);

export const urlSafe = (base64: string): string => base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
