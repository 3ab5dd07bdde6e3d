import { isJsonArray, isJsonObject, type Json, type JsonObject, member } from "../../json/json.ts";
import { sentBy } from "../answer/answer-write.ts";
import { type Creation, type Formula, type Pointer, type Serial, UNKNOWN_MEMBERS } from "../model.ts";
import {
  conditionsOf,
  distinct,
  grouped,
  isBlank,
  isOwn,
  isSame,
  isScalar,
  keepMembers,
  keyOf,
  leavesOf,
  present,
  textOf,
  valueAt,
  withValue,
} from "../values.ts";
import { type Sample, spread } from "./endpoints.ts";
import { commonest, constant, type Example, type Explainer, explain } from "./explain.ts";
import { addressShapes } from "./families.ts";
import type { History } from "./history.ts";
import type { Lore } from "./lore.ts";
import { isIdName } from "./route-words.ts";
import type { Writer } from "./writers.ts";

const MOST_EXAMPLES = 12;
const MOST_SCOPES = 50;

/** A recorded create, and the entity that it made. */
export interface Birth {
  readonly sample: Sample;
  readonly entity: JsonObject;
}

const sentIn = ({ echo }: Writer, { request }: Sample): JsonObject => sentBy({ ...echo, skipped: [] }, request);
const scopeOf = ({ keys, intent }: Writer): Pointer[] =>
  (intent === "create" ? keys : keys.slice(0, -1)).flatMap(({ members }) => members.slice(0, 1));

function serialFor({ family, deeds }: History, key: Pointer, values: readonly Json[]): Serial {
  const isOwnId = key === family.identity.at(-1) && isIdName(key, family.noun);
  const shape = isOwnId ? family.identity : (addressShapes(family).find((members) => members.at(-1) === key) ?? []);
  const given = deeds.flatMap(({ before, after }) => (!before && after?.entity ? [keyOf(after.entity, shape)] : []));
  // Under a parent that only the path names, ids may be counted for the whole app: counting on for all is right either way.
  const within = isOwnId ? [] : shape.slice(0, -1);
  const least = within.length > 0 ? 1 : Math.min(...values.map(Number));
  return {
    kind: "serial",
    within,
    least,
    text: typeof values[0] === "string",
    reused: new Set(given).size < given.length,
  };
}

function keysOf(history: History, writer: Writer, births: readonly Birth[]): Creation["keys"] {
  const { family } = history;
  const bound = writer.keys.flatMap(({ members }) => members);
  const keys = distinct(addressShapes(family).flatMap((shape) => shape.slice(-1))).filter(
    (key) => !isOwn(key) && !bound.includes(key),
  );
  return keys.flatMap((key): [Pointer, Formula | Serial][] => {
    const unsent = births.filter(
      ({ sample, entity }) => valueAt(sentIn(writer, sample), key) === undefined && isScalar(valueAt(entity, key)),
    );
    const examples = unsent.map(({ sample, entity }) => ({ facts: sample.request, value: valueAt(entity, key) }));
    const values = examples.map(({ value }) => value as Json);
    if (values.length === 0) return [];
    if (values.every((value) => /^\d{1,15}$/.test(textOf(value)))) return [[key, serialFor(history, key, values)]];
    const formula = explain(key, examples, { otherwise: () => undefined });
    return [[key, formula && formula.kind !== "constant" ? formula : { kind: "random", like: textOf(values[0]) }]];
  });
}

/** A value that varies for no known reason is the usual one, or its type's empty value: never one example's. */
function blankLike(examples: readonly Example[]): Formula | undefined {
  const inputsIn = ({ facts }: Example): number => leavesOf(facts.body).size;
  const values = examples.toSorted((a, b) => inputsIn(a) - inputsIn(b)).map(({ value }) => value);
  const usual = commonest(values, textOf);
  const [first] = usual.length > 1 ? usual : [...values.filter(isBlank), emptyOf(values[0] ?? null)];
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

const emptyOf = (value: Json): Json =>
  isJsonArray(value)
    ? []
    : isJsonObject(value)
      ? {}
      : typeof value === "string"
        ? ""
        : typeof value === "boolean"
          ? false
          : value === null
            ? null
            : 0;

/** The members of a new entity that the request does not give as they are. */
function defaultsOf(history: History, writer: Writer, births: readonly Birth[], lore: Lore): Formula {
  const { family } = history;
  const keys = distinct([...addressShapes(family).flatMap((shape) => shape.slice(-1)), ...scopeOf(writer)]);
  const examples = spread(births, MOST_EXAMPLES).map(({ sample, entity }) => {
    const item = keys.reduce<JsonObject>(
      (made, key) => (isScalar(valueAt(entity, key)) ? withValue(made, key, valueAt(entity, key) as Json) : made),
      {},
    );
    const value = keepMembers(
      entity,
      (name) => name !== UNKNOWN_MEMBERS && (!isOwn(name) || name.includes("envelope:")),
    );
    return { facts: { item, ...sample.request }, value };
  });
  const sentAt = (facts: JsonObject, at: Pointer): Json | undefined =>
    valueAt(sentBy({ ...writer.echo, skipped: [] }, facts), at);
  const nothing: Formula = { kind: "first", of: [] };
  const explainer: Explainer = {
    isFresh: lore.isFresh,
    otherwise: (some, at) => byKind(at, some, explainer) ?? blankLike(some),
    special(at, some) {
      if (at === "") return undefined;
      const unsent = some.filter(({ facts, value }) => value === undefined || !isSame(sentAt(facts, at), value));
      const link = lore.link(at, unsent);
      const rest = link
        ? unsent.filter(({ facts }) => link.kind === "link" && valueAt(facts, link.at) === undefined)
        : unsent;
      if (link)
        return {
          kind: "first",
          of: [link, explain(at, rest, explainer) ?? constant(link.kind === "link" && link.many ? [] : null)],
        };
      if (unsent.length === some.length || unsent.some(({ facts }) => sentAt(facts, at) !== undefined))
        return undefined;
      if (unsent.length > 0) return explain(at, unsent, explainer) ?? nothing;
      // It was always sent. If every entity has it, the app gives it an empty value when it is not.
      const held = family.examples.map((each) => valueAt(each, at));
      const empty = held.find((value) => value !== undefined && isBlank(value));
      return held.includes(undefined) || empty === undefined ? nothing : constant(empty);
    },
  };
  return explain("", examples, explainer) ?? constant({});
}

/** Members that are the same for all entities under one parent, and differ between parents. */
function inheritedMembers({ tracks }: History, writer: Writer, births: readonly Birth[]): Pointer[] {
  const scope = scopeOf(writer);
  const entities = present(spread(tracks, 500).map(({ versions }) => versions[0]?.entity));
  const groups = [...grouped(entities, (each) => keyOf(each, scope)).entries()].flatMap(([key, group]) =>
    key === undefined ? [] : [group],
  );
  const [birth] = births;
  if (scope.length === 0 || !birth || groups.length < 2 || !groups.some(({ length }) => length > 1)) return [];
  const isInherited = (name: string): boolean =>
    groups.every((group) =>
      group.every((each) => !isBlank(member(each, name)) && isSame(member(each, name), member(group[0], name))),
    ) && distinct(groups.map(([first]) => textOf(member(first, name)))).length === groups.length;
  return Object.keys(birth.entity).filter(
    (name) =>
      !isOwn(name) && !scope.includes(name) && !Object.hasOwn(sentIn(writer, birth.sample), name) && isInherited(name),
  );
}

/** Where each parent has members of its own, as the tables of a database do, each has its own defaults. */
function scopedDefaults(history: History, writer: Writer, births: readonly Birth[], lore: Lore): Creation["defaults"] {
  const scope = scopeOf(writer).filter(isOwn);
  const entities = present(spread(history.tracks, 500).map(({ versions }) => versions[0]?.entity));
  const namesIn = (some: readonly JsonObject[]): string[] =>
    distinct(some.flatMap(Object.keys)).filter((name) => name !== UNKNOWN_MEMBERS);
  const shapes = [...grouped(entities, (each) => keyOf(each, scope)).values()].map(namesIn);
  const common = namesIn(entities).filter((name) => shapes.every((shape) => shape.includes(name)));
  const general = defaultsOf(history, writer, births, lore);
  if (general.kind !== "object" || common.length >= namesIn(entities).length * 0.8)
    return [{ scope: [], members: general }];
  const groups = [...grouped(births, ({ entity }) => keyOf(entity, scope)).values()].slice(0, MOST_SCOPES);
  return [
    ...groups.map((group) => ({
      scope: conditionsOf(group[0]?.entity ?? {}, scope),
      members: defaultsOf(history, writer, group, lore),
    })),
    { scope: [], members: { kind: "object", members: general.members.filter(([name]) => common.includes(name)) } },
  ];
}

export function creationOf(
  history: History,
  writer: Writer,
  births: readonly Birth[],
  lore: Lore,
): Pick<Creation, "keys" | "defaults" | "inherited"> {
  return {
    keys: keysOf(history, writer, births),
    defaults: scopedDefaults(history, writer, births, lore),
    inherited: inheritedMembers(history, writer, births),
  };
}
