import type { JsonObject } from "../../json/json.ts";
import { grouped, remembered } from "../../lists/lists.ts";
import type { Answer } from "../../replay/call.ts";
import type { Behaviour, Binding, Collection, Conditions, Reply } from "../model.ts";
import type { Request } from "../request.ts";
import { isScalar, textOf, valueAt } from "../values.ts";
import { render } from "./evaluate.ts";
import { type Change, everHeld, type Row } from "./table.ts";
import { findRow, namesNewEntity, tableOf, type World } from "./world.ts";

/** The model's answer with the changes that it makes, or the reason why it has none. */
export type Outcome = { readonly answer: Answer; readonly changes?: readonly Change[] } | { readonly unknown: string };

/** For an app that never showed its own way to say that an item is missing. */
const NOT_FOUND: Reply = {
  status: 404,
  headers: [["content-type", { kind: "constant", value: "application/json" }]],
  body: { kind: "constant", value: { error: "not found" } },
  json: true,
};

type Address = Pick<Behaviour, "collection" | "keys">;

/** One set of conditions for each way to read the keys, such as by id and by name. */
export const addressesOf = (keys: readonly Binding[], request: Request): Conditions[] =>
  keys.reduce<Conditions[]>(
    (ways, { input, members }) =>
      ways.flatMap((way) => members.map((member): Conditions => [...way, [member, textOf(valueAt(request, input))]])),
    [[]],
  );

/** The last key is the entity's own; a not-found answer may quote it, and the one before it. */
export function keyFacts(keys: readonly Binding[], request: Request): JsonObject {
  const [own = "", parent = ""] = keys.map(({ input }) => textOf(valueAt(request, input))).reverse();
  return { key: { own, parent } };
}

export const hasKeys = (keys: readonly Binding[], request: Request): boolean =>
  keys.every(({ input }) => isScalar(valueAt(request, input)));

export function locate(world: World, { collection, keys }: Address, request: Request): Row | undefined {
  for (const conditions of addressesOf(keys, request)) {
    const row = findRow(world, collection, conditions);
    if (row) return row;
  }
  return undefined;
}

/** Whether the model holds every entity that meets the conditions. */
export function isListed(world: World, { listed, unplaced }: Collection, conditions: Conditions): boolean {
  if (conditions.some((each) => namesNewEntity(world, each))) return true;
  const isWithin = (part: Conditions): boolean =>
    part.every(([member, text]) => conditions.some((each) => each[0] === member && each[1] === text)) &&
    conditions.every(([member]) => !unplaced.includes(member) || part.some((each) => each[0] === member));
  // A part is filed under its last value, so that a look-up does not depend on how many parents were listed.
  const parts = remembered(listedParts, listed, () => grouped(listed, (part) => part.at(-1)?.[1]));
  return [undefined, ...conditions.map(([, text]) => text)].some((text) => parts.get(text)?.some(isWithin));
}

const listedParts = new WeakMap<Collection["listed"], Map<string | undefined, Conditions[]>>();
const freeAddresses = new WeakMap<Collection, Set<string>>();

const isFree = (collection: Collection, address: Conditions): boolean =>
  remembered(freeAddresses, collection, () => new Set(collection.absent)).has(JSON.stringify(address));

function isAbsent(world: World, { collection: name, keys }: Address, request: Request): boolean {
  const table = tableOf(world, name);
  return addressesOf(keys, request).some((way) => {
    const scope = way.slice(0, -1);
    // A key that names no parent is looked for in whatever was listed.
    const isSearched =
      scope.length === 0 ? table.collection.listed.length > 0 : isListed(world, table.collection, scope);
    return isSearched || everHeld(table, way) || isFree(table.collection, way);
  });
}

/** The app's not-found answer, where the model knows that there is no such entity. */
export function answerMissing(world: World, address: Address & { missing: Reply | null }, request: Request): Outcome {
  return isAbsent(world, address, request)
    ? { answer: render(address.missing ?? NOT_FOUND, keyFacts(address.keys, request)) }
    : { unknown: `The recording does not show whether "${address.collection}" has this item.` };
}
