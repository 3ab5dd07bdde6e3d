import { isJsonArray, isJsonObject, type Json, type JsonObject } from "../../json/json.ts";
import { distinct, grouped, present } from "../../lists/lists.ts";
import { type Formula, type Pointer, UNKNOWN_MEMBERS } from "../model.ts";
import { isBlank, isOwn, isSame, isScalar, keepMembers, leavesOf, OR, textOf, valueAt, withValue } from "../values.ts";
import { type Sample, spread } from "./endpoints.ts";
import {
  commonest,
  constant,
  type Example,
  type Explainer,
  explain,
  isFromRequest,
  isState,
  isTime,
} from "./explain.ts";
import { addressShapes, type Family } from "./families.ts";
import type { History } from "./history.ts";
import type { Lore } from "./lore.ts";
import { isIdName } from "./route-words.ts";
import { sentIn, type Writer } from "./writers.ts";
import { membersOf } from "./written.ts";

const MOST_EXAMPLES = 12;

/** A recorded create, and the entity that it made. */
export interface Birth {
  readonly sample: Sample;
  readonly entity: JsonObject;
}

export const scopeOf = ({ keys, intent }: Writer): Pointer[] =>
  (intent === "create" ? keys : keys.slice(0, -1)).flatMap(({ members }) => members.slice(0, 1));

/** Those that calls name an entity by, and any other id that it has. */
export function keyMembers(family: Family): Pointer[] {
  const keys = distinct(addressShapes(family).flatMap((shape) => shape.slice(-1)));
  const named = keys.flatMap((key) => key.split(OR));
  return [...keys, ...Object.keys(membersOf(family)).filter((name) => isIdName(name, "") && !named.includes(name))];
}

/** A value that varies for no known reason is the usual one, or its type's empty value: never one example's. */
function blankLike(examples: readonly Example[]): Formula | undefined {
  const inputsIn = ({ facts }: Example): number => leavesOf(facts.body).size;
  const values = examples.toSorted((a, b) => inputsIn(a) - inputsIn(b)).map(({ value }) => value);
  const usual = commonest(values, textOf);
  const [first] =
    usual.length > 1
      ? usual
      : [...values.filter((value) => isBlank(value) || isState(value)), emptyOf(values[0] ?? null)];
  return first === undefined ? undefined : constant(first);
}

/** A member that depends on what kind of entity was asked for. */
function byKind(at: Pointer, examples: readonly Example[], explainer: Explainer): Formula | undefined {
  const input = distinct(examples.flatMap(({ facts }) => [...leavesOf(facts.body, "body", 2).keys()])).find((each) =>
    /\/(?:type|kind)$/.test(each),
  );
  const kinds = grouped(examples, ({ facts }) => textOf(valueAt(facts, input ?? "none")));
  if (input === undefined || kinds.size < 2 || /id$|name$/i.test(at)) return undefined;
  const cases = [...kinds].flatMap(([text, some]): Formula[] => {
    const value = explain(at, some, explainer);
    return value ? [{ kind: "when", conditions: [[input, text]], value }] : [];
  });
  const values = examples.map(({ value }) => value);
  const fallback = values.includes(undefined) ? undefined : blankLike(examples);
  return { kind: "first", of: present([...cases, fallback]) };
}

function emptyOf(value: Json): Json {
  if (typeof value === "object") return value && (isJsonArray(value) ? [] : {});
  return typeof value === "string" ? "" : typeof value === "boolean" ? false : 0;
}

const sentAt = (writer: Writer, facts: JsonObject, at: Pointer): Json | undefined => valueAt(sentIn(writer, facts), at);

/** What an app that fills in members gives one that was sent in every recorded create. */
function emptyMember({ examples }: Family, at: Pointer): Formula {
  const held = examples.map((each) => valueAt(each, at));
  const usesNull = examples.some((each) => Object.values(each).includes(null));
  const seen = held.filter((value) => value !== undefined);
  return constant(seen.find(isBlank) ?? (usesNull || seen.includes(null) ? null : emptyOf(seen[0] ?? null)));
}

interface Defaulting {
  readonly writer: Writer;
  readonly lore: Lore;
  readonly explainer: Explainer;
  /** The app gives a new entity members that were not sent. */
  readonly isFixedShape: boolean;
}

/** A member's value where it is not simply what was sent. `undefined` leaves it to the general explanation. */
function memberDefault(
  { writer, lore, explainer, isFixedShape }: Defaulting,
  at: Pointer,
  examples: readonly Example[],
): Formula | undefined {
  const unsent = examples.filter(({ facts }) => sentAt(writer, facts, at) === undefined);
  const altered = examples.filter(
    ({ facts, value }) => value !== undefined && !isSame(sentAt(writer, facts, at) ?? value, value),
  );
  const link = lore.link(at, [...unsent, ...altered]);
  if (link?.kind === "link") {
    const rest = unsent.filter(({ facts }) => valueAt(facts, link.at) === undefined);
    return { kind: "first", of: [link, explain(at, rest, explainer) ?? constant(link.many ? [] : null)] };
  }
  if (unsent.length === examples.length || (altered.length > 0 && examples.every(({ value }) => isJsonObject(value))))
    return undefined;
  const translated =
    altered.length > 0
      ? explain(
          at,
          examples.filter((each) => !unsent.includes(each)),
          { otherwise: () => undefined },
        )
      : undefined;
  const isAlwaysThere =
    isFixedShape &&
    !at.includes("/") &&
    (writer.family.identity.some(isOwn) || writer.family.examples.every((each) => valueAt(each, at) !== undefined));
  const fallback =
    unsent.length > 0 ? explain(at, unsent, explainer) : isAlwaysThere ? emptyMember(writer.family, at) : undefined;
  return { kind: "first", of: present([translated && isFromRequest(translated) ? translated : undefined, fallback]) };
}

/** The members of a new entity that the request does not give as they are. */
export function defaultsOf(history: History, writer: Writer, births: readonly Birth[], lore: Lore): Formula {
  const { family } = history;
  const keys = distinct([...keyMembers(family), ...scopeOf(writer)]);
  const examples = spread(births, MOST_EXAMPLES).map(({ sample, entity }) => {
    const item = keys.reduce<JsonObject>(
      (made, key) => (isScalar(valueAt(entity, key)) ? withValue(made, key, valueAt(entity, key) as Json) : made),
      {},
    );
    const value = keepMembers(
      entity,
      (name, held) =>
        name !== UNKNOWN_MEMBERS &&
        !(history.nests.includes(name) && isJsonArray(held)) &&
        (!isOwn(name) || name.includes("envelope:")),
    );
    return { facts: { item, ...sample.request }, value };
  });
  const isFixedShape = examples.some(({ facts, value }) =>
    Object.entries(value).some(
      ([name, held]) =>
        !isOwn(name) && !keys.includes(name) && !isTime(held) && sentAt(writer, facts, name) === undefined,
    ),
  );
  const explainer: Explainer = {
    isFresh: lore.isFresh,
    madeAt: births[0]?.sample.exchange.started_at ?? undefined,
    otherwise: (some, at) => byKind(at, some, explainer) ?? blankLike(some),
    special: (at, some) => (at === "" ? undefined : memberDefault({ writer, lore, explainer, isFixedShape }, at, some)),
  };
  return explain("", examples, explainer) ?? constant({});
}
