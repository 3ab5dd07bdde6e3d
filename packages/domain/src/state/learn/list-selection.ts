import { best, distinct } from "../../lists/lists.ts";
import {
  filtersBy,
  type ListQuery,
  type ListRules,
  matching,
  ordered,
  pageOf,
  queryOf,
  type Selection,
} from "../answer/list-query.ts";
import type { Row } from "../answer/table.ts";
import type { Conditions, Order, Pointer } from "../model.ts";
import { clockOf, isScalar, lastName, textOf, valueAt } from "../values.ts";
import { spread } from "./endpoints.ts";
import { looksGenerated } from "./explain.ts";
import type { History } from "./history.ts";
import { isInOrder } from "./list-parameters.ts";
import type { Listing } from "./listings.ts";

const MOST_STATES = 5;
const MOST_ORDERS = 10;
const STATE_NAME = /stat|stage|active|delet|archiv|trash|visib|hidden|publish|type|kind/i;

const EVERYTHING: Selection = { order: null, where: [], hidden: [] };

export function reproduces(listing: Listing, query: ListQuery, selection: Selection): boolean {
  const rows = matching(listing.candidates, query, selection);
  if (pageOf(rows, query).length !== listing.shown.length) return false;
  const shown = listing.shown.map(([row]) => row);
  const page = pageOf(ordered(rows, query, selection), query).map(([row]) => row);
  return selection.order || query.sort.length > 0
    ? page.every((row, index) => row === shown[index])
    : new Set([...page, ...shown]).size === shown.length;
}

/** Apps order by id, by age or by name far more often than by anything else. */
function likelihood(member: Pointer, rows: readonly Row[], { family }: History): number {
  const value = valueAt(rows[0]?.[1], member);
  const name = lastName(member);
  if (member === family.identity.at(-1) && /^\d+$/.test(textOf(value))) return 5;
  if (clockOf(value) !== undefined) return /creat|start/i.test(name) ? 4 : 2;
  // Random ids are in order by chance in a short list.
  if (member === family.identity.at(-1)) return looksGenerated(value) ? 0 : 3;
  return /^(?:name|title|key)$/i.test(name) ? 3 : 0;
}

/** The orders that all the lists are in, likeliest first. */
function ordersOf(lists: readonly (readonly Row[])[], members: readonly Pointer[], history: History): Order[] {
  const longest = lists.toSorted((a, b) => b.length - a.length);
  const rows = longest.flat();
  const some = spread(rows, 200);
  const byMember = members
    .filter((member) => rows.length > 0 && some.every(([, entity]) => isScalar(valueAt(entity, member))))
    .map((member) => ({
      member,
      rank: likelihood(member, rows, history),
      values: distinct(some.map(([, entity]) => valueAt(entity, member))).length,
    }))
    // A member that is mostly the same fits any order.
    .filter(({ values }) => values * 2 > new Set(some.map(([row]) => row)).size)
    .sort((a, b) => b.rank - a.rank);
  const keysOf = (some: typeof byMember): Order[] =>
    some.flatMap(({ member }) =>
      [false, true].flatMap((descending) => [
        { member, descending },
        { member, descending, caseless: true },
      ]),
    );
  // Pages of one list follow each other, so the order in which rows were first seen is a candidate too.
  const atStart = (some: readonly Row[]): number[] =>
    distinct(some.map(([row]) => row)).filter((row) => history.tracks[row]?.versions[0]?.since === -1);
  const recorded = [atStart(rows), atStart(lists.flat())].flatMap((each) =>
    [false, true].map((newFirst) => ({ rows: each, newFirst })),
  );
  const candidates = [
    ...keysOf(byMember.filter(({ rank }) => rank > 0)),
    ...(history.family.identity.length > 1
      ? [{ parts: history.family.identity.map((member) => ({ member, descending: false })) }]
      : []),
    ...recorded,
    ...keysOf(byMember.filter(({ rank }) => rank === 0)),
  ];
  return candidates.filter((order) => lists.every((list) => isInOrder(list, order))).slice(0, MOST_ORDERS);
}

/** Conditions such as `state = open` that every shown row meets, and some other row does not. */
function defaultFilters(listings: readonly Listing[], rules: ListRules, members: readonly Pointer[]): Conditions[] {
  const others = listings.flatMap(({ candidates }) => candidates.slice(0, 500));
  const filters = members.flatMap((member): Conditions[] => {
    const unfiltered = listings.filter(({ inputs }) => !filtersBy(queryOf(rules, inputs), member));
    const values = distinct(unfiltered.flatMap(({ shown }) => shown.map(([, entity]) => valueAt(entity, member))));
    const [value] = values;
    if (
      values.length !== 1 ||
      !(typeof value === "boolean" || value === null || (isScalar(value) && STATE_NAME.test(lastName(member))))
    )
      return [];
    const states = new Set(others.map(([, entity]) => textOf(valueAt(entity, member)))).size;
    return states > 1 && (states <= MOST_STATES || value === null) ? [[[member, textOf(value)]]] : [];
  });
  const isState = ([first]: Conditions): number => Number(STATE_NAME.test(lastName(first?.[0] ?? "")));
  return filters.sort((a, b) => isState(b) - isState(a));
}

/** Rows of the start state that never appear, though a list had room for them. */
function neverShown(listings: readonly Listing[], rules: ListRules, history: History): number[] {
  const shown = new Set(listings.flatMap((listing) => listing.shown.map(([row]) => row)));
  const missed = listings.flatMap((listing) => {
    const query = queryOf(rules, listing.inputs);
    const hadRoom = query.offset === 0 && listing.shown.length < (query.limit ?? Number.POSITIVE_INFINITY);
    return hadRoom ? matching(listing.candidates, query, EVERYTHING).map(([row]) => row) : [];
  });
  return distinct(missed).filter((row) => !shown.has(row) && history.tracks[row]?.versions[0]?.since === -1);
}

/** The plainest choice of rows that reproduces the most listings of one variant. */
export function selectionOf(
  listings: readonly Listing[],
  rules: ListRules,
  members: readonly Pointer[],
  history: History,
): Selection & { score: number } {
  const queries = listings.map(({ inputs }) => queryOf(rules, inputs));
  const unsorted = listings.filter((_each, index) => queries[index]?.sort.length === 0).map(({ shown }) => shown);
  const [order = null, ...otherOrders] = ordersOf(unsorted, members, history);
  const scored = (parts: Partial<Selection>): Selection & { score: number } => {
    const selection = { ...EVERYTHING, order, ...parts };
    return {
      ...selection,
      score: listings.filter((each, index) => reproduces(each, queries[index] as ListQuery, selection)).length,
    };
  };
  const plain = scored({});
  if (plain.score === listings.length) return plain;
  const filtered = defaultFilters(listings, rules, members)
    .slice(0, MOST_STATES * 2)
    .map((where) => scored({ where }));
  // Behind inputs that are not understood, a left-out row may be their doing. And new rows must be seen to get in.
  const showsNew = listings.some(({ shown }) => shown.some(([row]) => history.tracks[row]?.versions[0]?.since !== -1));
  const hiding = queries[0]?.rest === "" && showsNew ? [scored({ hidden: neverShown(listings, rules, history) })] : [];
  const found = best([plain, ...filtered, ...hiding], ({ score }) => score) ?? plain;
  // A page can be in an order that the whole list is not.
  const reordered = found.score < listings.length ? otherOrders.map((other) => scored({ ...found, order: other })) : [];
  return best([found, ...reordered], ({ score }) => score) ?? found;
}
