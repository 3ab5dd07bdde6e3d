import { canonicalPath } from "../capture/url-text.ts";
import { CharadeError } from "../errors/charade-error.ts";
import { splitPath } from "./template.ts";

/** A glob, split into segments: `*` is any text within a segment, and `**` is any number of segments. */
export type PathPattern = readonly string[];

/** So that a template can be pasted from a manifest. */
const PARAMETER = /\{\w*(\*?)\}/g;

export function parsePathPattern(text: string): PathPattern {
  const malformed = (problem: string): CharadeError =>
    new CharadeError("invalid_request", "malformed_pattern", `The pattern ${JSON.stringify(text)} ${problem}.`);
  const glob = text.replace(PARAMETER, "*$1").replace(/^(?=\*\*)/, "/");
  if (!glob.startsWith("/")) throw malformed("must start with / or **, as in /api/** or **/health");
  if (/[{}[\]?#]/.test(glob)) throw malformed("may use only * and ** as wildcards, and matches the path alone");
  const parts = splitPath(canonicalPath(glob));
  if (parts.some((part) => part !== "**" && part.includes("**"))) {
    throw malformed("must have ** as a whole segment, as in /api/**/*.json");
  }
  return parts;
}

/** Goes back only to the latest wildcard, so no pattern can take exponential time as a RegExp could. */
function matchesWithWildcard(
  pattern: ArrayLike<string>,
  items: ArrayLike<string>,
  wildcard: string,
  fits: (wanted: string, item: string) => boolean,
): boolean {
  let at = 0;
  let item = 0;
  let afterWildcard = -1;
  let swallowedUpTo = 0;
  while (item < items.length) {
    const wanted = pattern[at];
    if (wanted === wildcard) {
      afterWildcard = ++at;
      swallowedUpTo = item;
    } else if (wanted !== undefined && fits(wanted, items[item] as string)) {
      at++;
      item++;
    } else if (afterWildcard >= 0) {
      at = afterWildcard;
      item = ++swallowedUpTo;
    } else return false;
  }
  while (pattern[at] === wildcard) at++;
  return at === pattern.length;
}

const isSame = (a: string, b: string): boolean => a === b;
const fitsSegment = (wanted: string, part: string): boolean => matchesWithWildcard(wanted, part, "*", isSame);

export const matchesPattern = (pattern: PathPattern, parts: readonly string[]): boolean =>
  matchesWithWildcard(pattern, parts, "**", fitsSegment);
