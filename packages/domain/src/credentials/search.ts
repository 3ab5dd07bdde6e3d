import { ANY_ESCAPE, JSON_ESCAPE, sourcePositions, unescaped } from "./encodings.ts";
import { type OutlinedObject, outlineJson } from "./json-outline.ts";

export interface Span {
  readonly start: number;
  readonly end: number;
  /** The span is a JSON number, so only a number can take its place. */
  readonly numeric?: boolean;
}

export interface Finder<Found extends Span> {
  /** A quick test. When it fails, neither the text nor anything escaped in it is searched. */
  mayHold(text: string): boolean;
  inText(text: string): Found[];
  inObject?(object: OutlinedObject): Found[];
}

/** JSON in a string in a URL in JSON is three. */
export const MAX_LAYERS = 8;

/** In order, and without any that overlaps one before it. Of two that start together, the longer wins. */
export function disjoint<Found extends Span>(spans: Found[]): Found[] {
  let reached = 0;
  return spans
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter((span) => {
      if (span.start < reached) return false;
      reached = span.end;
      return true;
    });
}

function mappedBack<Found extends Span>(found: Found[], source: string, escapes: RegExp, offset: number): Found[] {
  if (found.length === 0) return found;
  const positionOf = sourcePositions(source, escapes);
  return found.map((each) => ({ ...each, start: offset + positionOf(each.start), end: offset + positionOf(each.end) }));
}

/** Searches a text and all that is escaped or quoted in it. No span cuts through JSON's own syntax. */
export function search<Found extends Span>(text: string, finder: Finder<Found>, layer = 0): Found[] {
  if (layer > MAX_LAYERS || !finder.mayHold(text)) return [];
  // Digits inside a string are text, not a document.
  const inJson = layer > 0 && !/^\s*[{["]/.test(text) ? undefined : searchJson(text, finder, layer);
  return inJson ?? searchText(text, finder, layer);
}

/** Like `search`, for a text that is not a JSON document even if it reads as one. */
export function searchText<Found extends Span>(text: string, finder: Finder<Found>, layer = 0): Found[] {
  const plain = unescaped(text, ANY_ESCAPE);
  const escaped = plain === text ? [] : mappedBack(search(plain, finder, layer + 1), text, ANY_ESCAPE, 0);
  return finder.inText(text).concat(escaped);
}

function searchJson<Found extends Span>(text: string, finder: Finder<Found>, layer: number): Found[] | undefined {
  const results: Found[][] = [];
  const isJson = outlineJson(text, (object) => {
    const members = finder.inObject?.(object);
    if (members?.length) results.push(members);
    for (const { kind, value, start, end } of object.scalars) {
      const found = search(value, finder, layer + 1);
      if (found.length === 0) continue;
      if (kind === "number") results.push(found.map((each) => ({ ...each, start, end, numeric: true })));
      else results.push(mappedBack(found, text.slice(start, end), JSON_ESCAPE, start));
    }
  });
  return isJson ? results.flat() : undefined;
}
