import type { Json } from "../../json/json.ts";
import { distinct, grouped } from "../../lists/lists.ts";
import { equalitiesOf, type ListQuery, type ListRules, matching, pageOf, queryOf } from "../answer/list-query.ts";
import { pageFacts } from "../answer/page-facts.ts";
import type { Conditions, ListBehaviour, ListVariant, Pointer } from "../model.ts";
import { inputsOf, spellInputs } from "../request.ts";
import { itemsOf, lastName, leavesOf, meets, textOf } from "../values.ts";
import type { Endpoint, Sample } from "./endpoints.ts";
import type { History } from "./history.ts";
import { pageExplainer, TOTAL_NAME } from "./list-envelope.ts";
import { cursorFor, isNumeric, namedRole, withPaging, withParameter } from "./list-paging.ts";
import { likeFilters, meaningOf, membersIn } from "./list-parameters.ts";
import { selectionOf } from "./list-selection.ts";
import { type Listing, listingsOf } from "./listings.ts";
import { extrasIn, replyOf, viewOf } from "./replies.ts";
import type { Source } from "./sources.ts";

const MOST_INPUTS = 30;

/** The total that an answer states, in its body or a header. */
function statedTotal({ answer, exchange }: Sample): number | undefined {
  const stated: [Pointer, Json][] = [...leavesOf(answer, "", 3), ...Object.entries(exchange.response_headers)];
  const totals = stated.filter(
    ([name, value]) => TOTAL_NAME.test(lastName(name)) && !Array.isArray(value) && /^\d+$/.test(textOf(value)),
  );
  return totals.length === 0 ? undefined : Math.max(...totals.map(([, value]) => Number(value)));
}

const byVariant = (listings: readonly Listing[], rules: ListRules): Map<string, Listing[]> =>
  grouped(listings, ({ inputs }) => queryOf(rules, inputs).rest);

/** Whether the answers with the input, and those without, each have a part that the others never have. */
function bringsEnvelope(input: Pointer, listings: readonly Listing[]): boolean {
  const partsIn = (isSent: boolean): string[][] =>
    listings
      .filter(({ inputs }) => inputs.has(input) === isSent)
      .map(({ sample }) => [...leavesOf(sample.answer, "", 1).keys()]);
  const hasOwn = (ours: string[][], theirs: string[][]): boolean =>
    (ours[0] ?? []).some((part) => ours.every((each) => each.includes(part)) && !theirs.flat().includes(part));
  return hasOwn(partsIn(true), partsIn(false)) && hasOwn(partsIn(false), partsIn(true));
}

function rulesOf(
  source: Source,
  listings: readonly Listing[],
  members: readonly Pointer[],
  history: History,
): ListRules {
  const all = distinct(listings.flatMap(({ inputs }) => [...inputs.keys()]));
  const inputs = all.filter((input) => !source.keys.some((key) => key.input === input)).slice(0, MOST_INPUTS);
  const wrappedBy = inputs.find((input) => namedRole(input) && bringsEnvelope(input, listings));
  let rules: ListRules = { keys: source.keys, parameters: [], pageSize: null, wrappedBy };
  for (const input of inputs) {
    const role = isNumeric(input, listings) ? namedRole(input) : undefined;
    const cursor = /token|cursor|after|continu|marker|next/i.test(lastName(input))
      ? cursorFor(input, listings, rules)
      : undefined;
    const meaning = role ? { kind: role } : (cursor ?? meaningOf(input, listings, members));
    rules = withParameter(rules, input, meaning);
  }
  const score = (each: ListRules): number =>
    [...byVariant(listings, each)].reduce(
      (sum, [rest, some]) =>
        sum + (rest.includes("unknown size") ? 0 : selectionOf(some, each, members, history).score),
      0,
    );
  rules = withPaging(rules, listings, score);
  return { ...rules, parameters: [...rules.parameters, ...likeFilters(rules.parameters, members)] };
}

/** Whether the answer says that more follows. */
const pointsOnward = ({ answer, exchange }: Sample): boolean =>
  /rel="?next/.test(exchange.response_headers.link ?? "") ||
  [...leavesOf(answer, "", 3)].some(
    ([name, value]) => /next|has_?more/i.test(name) && Boolean(value) && !Array.isArray(value),
  );

/** How many entities the query selects that the recording never showed; `undefined` where it cannot be told. */
function unseenIn(listing: Listing, query: ListQuery, known: number): number | undefined {
  const total = statedTotal(listing.sample);
  const isFull = listing.items.length >= (query.limit ?? Number.POSITIVE_INFINITY);
  if (total !== undefined && (total > listing.items.length || !isFull)) return Math.max(total - known, 0);
  return !isFull && !pointsOnward(listing.sample) && known >= query.offset ? 0 : undefined;
}

/** Learns a list, and the parts of its collection that it showed to their end. */
export function learnList(history: History, source: Source): { list: ListBehaviour; listed: Conditions[] } {
  const { family } = history;
  const listings = listingsOf(history, source);
  const members = source.keyAs === undefined ? membersIn(family.examples) : [source.keyAs];
  const rules = rulesOf(source, listings, members, history);
  const variants: ListVariant[] = [];
  const firstPages = new Map<string, number>();
  const listed: Conditions[] = [];
  const explainer = pageExplainer(source.at, family.identity.at(-1) ?? "");
  const groups = byVariant(listings, rules);
  const itemsIn = (some: readonly Listing[]): Json[] => some.flatMap(({ items }) => items.slice(0, 20));
  for (const [inputs, some] of groups) {
    const { score: _score, ...selection } = selectionOf(some, rules, members, history);
    const examples = some.map((listing) => {
      const { sample, items } = listing;
      const query = queryOf(rules, listing.inputs);
      const rows = matching(listing.candidates, query, selection);
      const unseen = unseenIn(listing, query, rows.length);
      const isWhole =
        query.filters.length + query.scope.length === equalitiesOf(query).length &&
        pageOf(rows, query).length === items.length;
      if (unseen === 0 && isWhole && selection.hidden.length === 0) listed.push(equalitiesOf(query));
      if (unseen !== 0 && query.offset === 0) firstPages.set(spellInputs(listing.inputs), unseen ?? 1);
      const total = rows.length + (unseen ?? Number(pointsOnward(sample)));
      return { sample, facts: { ...sample.request, page: pageFacts(sample.call, rules, query, items, total) } };
    });
    const whole = some.filter((each) => queryOf(rules, each.inputs).fields === null);
    const view = viewOf(
      whole.flatMap(({ items, shown }) => shown.map(([, entity], index) => [items[index], entity] as const)),
    );
    const reply = replyOf(examples, explainer);
    const extras = extrasIn(itemsIn(some), itemsIn(groups.get("") ?? some));
    if (reply) variants.push({ inputs, reply, view, extras, ...selection });
  }
  // Only some listings are studied, but each whole one tells of its own parent.
  for (const sample of source.keys.length > 0 ? source.endpoint.successes : []) {
    const query = queryOf(rules, inputsOf(sample.request));
    const length = itemsOf(sample.answer, source.at).length;
    const isAll =
      query.offset === 0 &&
      length < (query.limit ?? Number.POSITIVE_INFINITY) &&
      (statedTotal(sample) ?? 0) <= length &&
      !pointsOnward(sample);
    if (
      isAll &&
      history.shown.get(sample)?.filter(({ latest }) => meets(latest, query.scope)).length === length &&
      query.rest === "" &&
      variants.some((each) => each.inputs === "" && each.hidden.length === 0) &&
      query.filters.length === 0
    )
      listed.push(query.scope);
  }
  const pages = [...firstPages].map(([inputs, unseen]) => ({ inputs, unseen }));
  const shape = { collection: family.name, itemsAt: source.at, keyAs: source.keyAs };
  return { list: { role: "list", ...shape, ...rules, variants, firstPages: pages }, listed };
}

/** A count takes the inputs of the list beside it. The check finds out whether it really does. */
export function learnCount(endpoint: Endpoint, list: ListBehaviour): ListBehaviour | undefined {
  const plain = list.variants.find(({ inputs }) => inputs === "");
  const examples = endpoint.successes.flatMap((sample) => {
    const total = typeof sample.answer === "number" ? sample.answer : statedTotal(sample);
    return total === undefined ? [] : [{ sample, facts: { page: { total } } }];
  });
  const reply = replyOf(examples, pageExplainer(null, ""));
  if (!plain || !reply || list.keys.length !== endpoint.slots.length) return undefined;
  const keys = list.keys.map(({ members }, index) => ({ input: endpoint.slots[index]?.input ?? "", members }));
  return { ...list, keys, itemsAt: null, variants: [{ ...plain, reply }], firstPages: [] };
}
