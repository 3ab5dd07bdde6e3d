import { percentDecode } from "../capture/url-text.ts";
import { addTo } from "../lists/lists.ts";
import { isFormatRule } from "./format-rules.ts";
import { isWider, mergeRoutes } from "./grouping.ts";
import type { Parameter, Route, Segment } from "./route.ts";
import { mayBeTemplated } from "./stop-words.ts";
import { isParameter } from "./template.ts";
import { isPlural } from "./words.ts";

export const SIBLING_SEGMENT_LIMIT = 32;

const FIRST_PLACE = 2;
const DIGIT_OR_COLON = /[\d:]/;
const HYPHENATED = /[^-]-+[^-]/;
const VARIANT: Parameter = { kind: "parameter", rule: "sibling-variance" };

export const isTooLongToCompare = (route: Route): boolean => route.segments.length > SIBLING_SEGMENT_LIMIT;

/** A stop word and a format-rule parameter neither count as a sibling's value nor take one in. */
const takesPart = (segment: Segment): boolean =>
  isParameter(segment) ? !isFormatRule(segment.rule) : mayBeTemplated(segment.text);

function token(segment: Segment): string {
  if (!isParameter(segment)) return segment.text;
  if (segment.rule === "iso-date") return "{date}";
  return isFormatRule(segment.rule) ? "{id}" : `{${segment.name ?? ""}}`;
}

/** The parameter that siblings' segments at one place become, if they become one. */
function sharedParameter(segments: readonly Segment[], before: Segment): Parameter | undefined {
  const present = segments.filter(isParameter);
  if (present.length > 0) return present.reduce((a, b) => (isWider(a.rule, b.rule) ? b : a));
  const values = segments.map((segment) => percentDecode(token(segment)));
  const count = (pattern: RegExp): number => values.filter((value) => pattern.test(value)).length;
  const underPlural = before.kind === "literal" && isPlural(before.text);
  return count(DIGIT_OR_COLON) >= 2 || (underPlural && count(HYPHENATED) >= 3) ? VARIANT : undefined;
}

/** Sets of routes that differ only at the place. Keys find them, so no two routes are ever compared. */
function siblingsAt(routes: readonly Route[], place: number): Iterable<Route[]> {
  const siblings = new Map<string, Route[]>();
  for (const route of routes) {
    if (!takesPart(route.segments[place] as Segment)) continue;
    const rest = route.segments.map((segment, index) => (index === place ? "*" : token(segment)));
    addTo(siblings, `${route.method} ${route.origin}/${rest.join("/")}`, route);
  }
  return siblings.values();
}

/** Judges every place on the same routes, so that neither the order of places nor that of records matters. */
function findChanges(routes: readonly Route[]): Map<Route, Segment[]> {
  const changes = new Map<Route, Segment[]>();
  let longEnough = routes.filter((route) => !isTooLongToCompare(route));
  for (let place = FIRST_PLACE; longEnough.length > 1; place++) {
    longEnough = longEnough.filter(({ segments }) => segments.length > place);
    for (const siblings of siblingsAt(longEnough, place)) {
      if (siblings.length < 2) continue;
      const values = siblings.map(({ segments }) => segments[place] as Segment);
      const parameter = sharedParameter(values, siblings[0]?.segments[place - 1] as Segment);
      if (!parameter) continue;
      for (const route of siblings) {
        if (route.segments[place] === parameter) continue;
        const segments = changes.get(route) ?? [...route.segments];
        segments[place] = parameter;
        changes.set(route, segments);
      }
    }
  }
  return changes;
}

/** A merge can make new siblings, so the rule repeats, at most once for each segment that a route may have. */
export function applySiblingVariance(routes: readonly Route[]): readonly Route[] {
  let current = routes;
  for (let round = 0; round < SIBLING_SEGMENT_LIMIT; round++) {
    const changes = findChanges(current);
    if (changes.size === 0) break;
    current = mergeRoutes(current.map((route) => ({ ...route, segments: changes.get(route) ?? route.segments })));
  }
  return current;
}
