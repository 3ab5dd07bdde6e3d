import { isJsonArray, isJsonObject, type Json, type JsonObject, member } from "../../json/json.ts";
import { best, distinct } from "../../lists/lists.ts";
import { type Binding, OWN_PREFIX, type Pointer } from "../model.ts";
import { inputsOf } from "../request.ts";
import {
  below,
  isBlank,
  isScalar,
  itemsOf,
  lastName,
  leavesOf,
  namesOf,
  objectOr,
  textOf,
  valueAt,
  withValue,
} from "../values.ts";
import { type Endpoint, type Sample, spread } from "./endpoints.ts";
import { isIdName, nounOf, sharesWord } from "./route-words.ts";

const WRAPPER = /^(?:data|result|item|record|entity|entry|value|row|hit|content|object|payload|response|doc)$/;
const NAME_LIKE = /name|slug|key|login|path|title|number|code|version|email/i;
const MOST_SAMPLES = 50;
const DEEPEST_KEY = 5;

/** A read that shows entities: one of them at `at`, or an array of them. */
export interface Source {
  readonly endpoint: Endpoint;
  readonly kind: "item" | "list";
  readonly at: Pointer;
  /** An item's own keys. Those of its parents are bound later, for the whole collection. */
  readonly keys: readonly Binding[];
  /** For a list of bare keys: the member that each is. */
  readonly keyAs?: Pointer;
}

const isNamedFor = (name: string, { stem }: Endpoint): boolean =>
  WRAPPER.test(nounOf(name)) || sharesWord(name, stem.at(-1) ?? "");

/** Parts of the envelope, such as `meta`, belong to the entity as much as its members do. */
export function entityIn(answer: Json | undefined, at: Pointer): JsonObject | undefined {
  const entity = valueAt(answer, at);
  if (!isJsonObject(entity)) return undefined;
  if (at === "") return entity;
  const beside = Object.entries(objectOr(answer)).filter(
    ([name, value]) => name !== namesOf(at)[0] && typeof value === "object" && !isBlank(value),
  );
  return { ...entity, ...Object.fromEntries(beside.map(([name, value]) => [`${OWN_PREFIX}envelope:${name}`, value])) };
}

/** Some apps answer for a missing item with a success that lacks its key. */
export function entitiesOf({ kind, at, keys, keyAs }: Source, { answer, request, ok }: Sample): JsonObject[] {
  if (!ok) return [];
  if (keyAs !== undefined) return itemsOf(answer, at).map((key) => withValue({}, keyAs, key));
  if (kind === "list") return itemsOf(answer, at).filter(isJsonObject);
  const entity = entityIn(answer, at);
  const holdsKey = ({ input, members }: Binding): boolean =>
    members.some(
      (member) => member.startsWith(OWN_PREFIX) || textOf(valueAt(entity, member)) === textOf(valueAt(request, input)),
    );
  return entity && keys.every(holdsKey) ? [entity] : [];
}

function listPointer(endpoint: Endpoint, samples: readonly Sample[]): Pointer | undefined {
  const arrays = new Map<Pointer, boolean>();
  for (const { answer } of samples) {
    if (Object.keys(objectOr(answer)).some((name) => isIdName(name, "")) && !("jsonrpc" in objectOr(answer)))
      return undefined;
    for (const [pointer, value] of leavesOf(answer, "", 3)) {
      if (isJsonArray(value) && value.every(isJsonObject)) arrays.set(pointer, arrays.get(pointer) || value.length > 0);
    }
  }
  const named = [...arrays.keys()].filter((pointer) => isNamedFor(lastName(pointer), endpoint));
  if (arrays.has("")) return named[0] ?? "";
  const filled = [...arrays.keys()].filter((pointer) => arrays.get(pointer));
  return named.find((pointer) => arrays.get(pointer)) ?? named[0] ?? (filled.length === 1 ? filled[0] : undefined);
}

/** The members that hold an input's value: one, or several where the app takes an id or a name alike. */
function membersHolding(
  pairs: readonly (readonly [string, Json | undefined])[],
  hint: string,
  noun: string,
): Pointer[] {
  let left = pairs.map(([text, holder]) =>
    [...leavesOf(holder, "", DEEPEST_KEY)].flatMap(([pointer, value]) =>
      isScalar(value) && String(value) === text ? [pointer] : [],
    ),
  );
  const members: Pointer[] = [];
  const merit = (pointer: Pointer): number =>
    left.filter((found) => found.includes(pointer)).length * 100 -
    namesOf(pointer).length * 10 +
    (nounOf(lastName(pointer)) === nounOf(hint) ? 4 : 0) +
    (isIdName(pointer, noun) ? 2 : Number(NAME_LIKE.test(lastName(pointer))));
  for (
    let member = best(distinct(left.flat()), merit);
    member !== undefined && members.length < 3;
    member = best(distinct(left.flat()), merit)
  ) {
    const found = member;
    members.push(found);
    left = left.filter((each) => !each.includes(found));
  }
  return left.length * 2 > pairs.length ? [] : members;
}

function heldInputs(endpoint: Endpoint, samples: readonly Sample[], isList: boolean): Binding[] {
  const noun = endpoint.stem.at(-1) ?? "";
  const holding = (input: Pointer): Pointer[] =>
    membersHolding(
      samples.map(({ request, answer }) => [textOf(valueAt(request, input)), answer]),
      lastName(input),
      noun,
    );
  const slot = endpoint.endsInSlot ? endpoint.slots.at(-1) : undefined;
  if (slot) return [{ input: slot.input, members: holding(slot.input) }].filter(({ members }) => members.length > 0);
  return [...inputsOf(samples[0]?.request ?? {}).keys()]
    .filter((input) => !input.startsWith("path/") && samples.every(({ request }) => isScalar(valueAt(request, input))))
    .map((input) => ({ input, members: holding(input).slice(0, 1) }))
    .filter(({ input, members: [member] }) => {
      if (member === undefined || !(sharesWord(lastName(input), lastName(member)) || sharesWord(lastName(input), noun)))
        return false;
      return (
        isIdName(member, noun) ||
        (!isList && /id$/i.test(member)) ||
        (NAME_LIKE.test(lastName(member)) && (!isList || member.includes("/")))
      );
    });
}

/** Steps into the answer, towards `member`, for as long as it only wraps the entity. */
function envelopePointer(endpoint: Endpoint, answer: Json | undefined, member: Pointer): Pointer {
  let at = "";
  for (const name of namesOf(member).slice(0, -1)) {
    const values = Object.values(objectOr(valueAt(answer, at)));
    const isOnlyContent =
      values.length <= 4 && values.filter((value) => typeof value === "object" && value !== null).length === 1;
    if (!isOnlyContent && !isNamedFor(name, endpoint)) break;
    at = below(at, name);
  }
  return at;
}

function keyedItem(endpoint: Endpoint, answer: Json | undefined, held: readonly Binding[]): Source {
  const at = envelopePointer(endpoint, answer, held.at(-1)?.members[0] ?? "");
  const inside = (members: readonly Pointer[]): Pointer[] =>
    at === ""
      ? [...members]
      : members.filter((member) => member.startsWith(`${at}/`)).map((member) => member.slice(at.length + 1));
  const keys = held
    .map(({ input, members }) => ({ input, members: inside(members) }))
    .filter(({ members }) => members.length > 0);
  return { endpoint, kind: "item", at, keys };
}

/** A document that is read and written at one address, and does not hold that address. */
function documentAt(endpoint: Endpoint, answer: Json | undefined, writes: readonly Endpoint[]): Source | undefined {
  const [wrapper] = Object.keys(objectOr(answer)).filter(
    (name) => WRAPPER.test(name) && isJsonObject(valueAt(answer, name)),
  );
  const isSentTo =
    (at: Pointer) =>
    ({ successes: [first] }: Endpoint): boolean =>
      Object.entries(objectOr(first?.request.body)).some(([name, sent]) => {
        const shown = member(valueAt(answer, at), name);
        return shown !== undefined && !(isJsonObject(sent) && isJsonArray(shown));
      });
  const isWrapped =
    wrapper !== undefined && (Object.keys(objectOr(answer)).length === 1 || writes.some(isSentTo(wrapper)));
  const write = writes.find(isSentTo(wrapper ?? "")) ?? writes.find(isSentTo(""));
  if (!write) return undefined;
  const isAlwaysSent = (input: Pointer): boolean =>
    [...endpoint.successes, ...write.successes].every(({ request }) => isScalar(valueAt(request, input)));
  const inputs = [...leavesOf(write.successes[0]?.request.query, "query").keys()].filter(isAlwaysSent);
  const keys = inputs.map((input) => ({ input, members: [OWN_PREFIX + nounOf(lastName(input))] }));
  return { endpoint, kind: "item", at: isWrapped ? wrapper : "", keys };
}

/** `writes` are those on the same path. */
export function sourceOf(endpoint: Endpoint, writes: readonly Endpoint[]): Source | undefined {
  const samples = spread(
    endpoint.successes.filter(({ answer }) => typeof answer === "object" && answer !== null),
    MOST_SAMPLES,
  );
  const answer = samples[0]?.answer;
  if (answer === undefined || endpoint.verb === "count") return undefined;
  const at = listPointer(endpoint, samples);
  const held =
    at !== undefined && samples.some((each) => isJsonArray(each.answer))
      ? []
      : heldInputs(endpoint, samples, at !== undefined);
  if (held.length > 0) return keyedItem(endpoint, answer, held);
  const isCollectionRoute = at !== undefined && !endpoint.endsInSlot && writes.every(({ method }) => method === "POST");
  return (
    (isCollectionRoute ? undefined : documentAt(endpoint, answer, writes)) ??
    (at === undefined ? undefined : { endpoint, kind: "list", at, keys: [] })
  );
}

/** A read that answers with the keys that an item read on the route below it takes. */
export function keyListOf(endpoint: Endpoint, sources: readonly Source[]): Source | undefined {
  const item = sources.find(
    ({ kind, endpoint: read }) =>
      kind === "item" &&
      read.endsInSlot &&
      read.slots.length === endpoint.slots.length + 1 &&
      read.stem.join() === endpoint.stem.join(),
  );
  const keyAs = item?.keys.at(-1)?.members[0] ?? item?.endpoint.slots.at(-1)?.ownMember;
  const holdsKeys = (value: Json): boolean => isJsonArray(value) && value.length > 0 && value.every(isScalar);
  const [at] = spread(endpoint.successes, MOST_SAMPLES).flatMap(({ answer }) =>
    [...leavesOf(answer, "", 3)].flatMap(([pointer, value]) => (holdsKeys(value) ? [pointer] : [])),
  );
  if (keyAs === undefined || at === undefined) return undefined;
  // An answer with a key of its own, as that of `/user` beside `/users/{name}`, is one entity.
  const isEntity = endpoint.successes.every(({ answer }) => isScalar(valueAt(answer, keyAs)));
  return isEntity ? undefined : { endpoint, kind: "list", at, keys: [], keyAs };
}
