import type { JsonObject } from "../../json/json.ts";
import { remembered } from "../../lists/lists.ts";
import { singular, snakeCase } from "../../routes/words.ts";
import type { Collection, Conditions, StateModel } from "../model.ts";
import { textOf, valueAt } from "../values.ts";
import type { Supplies } from "./evaluate.ts";
import { mintClock, mintText } from "./mint.ts";
import {
  applyChange,
  type Change,
  entityAt,
  everHeld,
  firstWhere,
  openTable,
  type Row,
  rowsWhere,
  type Table,
} from "./table.ts";

const TICK_MS = 1000;
const SECOND_KEY = /^(?:id|uid|name|number|slug)$/;

/** The entities of one episode. It starts empty: a table is opened on first use, and holds only changes. */
export interface World {
  readonly model: StateModel;
  readonly tables: Map<string, Table>;
  /**
   * For each key of an entity made since the start, what it is the key of. Nothing older can belong to
   * such an entity.
   */
  readonly newKeys: Map<string, Set<string>>;
  writes: number;
}

const catalogues = new WeakMap<StateModel, Map<string, Collection>>();

export const openWorld = (model: StateModel): World => ({ model, tables: new Map(), newKeys: new Map(), writes: 0 });

export const collectionNamed = (model: StateModel, name: string): Collection | undefined =>
  remembered(catalogues, model, () => new Map(model.collections.map((each) => [each.name, each]))).get(name);

export const tableOf = (world: World, name: string): Table =>
  remembered(world.tables, name, () => openTable(collectionNamed(world.model, name) as Collection));

/** Looked up on each read, so that deleting a parent costs the same however many children it has. */
function isOrphan(world: World, { owners }: Collection, entity: JsonObject): boolean {
  return owners.some(({ member, collection, key }) => {
    const table = world.tables.get(collection);
    const owner: Conditions = [[key, textOf(valueAt(entity, member))]];
    return table !== undefined && table.own.rows.size > 0 && !firstWhere(table, owner) && everHeld(table, owner);
  });
}

export function* liveRows(world: World, name: string, conditions: Conditions): Generator<Row> {
  const table = tableOf(world, name);
  for (const row of rowsWhere(table, conditions)) if (!isOrphan(world, table.collection, row[1])) yield row;
}

export const findRow = (world: World, name: string, conditions: Conditions): Row | undefined =>
  liveRows(world, name, conditions).next().value;

export function commit(world: World, name: string, change: Change): void {
  const table = tableOf(world, name);
  const [row, entity] = change;
  const isNew = entityAt(table, row) === null;
  applyChange(table, change);

  if (!entity || !isNew) return;
  const { identity } = table.collection;
  const others = Object.keys(entity).filter((each) => SECOND_KEY.test(each) && !identity.includes(each));
  for (const member of [...identity.slice(-1), ...others]) {
    const key = textOf(valueAt(entity, member));
    const holders = remembered(world.newKeys, key, () => new Set()).add(singular(name));
    // Small numbers are keys of many things at once.
    if (!/^\d*$/.test(key)) holders.add(`=${member}`);
  }
}

/** Whether the condition names an entity that the episode made, as `bookId = 8` does after the eighth book. */
export function namesNewEntity({ newKeys }: World, [member, text]: Conditions[number]): boolean {
  return [...(newKeys.get(text) ?? [])].some((holder) => holder === `=${member}` || snakeCase(member).includes(holder));
}

export const sizeOf = (world: World): number => [...world.tables.values()].reduce((sum, { bytes }) => sum + bytes, 0);

/** Ids and clocks follow from the number of writes so far, so the same calls give the same bytes. */
export function suppliesOf(world: World): Supplies & { readonly unlinked: string[] } {
  const unlinked: string[] = [];
  let draws = 0;
  return {
    unlinked,
    writes: world.writes,
    now: (like) => mintClock(like, world.model.clock, (world.writes + 1) * TICK_MS),
    random: (like) => mintText(like, `${world.writes} ${draws++}`),
    linked({ collection, by }, key) {
      const found = findRow(world, collection, [[by, key]]);
      if (!found) unlinked.push(collection);
      return found && [found[1]];
    },
  };
}
