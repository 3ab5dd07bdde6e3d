import type { Json } from "../../json/json.ts";
import type { Conditions, ListBehaviour, ListVariant, Parameter, Pointer, SortKey } from "../model.ts";
import { type Inputs, spellInputs } from "../request.ts";
import { listOf, textOf, valueAt } from "../values.ts";
import { type Filter, isDescending, predicateOf, sorted, sortKeysOf } from "./select.ts";
import type { Row } from "./table.ts";

const OWN_CURSOR = /^offset-(\d+)$/;
const STATUS_PART = /(?<=^stat(?:e|us))\/.*/;
const WHOLE_NUMBER = /^\d{1,15}$/;

export type ListRules = Pick<ListBehaviour, "keys" | "parameters" | "pageSize" | "wrappedBy">;
export type Selection = Pick<ListVariant, "order" | "where" | "hidden">;

/** What a call asks of a list. */
export interface ListQuery {
  readonly scope: Conditions;
  readonly filters: readonly Filter[];
  readonly sort: readonly SortKey[];
  /** The only members to show. */
  readonly fields: readonly string[] | null;
  readonly offset: number;
  readonly limit: number | null;
  /** The inputs that no mechanism explains, which select a variant. */
  readonly rest: string;
}

export const ownCursor = (offset: number): string => `offset-${offset}`;

/** What a paging input stands for, where its value is one that it can take. */
function numberOf(parameter: Parameter, text: string): number | undefined {
  if (parameter.kind !== "cursor") return WHOLE_NUMBER.test(text) ? Number(text) : undefined;
  const own = OWN_CURSOR.exec(text)?.[1];
  return own === undefined ? parameter.offsets.find(([token]) => token === text)?.[1] : Number(own);
}

/** Plain names only: `*` and paths into relations mean something else in each app. */
export function fieldsIn(value: Json): string[] | null {
  const names = listOf(value).flatMap((each) => textOf(each).split(","));
  return names.every((name) => /^\w+$/.test(name)) ? names : null;
}

export function queryOf({ keys, parameters, pageSize, wrappedBy }: ListRules, inputs: Inputs): ListQuery {
  const rest = new Map<Pointer, Json>(inputs);
  const scope = keys.map(({ input, members: [member = ""] }) => [member, textOf(inputs.get(input))] as const);
  for (const { input } of keys) rest.delete(input);
  const filters: Filter[] = [];
  const numbers = new Map<Parameter["kind"], number>();
  let sort: SortKey[] = [];
  let descending: boolean | undefined;
  let fields: string[] | null = null;
  const understands = (parameter: Parameter, value: Json): boolean => {
    if (parameter.kind === "filter")
      return !parameter.except.includes(textOf(value)) && filters.push({ ...parameter, value }) > 0;
    if (parameter.kind === "sort") {
      sort = sortKeysOf(value, parameter.members) ?? [];
      return sort.length > 0;
    }
    if (parameter.kind === "fields") {
      fields = fieldsIn(value);
      return fields !== null;
    }
    if (parameter.kind === "direction") {
      descending = isDescending(textOf(value));
      return descending !== undefined && parameters.some(([input, { kind }]) => kind === "sort" && inputs.has(input));
    }
    const number = numberOf(parameter, textOf(value));
    // Apps disagree on what a limit of 0 means.
    if (number === undefined || (number === 0 && (parameter.kind === "limit" || parameter.kind === "page")))
      return false;
    numbers.set(parameter.kind, number);
    return true;
  };
  for (const [input, parameter] of parameters) {
    const value = inputs.get(input);
    if (value !== undefined && understands(parameter, value)) rest.delete(input);
  }
  if (wrappedBy !== undefined && inputs.has(wrappedBy)) rest.set("an envelope", true);
  const size = numbers.get("limit") ?? pageSize;
  const page = numbers.get("page-from-zero") ?? (numbers.get("page") ?? 1) - 1;
  if (page > 0 && size === null) rest.set("a page of unknown size", page);
  const offset = (numbers.get("cursor") ?? numbers.get("offset") ?? 0) + page * (size ?? 0);
  const end = numbers.get("end");
  return {
    scope,
    filters,
    sort: sort.map((key) => ({ ...key, descending: descending ?? key.descending })),
    fields,
    offset,
    limit: end === undefined ? size : Math.max(end - offset, 0),
    rest: spellInputs(rest),
  };
}

/** The members that the query fixes to one value. */
export const equalitiesOf = ({ scope, filters }: ListQuery): Conditions => [
  ...scope,
  ...filters.flatMap(({ member, test, value }) =>
    member !== null && test === "equals" && listOf(value).length === 1
      ? [[member, textOf(listOf(value)[0])] as const]
      : [],
  ),
];

/** An embedded status is one value, so a filter on `status/name` lifts a default on `status/is_closed`. */
export const filtersBy = ({ filters }: ListQuery, member: Pointer): boolean =>
  filters.some((filter) => filter.member?.replace(STATUS_PART, "") === member.replace(STATUS_PART, ""));

/** The rows that the query selects, before they are sorted and paged. */
export function matching(rows: readonly Row[], query: ListQuery, { where, hidden }: Selection): Row[] {
  const defaults = where.filter(([member]) => !filtersBy(query, member));
  // An entity that lacks the member is taken to have the usual value.
  const [predicates, unseen] = [query.filters.map(predicateOf), new Set(hidden)];
  return rows.filter(
    ([row, entity]) =>
      !unseen.has(row) &&
      defaults.every(([member, text]) => textOf(valueAt(entity, member) ?? text) === text) &&
      predicates.every((test) => test(entity)),
  );
}

export const ordered = (rows: readonly Row[], { sort }: ListQuery, { order }: Selection): Row[] =>
  sorted(rows, order ? [...sort, order] : sort);

export const pageOf = (rows: readonly Row[], { offset, limit }: ListQuery): Row[] =>
  rows.slice(offset, limit === null ? undefined : offset + limit);
