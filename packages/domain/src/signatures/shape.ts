import type { Json, JsonObject } from "../json/json.ts";
import { isName } from "../operations/is-name.ts";

/** Below this depth a value may be anything. */
const MOST_LEVELS = 16;
/** An object with more distinct keys than this is a map. */
export const MOST_MEMBERS = 256;
const NAMES_ITS_OBJECT = /(?:id|key|name|slug|login|handle|code|symbol|label|title)$/i;

export const TYPE = { object: 1, array: 2, string: 4, integer: 8, number: 16, boolean: 32, null: 64 } as const;

/** All the values seen at one place. It is mutable, so that adding a value of a known form allocates nothing. */
export interface Shape {
  /** A set of `TYPE` bits; empty where nothing is known. */
  types: number;
  values: number;
  objects: number;
  items: Shape | null;
  members: Map<string, Shape> | null;
  /** The values under keys that are data. */
  entries: Shape | null;
  /** It had too many members, and every key now counts as data. */
  wide: boolean;
  /** How many objects repeated the key that they stood under, as in `{"ann": {"login": "ann"}}`. */
  echoes: number;
}

export const emptyShape = (): Shape => ({
  types: 0,
  values: 0,
  objects: 0,
  items: null,
  members: null,
  entries: null,
  wide: false,
  echoes: 0,
});

function entriesOf(shape: Shape): Shape {
  shape.entries ??= emptyShape();
  return shape.entries;
}

function itemsOf(shape: Shape): Shape {
  shape.items ??= emptyShape();
  return shape.items;
}

/** Treats a member's key as data from here on. */
export function demote(shape: Shape, key: string, member: Shape): void {
  shape.members?.delete(key);
  absorb(entriesOf(shape), member);
}

function widen(shape: Shape): void {
  shape.wide = true;
  for (const [key, member] of shape.members ?? []) demote(shape, key, member);
}

function placeFor(shape: Shape, key: string): Shape {
  const known = shape.members?.get(key);
  if (known) return known;
  if (shape.members?.size === MOST_MEMBERS && isName(key)) widen(shape);
  if (shape.wide || !isName(key)) return entriesOf(shape);
  const member = emptyShape();
  shape.members ??= new Map();
  shape.members.set(key, member);
  return member;
}

/** Adds all that `other` has seen. */
function absorb(shape: Shape, other: Shape): void {
  shape.types |= other.types;
  shape.values += other.values;
  shape.objects += other.objects;
  shape.echoes += other.echoes;
  if (other.wide) widen(shape);
  if (other.items) absorb(itemsOf(shape), other.items);
  if (other.entries) absorb(entriesOf(shape), other.entries);
  for (const [key, member] of other.members ?? []) absorb(placeFor(shape, key), member);
}

function addObject(shape: Shape, object: JsonObject, level: number, ownKey: string | undefined): void {
  shape.types |= TYPE.object;
  shape.objects++;
  let echoed = false;
  for (const key in object) {
    const value = object[key] as Json;
    echoed ||= value === ownKey && NAMES_ITS_OBJECT.test(key);
    addValue(placeFor(shape, key), value, level + 1, key);
  }
  if (echoed) shape.echoes++;
}

export function addValue(shape: Shape, value: Json, level = 0, ownKey?: string): void {
  shape.values++;
  if (level > MOST_LEVELS) return;
  if (typeof value === "string") shape.types |= TYPE.string;
  else if (typeof value === "number") shape.types |= Number.isInteger(value) ? TYPE.integer : TYPE.number;
  else if (typeof value === "boolean") shape.types |= TYPE.boolean;
  else if (typeof value === "bigint") shape.types |= TYPE.integer;
  else if (value === null) shape.types |= TYPE.null;
  else if (!Array.isArray(value)) addObject(shape, value as JsonObject, level, ownKey);
  else {
    shape.types |= TYPE.array;
    const items = itemsOf(shape);
    for (const item of value) addValue(items, item, level + 1);
  }
}
