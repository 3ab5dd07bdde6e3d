import type { Json, JsonObject } from "../../json/json.ts";
import { best, distinct } from "../../lists/lists.ts";
import { fieldsIn } from "../answer/list-query.ts";
import { comparatorOf, isDescending, predicateOf, sortKeysOf } from "../answer/select.ts";
import type { Row } from "../answer/table.ts";
import type { Comparison, Order, Parameter, Pointer } from "../model.ts";
import { isMostly, isOwn, isSame, lastName, leavesOf, namesOf, objectOr, textOf } from "../values.ts";
import { spread } from "./endpoints.ts";
import type { Listing } from "./listings.ts";
import { nounOf, wordsOf } from "./route-words.ts";

const MOST_MEMBERS = 150;
const LEAST_LIKE = 3;
const SORT_NAME = /sort|order/i;
const SEARCH_NAME = /^(?:q|s|query|search|term|text|keyword|search_\w+)$/;
/** What a filter's name says of its test. The recording decides; these only break ties. */
const TEST_NAMES: readonly (readonly [Comparison, RegExp])[] = [
  ["all", /\ball\b/],
  ["differs", /\b(?:ne|neq|not|exclude)\b|!=/],
  ["at-least", /\b(?:gte|ge|min|from|since)\b|>=/],
  ["at-most", /\b(?:lte|le|max|to|until)\b|<=/],
  ["above", /\b(?:gt|after)\b|>/],
  ["below", /\b(?:lt|before)\b|</],
  ["contains", /like|contain|search|pattern|~/],
  ["equals", /(?:)/],
];

type Filter = Extract<Parameter, { kind: "filter" }>;
type Use = readonly [value: Json, listing: Listing];

export const membersIn = (entities: readonly JsonObject[]): Pointer[] =>
  distinct(spread(entities, 50).flatMap((each) => [...leavesOf(each, "", 3).keys()]))
    .filter((pointer) => !isOwn(pointer))
    .sort((a, b) => namesOf(a).length - namesOf(b).length)
    .slice(0, MOST_MEMBERS);

export function isInOrder(rows: readonly Row[], order: Order): boolean {
  const compare = comparatorOf(order);
  return rows.every((row, index) => index === 0 || compare(rows[index - 1] as Row, row) <= 0);
}

/** How well an input's name fits a member: the number of words, if it has all of the member's. */
function affinity(input: Pointer, member: Pointer): number {
  const words = wordsOf(input);
  const fit = (name: string): number =>
    wordsOf(name).every((word) => words.includes(word)) ? wordsOf(name).length : 0;
  return Math.max(
    fit(member),
    fit(lastName(member)) - 0.5,
    fit(member.replace(/^is_?|[_/]?(?:id|at|name)$/gi, "")) - 0.25,
  );
}

/** The worth of a filter as the meaning of an input: none if answers hold rows that it would have kept out. */
function meritOf(input: Pointer, filter: Filter, uses: readonly Use[]): number {
  const named =
    filter.member === null ? Number(SEARCH_NAME.test(nounOf(lastName(input)))) : affinity(input, filter.member);
  // The `to` of `assigned_to` is part of the member's name, and no upper bound.
  const words = wordsOf(input).filter((word) => !wordsOf(filter.member ?? "").includes(word));
  const spelling = `${words.join(" ")} ${lastName(input).replace(/\w/g, "")}`;
  const isHinted = TEST_NAMES.find(([, hint]) => hint.test(spelling))?.[0] === filter.test;
  if (named <= 0 && filter.test !== "equals" && filter.test !== "contains") return Number.NEGATIVE_INFINITY;
  const tried = uses
    .filter(([value]) => !filter.except.includes(textOf(value)))
    .map(([value, listing]) => ({ listing, value, test: predicateOf({ ...filter, value }) }));
  if (!isMostly(tried, ({ listing, test }) => listing.shown.every(([, entity]) => test(entity))))
    return Number.NEGATIVE_INFINITY;
  let [exact, narrows] = [0, false];
  for (const { listing, test, value } of tried) {
    const kept = listing.candidates.filter(([, entity]) => test(entity)).length;
    exact += Number(kept === listing.shown.length);
    const isChance = named <= 0 && /^(?:\d{1,2}|true|false)$/.test(textOf(value));
    narrows ||= listing.shown.length > 0 && kept < listing.candidates.length && !isChance;
  }
  // An empty answer fits any filter, so it only counts for one that is named for the member and nothing else.
  const isSpelledOut = namesOf(input).some((name) => nounOf(name) === nounOf(filter.member ?? name));
  const isShown =
    narrows ||
    (named > 0 &&
      (isHinted || filter.member === null) &&
      tried.some(({ listing }) => (isSpelledOut ? listing.candidates : listing.shown).length > 0));
  return isShown ? exact + Math.max(named, 0) * 2 + (isHinted ? 1.5 : 0) : Number.NEGATIVE_INFINITY;
}

function filterFor(input: Pointer, uses: readonly Use[], members: readonly Pointer[]): Filter | undefined {
  const candidates = [null, ...members].flatMap((member) =>
    (member === null ? (["contains"] as const) : TEST_NAMES.map(([test]) => test).reverse()).map((test): Filter => {
      const isWildcard = ([value, { shown }]: Use): boolean =>
        /^(?:all|any|\*)$/i.test(textOf(value)) &&
        !shown.some(([, entity]) => predicateOf({ member, test: "equals", value })(entity));
      return {
        kind: "filter",
        member,
        test,
        except: distinct(uses.filter(isWildcard).map(([value]) => textOf(value))),
      };
    }),
  );
  return best(candidates, (filter) => meritOf(input, filter, uses));
}

function sortFor(uses: readonly Use[], members: readonly Pointer[]): Parameter | undefined {
  if (uses.every(([value]) => /^(?:asc|desc)/i.test(textOf(value)) && isDescending(textOf(value)) !== undefined))
    return { kind: "direction" };
  return uses.some(([value]) => sortKeysOf(value, members)) ? { kind: "sort", members } : undefined;
}

export const usesOf = (input: Pointer, listings: readonly Listing[]): Use[] =>
  listings.flatMap((listing) =>
    listing.inputs.has(input) ? [[listing.inputs.get(input) as Json, listing] as const] : [],
  );

/** What an input does to a list, other than paging it. */
export function meaningOf(
  input: Pointer,
  listings: readonly Listing[],
  members: readonly Pointer[],
): Parameter | undefined {
  const uses = usesOf(input, listings);
  const isProjected = ([value, { items }]: Use): boolean =>
    items.length > 0 && items.every((item) => isSame(Object.keys(objectOr(item)).sort(), fieldsIn(value)?.sort()));
  if (uses.some(isProjected) && uses.every((use) => isProjected(use) || !fieldsIn(use[0]))) return { kind: "fields" };
  const mayOrder = SORT_NAME.test(lastName(input)) || /^dir/i.test(lastName(input));
  return (mayOrder ? sortFor(uses, members) : undefined) ?? filterFor(input, uses, members);
}

/**
 * Where an app was seen to filter by several members in one way, such as `?role=` and `?city=`, it
 * takes any member so.
 */
export function likeFilters(
  known: readonly (readonly [Pointer, Parameter])[],
  members: readonly Pointer[],
): [Pointer, Parameter][] {
  const patterns = new Map<string, { filter: Filter; around: string[]; seen: number }>();
  for (const [input, filter] of known) {
    if (filter.kind !== "filter" || filter.member === null) continue;
    const at = input.lastIndexOf(filter.member.replaceAll("/", "."));
    if (at < 0) continue;
    const around = [input.slice(0, at), input.slice(at + filter.member.length)];
    if (around[0]?.endsWith(".") || /^[.a-z]/.test(around[1] ?? "")) continue;
    const key = `${around.join("\n")} ${filter.test}`;
    // A filter language names its members itself, so one use shows how it works.
    patterns.set(key, {
      filter,
      around,
      seen: (patterns.get(key)?.seen ?? 0) + (/filter|where/i.test(around[0] ?? "") ? LEAST_LIKE : 1),
    });
  }
  const taken = new Set(known.map(([input]) => input));
  return [...patterns.values()]
    .filter(({ seen }) => seen >= LEAST_LIKE)
    .flatMap(({ filter, around }) =>
      members.map((member): [Pointer, Parameter] => [
        around.join(member.replaceAll("/", ".")),
        { ...filter, member, except: [] },
      ]),
    )
    .filter(([input]) => !taken.has(input));
}
