import { isJsonArray, type JsonObject } from "../../json/json.ts";
import { stringifyJson } from "../../json/json-text.ts";
import { remembered } from "../../lists/lists.ts";
import type { Answer, Call } from "../../replay/call.ts";
import { type ListBehaviour, type ListVariant, type ReadBehaviour, UNKNOWN_MEMBERS, type Variant } from "../model.ts";
import { inputsOf, type Request, spellInputs } from "../request.ts";
import { isBlank, isOwn, keepMembers, valueAt } from "../values.ts";
import { render, viewed } from "./evaluate.ts";
import { equalitiesOf, type ListQuery, matching, ordered, pageOf, queryOf } from "./list-query.ts";
import { answerMissing, hasKeys, isListed, locate, type Outcome } from "./locate.ts";
import { pageFacts } from "./page-facts.ts";
import type { Row } from "./table.ts";
import { liveRows, suppliesOf, tableOf, type World } from "./world.ts";

const notUnderstood = (inputs: string): Outcome => ({
  unknown: inputs
    ? `The recording does not show what these inputs do: ${inputs.slice(0, 200)}.`
    : "The recording does not show this call without its other inputs.",
});

/** The inputs of an item read, other than its keys. */
export function restOf({ keys }: Pick<ReadBehaviour, "keys">, request: Request): string {
  if (request.body === undefined && !request.header && isBlank(request.query)) return "";
  return spellInputs([...inputsOf(request)].filter(([pointer]) => !keys.some(({ input }) => input === pointer)));
}

const STALE_COPIES: Outcome = {
  unknown: "This answer embeds other items, and the model cannot tell what they are now.",
};

function canShow(world: World, collection: string, { extras }: Variant, entities: readonly JsonObject[]): boolean {
  const table = tableOf(world, collection);
  const isNest = (member: string): boolean => entities.some((each) => isJsonArray(valueAt(each, member)));
  if (table.own.rows.size > 0 && table.collection.nests.some(isNest)) return false;
  return extras.every((name) => world.writes === 0 && entities.every((each) => Object.hasOwn(each, name)));
}

/** Entities never change in place, so an answer holds for as long as its entity does. */
const answers = new WeakMap<Variant, WeakMap<JsonObject, Answer>>();

export function answerItem(world: World, read: ReadBehaviour, request: Request): Outcome {
  const rest = restOf(read, request);
  const variant = read.variants.find(({ inputs }) => inputs === rest);
  if (!variant || !hasKeys(read.keys, request)) return notUnderstood(rest);

  const item = locate(world, read, request)?.[1];
  if (!item) return answerMissing(world, read, request);
  if (Object.keys(item).filter((name) => !isOwn(name)).length <= 1 && UNKNOWN_MEMBERS in item)
    return { unknown: "The recording shows only the key of this item." };
  if (!canShow(world, read.collection, variant, [item])) return STALE_COPIES;
  const make = (): Answer => render(variant.reply, { ...request, item }, suppliesOf(world));
  // An answer to a body may echo it, as JSON-RPC's does.
  if (request.body !== undefined) return { answer: make() };
  const byItem = remembered(answers, variant, () => new WeakMap());
  return { answer: remembered(byItem, item, make) };
}

const lastSelections = new WeakMap<ListVariant, { world: World | null; asked: string; rows: readonly Row[] }>();

/** The last selection is kept, so that paging through a list sorts it once. Untouched episodes share theirs. */
function selected(world: World, { collection }: ListBehaviour, variant: ListVariant, query: ListQuery): readonly Row[] {
  const [owner, asked] = [
    world.writes === 0 ? null : world,
    stringifyJson([world.writes, query.scope, query.filters, query.sort]),
  ];
  const last = lastSelections.get(variant);
  if (last?.world === owner && last.asked === asked) return last.rows;
  const rows = ordered(matching([...liveRows(world, collection, query.scope)], query, variant), query, variant);
  lastSelections.set(variant, { world: owner, asked, rows });
  return rows;
}

export function answerList(world: World, list: ListBehaviour, request: Request, call: Call): Outcome {
  const inputs = inputsOf(request);
  const query = queryOf(list, inputs);
  const variant = list.variants.find((each) => each.inputs === query.rest);
  if (!variant) return notUnderstood(query.rest);

  const rows = selected(world, list, variant, query);
  const page = list.itemsAt === null ? [] : pageOf(rows, query);
  let unseen = 0;
  if (
    variant.hidden.length === 0 &&
    !isListed(world, tableOf(world, list.collection).collection, equalitiesOf(query))
  ) {
    const firstPage = list.firstPages.find((each) => each.inputs === spellInputs(inputs));
    if (!firstPage || page.length !== query.limit) {
      return { unknown: `The recording never lists this part of "${list.collection}" to its end.` };
    }
    unseen = firstPage.unseen;
  }
  const items = page.map(([, entity]) =>
    keepMembers(viewed(entity, variant.view), (name) => query.fields?.includes(name) ?? true),
  );
  if (!canShow(world, list.collection, variant, items)) return STALE_COPIES;
  const { keyAs } = list;
  const shown = keyAs === undefined ? items : page.map(([, entity]) => valueAt(entity, keyAs) ?? null);
  const facts = { ...request, page: pageFacts(call, list, query, shown, rows.length + unseen) };
  return { answer: render(variant.reply, facts, suppliesOf(world)) };
}
