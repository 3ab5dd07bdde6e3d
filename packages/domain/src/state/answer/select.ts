import { compareText, isJsonArray, isJsonObject, type Json, type JsonObject } from "../../json/json.ts";
import { remembered } from "../../lists/lists.ts";
import { snakeCase } from "../../routes/words.ts";
import type { Comparison, Order, Pointer, SortKey } from "../model.ts";
import { isOwn, isScalar, listOf, textOf, valueAt } from "../values.ts";
import type { Row } from "./table.ts";

export interface Filter {
  readonly member: Pointer | null;
  readonly test: Comparison;
  readonly value: Json;
}

const DIRECTION = /(?:^|[\s_:.])(asc|desc)(?:ending)?$/i;

/** Numbers, and texts that spell them, order by value. Nothing comes before anything. */
function compareValues(a: Json | undefined, b: Json | undefined, caseless = false): number {
  if (!isScalar(a) || !isScalar(b)) return Number(isScalar(a)) - Number(isScalar(b));
  const difference = a === "" || b === "" ? Number.NaN : Number(a) - Number(b);
  if (!Number.isNaN(difference)) return difference;
  return caseless ? compareText(String(a).toLowerCase(), String(b).toLowerCase()) : compareText(String(a), String(b));
}

/** A list of tags matches by any tag, and an embedded entity by any of its members. */
function textsIn(value: Json | undefined, depth = 2): string[] {
  if (typeof value !== "object" || value === null) return value === undefined ? [] : [String(value)];
  if (depth === 0) return [];
  const inner = isJsonObject(value)
    ? Object.entries(value).flatMap(([name, each]) => (isOwn(name) ? [] : [each]))
    : value;
  return inner.flatMap((each) => textsIn(each, depth - 1));
}

export function predicateOf({ member, test, value }: Filter): (entity: JsonObject) => boolean {
  const wanted = listOf(value).map(textOf);
  const anyOf = new Set([...wanted, ...wanted.flatMap((text) => text.split(","))]);
  const needles = wanted.map((text) => text.replace(/^[%*]|[%*]$/g, "").toLowerCase());
  const tests: Record<Comparison, (held: Json | undefined) => boolean> = {
    equals: (held) => textsIn(held).some((text) => anyOf.has(text)),
    all: (held) => isJsonArray(held) && wanted.every((text) => textsIn(held).includes(text)),
    differs: (held) => !tests.equals(held),
    contains: (held) => textsIn(held).some((text) => needles.some((needle) => text.toLowerCase().includes(needle))),
    "at-least": (held) => isScalar(held) && compareValues(held, value) >= 0,
    "at-most": (held) => isScalar(held) && compareValues(held, value) <= 0,
    above: (held) => isScalar(held) && compareValues(held, value) > 0,
    below: (held) => isScalar(held) && compareValues(held, value) < 0,
  };
  return (entity) => tests[test](valueAt(entity, member ?? ""));
}

/** `asc` or `desc`, alone or at the end of a sort key. */
export const isDescending = (text: string): boolean | undefined => {
  const direction = DIRECTION.exec(text)?.[1];
  return direction === undefined ? undefined : direction.toLowerCase() === "desc";
};

/** Reads `-views`, `views DESC`, `VIEWS_DESC` or `views:desc`, and lists of them. */
export function sortKeysOf(value: Json, members: readonly Pointer[]): SortKey[] | undefined {
  const keys: SortKey[] = [];
  for (const text of listOf(value).flatMap((each) => textOf(each).split(","))) {
    const name = snakeCase(text.replace(DIRECTION, ""));
    const named = (spell: (pointer: Pointer) => string, wanted: string): Pointer | undefined =>
      members.find((pointer) => snakeCase(spell(pointer)) === wanted);
    const unqualified = snakeCase(text.replace(DIRECTION, "").split(".").at(-1) ?? "");
    const member =
      named((pointer) => pointer, name) ??
      named((pointer) => pointer.slice(pointer.lastIndexOf("/") + 1), unqualified) ??
      named((pointer) => pointer, `${name}_at`) ??
      // An embedded value, such as a priority, sorts by its first member.
      named((pointer) => pointer.split("/")[0] ?? "", name);
    if (member === undefined) return undefined;
    keys.push({ member, descending: isDescending(text) ?? text.trim().startsWith("-") });
  }
  return keys;
}

const ranksByOrder = new WeakMap<Order, Map<number, number>>();

export function comparatorOf(order: Order): (a: Row, b: Row) => number {
  if ("member" in order) {
    const { member, caseless, descending } = order;
    return ([, a], [, b]) => compareValues(valueAt(a, member), valueAt(b, member), caseless) * (descending ? -1 : 1);
  }
  if ("parts" in order) return chained(order.parts);
  const ranks = remembered(ranksByOrder, order, () => new Map(order.rows.map((row, rank) => [row, rank])));
  const rankOf = (row: number): number => ranks.get(row) ?? (order.newFirst ? -1 - row : ranks.size + row);
  return ([a], [b]) => rankOf(a) - rankOf(b);
}

function chained(orders: readonly Order[]): (a: Row, b: Row) => number {
  const comparators = orders.map(comparatorOf);
  return (a, b) => comparators.reduce((found, compare) => found || compare(a, b), 0);
}

export function sorted(rows: readonly Row[], orders: readonly Order[]): Row[] {
  const compare = chained(orders);
  return rows.toSorted((a, b) => compare(a, b) || a[0] - b[0]);
}
