import { type Json, type JsonObject, member } from "../../json/json.ts";
import { distinct, grouped, present } from "../../lists/lists.ts";
import { type Formula, type Mould, type Pointer, type Serial, UNKNOWN_MEMBERS } from "../model.ts";
import { conditionsOf, isBlank, isOwn, isSame, isScalar, keyOf, serialParts, textOf, valueAt } from "../values.ts";
import { type Birth, defaultsOf, keyMembers, scopeOf } from "./defaults.ts";
import { spread } from "./endpoints.ts";
import { explain } from "./explain.ts";
import { addressShapes } from "./families.ts";
import type { History } from "./history.ts";
import type { Lore } from "./lore.ts";
import { isIdName } from "./route-words.ts";
import { currentOf } from "./track.ts";
import { sentIn, type Writer } from "./writers.ts";

const MOST_SCOPES = 50;

function serialFor({ family, deeds, tracks }: History, key: Pointer, values: readonly Json[]): Serial {
  const isOwnId = isIdName(key, family.noun);
  const shape = isOwnId
    ? [...family.identity.slice(0, -1), key]
    : (addressShapes(family).find((members) => members.at(-1) === key) ?? []);
  const given = deeds.flatMap(({ before, after }) => (!before && after?.entity ? [keyOf(after.entity, shape)] : []));
  // An id is counted for the whole collection, unless two parents each have an entity with the same one.
  const ids = tracks
    .filter((track) => track.versions[0]?.since === -1 || currentOf(track).exists)
    .map(({ latest }) => [keyOf(latest, [key]), keyOf(latest, shape)]);
  const isShared = new Set(ids.map(([id]) => id)).size < new Set(ids.map(([, scoped]) => scoped)).size;
  const within = isOwnId && !isShared ? [] : shape.slice(0, -1);
  const least = within.length > 0 ? 1 : Math.min(...values.map((value) => serialParts(value)?.[1] ?? 1));
  return {
    kind: "serial",
    within,
    least,
    prefix: typeof values[0] === "string" ? (serialParts(values[0])?.[0] ?? "") : null,
    reused: new Set(given).size < given.length,
  };
}

function keysOf(history: History, writer: Writer, births: readonly Birth[]): Mould["keys"] {
  const { family } = history;
  const bound = writer.keys.flatMap(({ members }) => members);
  const keys = keyMembers(family).filter((key) => !isOwn(key) && !bound.includes(key));
  return keys.flatMap((key): [Pointer, Formula | Serial][] => {
    const unsent = births.filter(
      ({ sample, entity }) =>
        valueAt(sentIn(writer, sample.request), key) === undefined && isScalar(valueAt(entity, key)),
    );
    const examples = unsent.map(({ sample, entity }) => ({ facts: sample.request, value: valueAt(entity, key) }));
    const values = examples.map(({ value }) => value as Json);
    if (values.length === 0) return [];
    const [prefix, ...others] = distinct(values.map((value) => serialParts(value)?.[0]));
    const formula = explain(key, examples, { otherwise: () => undefined });
    const isCounted = prefix === "" || (prefix !== undefined && values.length > 1 && !formula);
    if (isCounted && others.length === 0) return [[key, serialFor(history, key, values)]];
    return [
      [
        key,
        formula && (formula.kind !== "constant" || values.length > 1)
          ? formula
          : { kind: "random", like: textOf(values[0]) },
      ],
    ];
  });
}

/** Members that are the same for all entities under one parent, and differ between parents. */
export function inheritedMembers({ tracks }: History, writer: Writer, births: readonly Birth[]): Pointer[] {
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
      !isOwn(name) &&
      !scope.includes(name) &&
      !Object.hasOwn(sentIn(writer, birth.sample.request), name) &&
      isInherited(name),
  );
}

/** Where each parent has members of its own, as the tables of a database do, each has its own keys and defaults. */
export function mouldsOf(history: History, writer: Writer, births: readonly Birth[], lore: Lore): Mould[] {
  const scope = scopeOf(writer).filter(isOwn);
  const entities = present(spread(history.tracks, 500).map(({ versions }) => versions[0]?.entity));
  const namesIn = (some: readonly JsonObject[]): string[] =>
    distinct(some.flatMap(Object.keys)).filter((name) => name !== UNKNOWN_MEMBERS);
  const shapes = [...grouped(entities, (each) => keyOf(each, scope)).values()].map(namesIn);
  const common = namesIn(entities).filter((name) => shapes.every((shape) => shape.includes(name)));
  const mouldOf = (some: readonly Birth[], members: readonly Pointer[]): Mould => ({
    scope: conditionsOf(some[0]?.entity ?? {}, members),
    keys: keysOf(history, writer, some),
    defaults: defaultsOf(history, writer, some, lore),
  });
  const general = mouldOf(births, []);
  if (general.defaults.kind !== "object" || common.length >= namesIn(entities).length * 0.8) return [general];
  const groups = [...grouped(births, ({ entity }) => keyOf(entity, scope)).values()].slice(0, MOST_SCOPES);
  const members = general.defaults.members.filter(([name]) => common.includes(name));
  return [...groups.map((group) => mouldOf(group, scope)), { ...general, defaults: { kind: "object", members } }];
}
