import { CharadeError } from "../../errors/charade-error.ts";
import { isJsonArray, isJsonObject, type Json, type JsonObject, jsonType } from "../../json/json.ts";
import { stringifyJson } from "../../json/json-text.ts";
import type { Collection } from "../model.ts";
import { conditionsOf, isSame, isShallow, keyOf, valueAt } from "../values.ts";
import { firstWhere, growthOf } from "./table.ts";
import { collectionNamed, commit, liveRows, sizeOf, tableOf, type World } from "./world.ts";

/** What one episode may hold beyond the start state, counted as JSON text. */
export const GROWTH_LIMIT_BYTES = 64 * 1024 * 1024;
export const GROWTH_LIMIT_TEXT = "The episode has reached its limit of 64 MiB of changes. Reset it.";

const invalid = (message: string): CharadeError => new CharadeError("invalid_request", "invalid_entities", message);

function changesIn({ name, identity, rows }: Collection, live: ReadonlyMap<number, JsonObject>): JsonObject[] {
  const changes: JsonObject[] = [];
  for (const row of new Set([...rows.keys(), ...live.keys()])) {
    const [before, after] = [rows[row] ?? null, live.get(row) ?? null];
    if (isSame(before, after)) continue;
    const key = Object.fromEntries(identity.map((member) => [member, valueAt(after ?? before, member) ?? null]));
    changes.push({ collection: name, kind: before ? (after ? "updated" : "deleted") : "created", key, before, after });
  }
  return changes;
}

export function snapshotOf(world: World): { collections: JsonObject; changes: JsonObject[] } {
  const states = world.model.collections.map((collection) => {
    const live = new Map([...liveRows(world, collection.name, [])].sort(([a], [b]) => a - b));
    return { collection, live };
  });
  return {
    collections: Object.fromEntries(states.map(({ collection, live }) => [collection.name, [...live.values()]])),
    changes: states.flatMap(({ collection, live }) => changesIn(collection, live)),
  };
}

function validEntity({ name, identity, rows }: Collection, entity: Json, index: number): JsonObject {
  const which = `Entity ${index} of "${name}"`;
  if (!isJsonObject(entity) || !isShallow(entity))
    throw invalid(`${which} must be an object, nested at most 100 deep.`);
  if (keyOf(entity, identity) === undefined) throw invalid(`${which} needs its key: ${identity.join(", ")}.`);
  const example = rows.find((row) => row !== null);
  for (const member of identity) {
    const [given, usual] = [valueAt(entity, member) as Json, valueAt(example, member)];
    if (usual !== undefined && jsonType(given) !== jsonType(usual))
      throw invalid(`${which} needs a ${jsonType(usual)} as ${member}.`);
  }
  return entity;
}

function entitiesIn(world: World, document: JsonObject): (readonly [Collection, JsonObject])[] {
  const { collections } = document;
  if (!isJsonObject(collections)) throw invalid('Give entities as {"collections": {"<name>": [{...}]}}.');
  return Object.entries(collections).flatMap(([name, entities]) => {
    const collection = collectionNamed(world.model, name);
    if (!collection) {
      const names = world.model.collections.map((each) => each.name).join(", ") || "none";
      throw invalid(`There is no collection ${stringifyJson(name.slice(0, 100))}. The collections are: ${names}.`);
    }
    if (!isJsonArray(entities)) throw invalid(`Give the entities of "${name}" as an array.`);
    return entities.map((entity, index) => [collection, validEntity(collection, entity, index)] as const);
  });
}

/** An entity replaces the one with its key. Gives the names of the collections that it changed. */
export function addEntities(world: World, documents: readonly JsonObject[]): Set<string> {
  const entities = documents.flatMap((document) => entitiesIn(world, document));
  const growth = entities.reduce((sum, [{ name }, entity]) => sum + growthOf(tableOf(world, name), [-1, entity]), 0);
  if (sizeOf(world) + growth > GROWTH_LIMIT_BYTES)
    throw invalid("These entities would take the episode past its limit of 64 MiB. Add fewer.");
  const changed = new Set<string>();
  for (const [{ name, identity }, entity] of entities) {
    const table = tableOf(world, name);
    const [row = table.nextRow, old] = firstWhere(table, conditionsOf(entity, identity)) ?? [];
    if (isSame(old, entity)) continue;
    commit(world, name, [row, entity]);
    changed.add(name);
  }
  if (changed.size > 0) world.writes++;
  return changed;
}
