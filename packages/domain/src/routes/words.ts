import { percentDecode } from "../capture/url-text.ts";

const PLAIN_WORD = /^[a-z\d]*$/;

/** `lineItems`, `line-items` and `Line%20Items` all give `line_items`. Only `[a-z0-9_]` is left. */
export function snakeCase(text: string): string {
  if (PLAIN_WORD.test(text)) return text;
  return percentDecode(text)
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, "_")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "_")
    .replace(/^_|_$/g, "");
}

/** Covers regular English plurals; any other word is given back as it is. */
export function singular(word: string): string {
  if (/(?:movie|cookie|cache|menu|sku|[cg]pu)s$/i.test(word)) return word.slice(0, -1);
  if (/(?:series|species|news|alias|ss|us|sis)$/i.test(word)) return word;
  if (/[^aeiou]ies$/i.test(word)) return `${word.slice(0, -3)}y`;
  if (/(?:ss|x|ch|sh|[^aeiou]us|alias)es$/i.test(word)) return word.slice(0, -2);
  return /.s$/i.test(word) ? word.slice(0, -1) : word;
}

export const isPlural = (word: string): boolean => singular(word) !== word;

/** Eight hex digits (FNV-1a) that tell texts apart without repeating them. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
