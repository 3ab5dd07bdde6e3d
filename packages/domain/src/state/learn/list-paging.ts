import { type ListRules, queryOf } from "../answer/list-query.ts";
import type { Paging, Parameter, Pointer } from "../model.ts";
import { lastName, leavesOf, textOf } from "../values.ts";
import { usesOf } from "./list-parameters.ts";
import type { Listing } from "./listings.ts";
import { nounOf } from "./route-words.ts";

const ROLE_NAMES: readonly (readonly [Paging, RegExp])[] = [
  ["offset", /(?:^|_)(?:offset|skip|start|start_at|start_index)$/],
  ["limit", /(?:^|_)(?:limit|size|per_?page|pagesize|max_result|max|top|take|first|count|row)$/],
  ["page", /(?:^|_)page(?:_(?:number|num|no|index))?$/],
  ["end", /(?:^|_)end$/],
];

export const isNumeric = (input: Pointer, listings: readonly Listing[]): boolean =>
  usesOf(input, listings).some(([value]) => /^\d+$/.test(textOf(value))) &&
  usesOf(input, listings).every(([value]) => /^-?\d+$/.test(textOf(value)));

/** The role that an input's name suggests. */
export const namedRole = (input: Pointer): Paging | undefined =>
  ROLE_NAMES.find(([, name]) => name.test(nounOf(lastName(input))))?.[0];

export const withParameter = (rules: ListRules, input: Pointer, parameter: Parameter | undefined): ListRules => ({
  ...rules,
  parameters: [
    ...rules.parameters.filter(([other]) => other !== input),
    ...(parameter ? [[input, parameter] as const] : []),
  ],
});

/** An input that carries back what the answer before it gave out. */
export function cursorFor(input: Pointer, listings: readonly Listing[], rules: ListRules): Parameter | undefined {
  const offsets = new Map<string, number>();
  for (const [value, listing] of usesOf(input, listings)) {
    const token = textOf(value);
    const giver = listings.findLast(
      ({ sample }) =>
        sample.position < listing.sample.position &&
        [...leavesOf(sample.answer, "", 3).values()].some((each) => each === token),
    );
    if (!giver || giver.inputs.get(input) === value) return undefined;
    const start = offsets.get(textOf(giver.inputs.get(input))) ?? queryOf(rules, giver.inputs).offset;
    offsets.set(token, start + giver.items.length);
  }
  return { kind: "cursor", offsets: [...offsets] };
}

/** Names give the roles. A default page size, and pages that count from 0, are taken where they reproduce more. */
export function withPaging(
  start: ListRules,
  listings: readonly Listing[],
  score: (rules: ListRules) => number,
): ListRules {
  let rules = start;
  let highest = score(rules);
  const attempt = (other: ListRules): void => {
    const points = highest === listings.length ? 0 : score(other);
    if (points > highest) [rules, highest] = [other, points];
  };
  const unlimited = listings.filter(({ inputs }) => queryOf(rules, inputs).limit === null);
  const longest = Math.max(0, ...unlimited.map(({ items }) => items.length));
  // A default page size is a round number, or shows itself by a second page.
  if (
    longest > 0 &&
    (longest % 5 === 0 || unlimited.some(({ inputs }) => queryOf(rules, inputs).rest.includes("unknown size")))
  )
    attempt({ ...rules, pageSize: longest });
  for (const [input, { kind }] of start.parameters)
    if (kind === "page") attempt(withParameter(rules, input, { kind: "page-from-zero" }));
  return rules;
}
