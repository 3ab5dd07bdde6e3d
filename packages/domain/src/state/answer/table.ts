import type { JsonObject } from "../../json/json.ts";
import { stringifyJson } from "../../json/json-text.ts";
import { remembered } from "../../lists/lists.ts";
import type { Collection, Conditions, Pointer, Serial } from "../model.ts";
import { keyOf, serialParts, valueAt } from "../values.ts";

const TRACE_BYTES = 64;

export type Row = readonly [number, JsonObject];
export type Change = readonly [row: number, entity: JsonObject | null];

/** Rows by the values of some members. */
interface Index {
  readonly members: readonly Pointer[];
  readonly rows: Map<string, Set<number>>;
}

/** The highest value of a counted member, for each group of rows. */
interface Counter {
  readonly member: Pointer;
  readonly within: readonly Pointer[];
  readonly highest: Map<string, number>;
}

/** Rows, with the look-up tables that have been asked for so far. Rows are only ever added to those. */
interface Layer {
  readonly rows: Map<number, JsonObject | null>;
  readonly indexes: Map<string, Index>;
  readonly counters: Map<string, Counter>;
}

/** An episode's view of a collection: its own changes over the start state that all episodes share. */
export interface Table {
  readonly collection: Collection;
  readonly start: Layer;
  readonly own: Layer;
  /** Rows after those of the recording are the episode's own. */
  nextRow: number;
  bytes: number;
}

const layerOf = (rows: Iterable<Change>): Layer => ({ rows: new Map(rows), indexes: new Map(), counters: new Map() });
const startLayers = new WeakMap<Collection, Layer>();

export function openTable(collection: Collection): Table {
  const start = remembered(startLayers, collection, () => layerOf(collection.rows.entries()));
  return { collection, start, own: layerOf([]), nextRow: collection.rows.length, bytes: 0 };
}

function enter(index: Index, row: number, entity: JsonObject): void {
  const key = keyOf(entity, index.members);
  if (key !== undefined) remembered(index.rows, key, () => new Set()).add(row);
}

function count({ member, within, highest }: Counter, entity: JsonObject): void {
  const [group, value] = [keyOf(entity, within), serialParts(valueAt(entity, member))?.[1] ?? 0];
  if (group !== undefined && value > (highest.get(group) ?? 0)) highest.set(group, value);
}

/** The rows that meet the conditions, or once did. */
function indexed(layer: Layer, conditions: Conditions): Iterable<number> {
  const members = conditions.map(([member]) => member);
  const index = remembered(layer.indexes, members.join("\n"), () => {
    const made = { members, rows: new Map() };
    for (const [row, entity] of layer.rows) if (entity) enter(made, row, entity);
    return made;
  });
  return index.rows.get(keyFor(conditions)) ?? [];
}

const keyFor = (conditions: Conditions): string => conditions.reduce((key, [, text]) => `${key}${text}\u0000`, "");

export function entityAt({ start, own }: Table, row: number): JsonObject | null {
  const changed = own.rows.get(row);
  return changed === undefined ? (start.rows.get(row) ?? null) : changed;
}

export function* rowsWhere(table: Table, conditions: Conditions): Generator<Row> {
  for (const row of indexed(table.start, conditions)) {
    if (!table.own.rows.has(row)) yield [row, table.start.rows.get(row) as JsonObject];
  }
  if (table.own.rows.size === 0) return;
  const [members, key] = [conditions.map(([member]) => member), keyFor(conditions)];
  for (const row of indexed(table.own, conditions)) {
    const entity = table.own.rows.get(row);
    if (entity && keyOf(entity, members) === key) yield [row, entity];
  }
}

export const firstWhere = (table: Table, conditions: Conditions): Row | undefined =>
  rowsWhere(table, conditions).next().value;

/** Whether an entity has met the conditions at any time in the episode. */
export const everHeld = (table: Table, conditions: Conditions): boolean =>
  [table.start, table.own].some((layer) => !indexed(layer, conditions)[Symbol.iterator]().next().done);

/** What a change adds to the episode's size. A row, and each new key of it, leaves a trace that no deletion frees. */
export function growthOf({ own }: Table, [row, entity]: Change): number {
  const old = own.rows.get(row);
  const sizeOf = (value: JsonObject | null | undefined): number => (value ? stringifyJson(value).length : 0);
  const keysOf = (value: JsonObject): string =>
    [...own.indexes.values()].map(({ members }) => keyOf(value, members)).join();
  const trace = !old || !entity ? TRACE_BYTES : keysOf(old) === keysOf(entity) ? 0 : TRACE_BYTES + keysOf(old).length;
  return trace + sizeOf(entity) - sizeOf(old);
}

export function applyChange(table: Table, change: Change): void {
  const [row, entity] = change;
  table.bytes += growthOf(table, change);
  table.own.rows.set(row, entity);
  table.nextRow = Math.max(table.nextRow, row + 1);
  if (!entity) return;
  for (const index of table.own.indexes.values()) enter(index, row, entity);
  for (const counter of table.own.counters.values()) count(counter, entity);
}

/** The number that the app would give to a new entity. */
export function nextSerial(
  table: Table,
  member: Pointer,
  serial: Serial,
  entity: JsonObject,
  isLive: (key: Conditions) => boolean,
): number {
  const { within } = serial;
  const group = keyOf(entity, within) ?? "";
  const highestIn = (layer: Layer): number => {
    const counter = remembered(layer.counters, [member, ...within].join("\n"), () => {
      const made = { member, within, highest: new Map<string, number>() };
      for (const each of layer.rows.values()) if (each) count(made, each);
      return made;
    });
    return counter.highest.get(group) ?? 0;
  };
  let highest = Math.max(highestIn(table.start), highestIn(table.own));
  const held = (value: number): Conditions => [
    ...within.map((pointer) => [pointer, String(valueAt(entity, pointer))] as const),
    [member, `${serial.prefix ?? ""}${value}`],
  ];
  const isFreed = (value: number): boolean => value > 0 && everHeld(table, held(value)) && !isLive(held(value));
  if (!serial.reused || !isFreed(highest)) return Math.max(highest + 1, serial.least);
  while (isFreed(highest)) highest--;
  return highest + 1;
}
