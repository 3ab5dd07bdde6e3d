import { isCredentialName } from "../../credentials/index.ts";
import { isJsonArray, isJsonObject, type Json, type JsonObject, member } from "../../json/json.ts";
import { canonicalJson } from "../../json/json-text.ts";
import { distinctBy } from "../../lists/lists.ts";
import { withoutCredentials } from "../../replay/without-credentials.ts";
import type { Conditions, Creation, Echo, Mould, Pointer, Reply, Update, WriteBehaviour } from "../model.ts";
import { inputsOf, type Request } from "../request.ts";
import {
  conditionsOf,
  isBlank,
  isOwn,
  isSame,
  keepMembers,
  keyOf,
  meets,
  mergeDeep,
  objectOr,
  textOf,
  valueAt,
  withValue,
} from "../values.ts";
import { evaluate, render, type Supplies } from "./evaluate.ts";
import { fieldsIn } from "./list-query.ts";
import { addressesOf, answerMissing, hasKeys, keyFacts, locate, type Outcome } from "./locate.ts";
import { type Change, nextSerial, type Row } from "./table.ts";
import { findRow, liveRows, suppliesOf, tableOf, type World } from "./world.ts";

/** One write under way. */
interface Writing {
  readonly world: World;
  readonly write: WriteBehaviour;
  readonly request: Request;
  /** The part of the request that is stored, in the shape of an entity. */
  readonly sent: JsonObject;
  readonly supplies: Supplies;
}

export function sentBy({ from, into, skipped }: Pick<Echo, "from" | "into" | "skipped">, request: Request): JsonObject {
  const sent = keepMembers(objectOr(valueAt(request, from)), (name) => !skipped.includes(name) && !isOwn(name));
  return withValue({}, into, sent);
}

function withItems(before: JsonObject, sent: JsonObject, mode: "add" | "remove"): JsonObject {
  const changed = ([name, items]: [string, Json]): [string, Json] => {
    const held = member(before, name);
    if (!isJsonArray(items) || !isJsonArray(held)) return [name, items];
    if (mode === "add") return [name, distinctBy([...held, ...items], canonicalJson)];
    const gone = new Set(items.map((each) => canonicalJson(each)));
    return [name, held.filter((each) => !gone.has(canonicalJson(each)))];
  };
  return Object.fromEntries(Object.entries(sent).map(changed));
}

export function updated(before: JsonObject, sent: JsonObject, update: Omit<Update, "effects" | "reply">): JsonObject {
  if (update.mode === "merge") return { ...before, ...sent };
  if (update.mode === "merge-deep") return mergeDeep(before, sent);
  if (update.mode !== "replace") return { ...before, ...withItems(before, sent, update.mode) };
  return { ...update.defaults, ...keepMembers(before, (name) => isOwn(name) || update.kept.includes(name)), ...sent };
}

/** What a write asks beside the part of it that is stored. */
export const optionsIn = ({ from }: Pick<Echo, "from">, request: Request): [Pointer, Json][] =>
  [...inputsOf({ ...request, path: {} })].filter(([input]) => input !== from && !input.startsWith(`${from}/`));

/** The first input whose effect the recording does not show. */
function strangeInput({ echo, options, keys }: WriteBehaviour, request: Request): string | undefined {
  const isKey = (pointer: string): boolean => keys.some(({ input }) => input === pointer);
  const payload = valueAt(request, echo.from);
  // An update mask that names just what was sent asks for nothing more.
  const isMask = (pointer: string, value: Json): boolean =>
    /mask$/i.test(pointer) && isSame(fieldsIn(value)?.sort(), Object.keys(objectOr(payload)).sort());
  for (const [pointer, value] of optionsIn(echo, request)) {
    const values = options.find(([input]) => input === pointer)?.[1];
    if (!isKey(pointer) && !(values && isMask(pointer, value)) && values !== null && !values?.includes(textOf(value)))
      return pointer;
  }
  if (request.body !== undefined && !isJsonObject(request.body)) return "body";
  if (payload !== undefined && !isJsonObject(payload)) return echo.from;
  const isStrange = ([name, value]: [string, Json]): boolean =>
    echo.refused.includes(name)
      ? !isBlank(value)
      : echo.only !== null && !echo.only.includes(name) && !echo.skipped.includes(name);
  return Object.entries(objectOr(payload)).find(isStrange)?.[0];
}

const withConditions = (entity: JsonObject, conditions: Conditions): JsonObject =>
  conditions.reduce(
    (made, [member, text]) => (meets(made, [[member, text]]) ? made : withValue(made, member, text)),
    entity,
  );

function newEntity({ world, write, request, sent, supplies }: Writing, creation: Creation): JsonObject {
  const [address = []] = addressesOf(write.keys, request);
  let item = withConditions(sent, address);
  const mould = creation.moulds.find(({ scope }) => meets(item, scope)) as Mould;
  for (const [member, source] of mould.keys) {
    if (source.kind === "serial") {
      if (valueAt(item, member) !== undefined) continue;
      const isLive = (key: Conditions): boolean => findRow(world, write.collection, key) !== undefined;
      const number = nextSerial(tableOf(world, write.collection), member, source, item, isLive);
      item = withValue(item, member, source.prefix === null ? number : `${source.prefix}${number}`);
    } else if (valueAt(sent, member) === undefined) {
      const value = evaluate(source, { ...request, item }, supplies);
      if (value !== undefined) item = withValue(item, member, value);
    }
  }
  let filled = objectOr(evaluate(mould.defaults, { ...request, item }, supplies));
  const sibling = creation.inherited.length > 0 ? findRow(world, write.collection, address)?.[1] : undefined;
  for (const member of creation.inherited) {
    const value = valueAt(sibling, member);
    if (value !== undefined) filled = withValue(filled, member, value);
  }
  // The defaults hold the path's values in the app's own types.
  const typed = address.filter((each) => meets(filled, [each]));
  return typed.reduce(
    (made, [member]) => withValue(made, member, valueAt(filled, member) as Json),
    mergeDeep(filled, item),
  );
}

function twinOf(
  { world, write }: Writing,
  members: readonly string[],
  entity: JsonObject,
  row?: number,
): Row | undefined {
  if (keyOf(entity, members) === undefined) return undefined;
  for (const twin of liveRows(world, write.collection, conditionsOf(entity, members))) if (twin[0] !== row) return twin;
  return undefined;
}

const CLASH: Outcome = {
  unknown: "An item with this key exists, and the recording does not show what the app does then.",
};

function done({ request, supplies }: Writing, reply: Reply, row: number, item: JsonObject): Outcome {
  return { answer: render(reply, { ...request, item }, supplies), changes: [[row, item]] };
}

function create(writing: Writing, creation: Creation): Outcome {
  const { world, write, request } = writing;
  const lacking = creation.required.find(({ input }) => valueAt(request, input) === undefined);
  if (lacking) return { answer: render(lacking.refusal, request) };
  const item = newEntity(writing, creation);
  const table = tableOf(world, write.collection);
  if (keyOf(item, table.collection.identity) === undefined)
    return { unknown: "The request does not give the new item's key." };
  for (const { members, refusal } of creation.unique) {
    const twin = twinOf(writing, members, item);
    if (twin && refusal) return { answer: render(refusal, request) };
    if (twin) return write.update ? change(writing, write.update, twin) : CLASH;
  }
  return done(writing, creation.reply, table.nextRow, item);
}

function change(writing: Writing, update: Update, [row, before]: Row): Outcome {
  const { world, write, request, sent, supplies } = writing;
  let item = updated(before, sent, update);
  for (const { member, value, when } of update.effects) {
    const result = meets(request, when) ? evaluate(value, { ...request, item, before }, supplies) : undefined;
    const holder = valueAt(item, member.slice(0, Math.max(member.lastIndexOf("/"), 0)));
    if (result !== undefined && isJsonObject(holder)) item = withValue(item, member, result);
  }
  const { identity } = tableOf(world, write.collection).collection;
  if (keyOf(item, identity) === undefined) return { unknown: "The request takes the item's key away." };
  for (const members of [identity, write.keys.map(({ members: [member = ""] }) => member)]) {
    const isRenamed = keyOf(item, members) !== keyOf(before, members);
    if (isRenamed && twinOf(writing, members, item, row)) return CLASH;
  }
  return done(writing, update.reply, row, item);
}

function outcomeOf(writing: Writing): Outcome {
  const { world, write, request, supplies } = writing;
  const target = write.role === "create" ? undefined : locate(world, write, request);
  if (!target) return write.create ? create(writing, write.create) : answerMissing(world, write, request);
  if (write.update) return change(writing, write.update, target);
  if (!write.remove) return CLASH;
  const facts = { ...request, ...keyFacts(write.keys, request), item: target[1] };
  return { answer: render(write.remove, facts, supplies), changes: [[target[0], null]] };
}

function answerWrite(world: World, write: WriteBehaviour, request: Request): Outcome {
  if (!hasKeys(write.keys, request)) return { unknown: "The request does not name an item." };
  const strange = strangeInput(write, request);
  if (strange !== undefined)
    return { unknown: `The recording does not show what "${strange.slice(0, 100)}" does here.` };
  const supplies = suppliesOf(world);
  const isCredential = (name: string): boolean => isCredentialName(name) && !write.echo.shownSecrets.includes(name);
  const sent = objectOr(withoutCredentials(sentBy(write.echo, request), { isCredential }));
  const outcome = outcomeOf({ world, write, request, sent, supplies });
  const [unlinked] = supplies.unlinked;
  return unlinked === undefined
    ? outcome
    : { unknown: `The request names an item of "${unlinked}" that the model does not hold.` };
}

/**
 * Works out a write's answer and its changes, and leaves the world as it is. An array of entities is
 * stored all or not at all.
 */
export function answerWrites(world: World, write: WriteBehaviour, request: Request): Outcome {
  if (!write.takesArray) return answerWrite(world, write, request);
  const { nextRow, collection } = tableOf(world, write.collection);
  const changes = new Map<string | undefined, Change>();
  let outcome: Outcome = { unknown: "The recording shows this call only with an array of items." };
  for (const body of isJsonArray(request.body) ? request.body : []) {
    outcome = answerWrite(world, write, { ...request, body });
    const [change] = "answer" in outcome ? (outcome.changes ?? []) : [];
    if (!change) return outcome;
    const [row, entity] = change;
    const key = entity ? keyOf(entity, collection.identity) : String(row);
    if (changes.has(key)) return CLASH;
    changes.set(key, [row < nextRow ? row : nextRow + changes.size, entity]);
  }
  return { ...outcome, changes: [...changes.values()] };
}
