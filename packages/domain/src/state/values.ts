import { isJsonArray, isJsonObject, type Json, type JsonObject, member } from "../json/json.ts";
import { canonicalJson } from "../json/json-text.ts";
import { type Conditions, OWN_PREFIX, type Pointer } from "./model.ts";

const DEEPEST_LEAF = 6;
const DEEPEST_VALUE = 100;
const ISO_CLOCK = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d/;
const NEEDS_ESCAPE = /[~/]/;

/** Joins pointers into one for the first that has a value. The first also gives its name, and is the one written to. */
export const OR = "~|";

const firstOf = (pointer: Pointer): Pointer => pointer.split(OR, 1)[0] ?? "";

const unescaped = (part: string): string =>
  part.includes("~") ? part.replaceAll("~1", "/").replaceAll("~0", "~") : part;

export const namesOf = (pointer: Pointer): string[] =>
  pointer === "" ? [] : pointer.includes("~") ? firstOf(pointer).split("/").map(unescaped) : pointer.split("/");

export const lastName = (pointer: Pointer): string =>
  pointer.includes("~") ? (namesOf(pointer).at(-1) ?? "") : pointer.slice(pointer.lastIndexOf("/") + 1);

export function below(pointer: Pointer, name: string): Pointer {
  const part = NEEDS_ESCAPE.test(name) ? name.replaceAll("~", "~0").replaceAll("/", "~1") : name;
  return pointer === "" ? part : `${pointer}/${part}`;
}

export function valueAt(value: Json | undefined, pointer: Pointer): Json | undefined {
  if (pointer === "") return value;
  if (!NEEDS_ESCAPE.test(pointer)) return member(value, pointer);
  if (!pointer.includes(OR)) return namesOf(pointer).reduce(member, value);
  return pointer
    .split(OR)
    .map((each) => valueAt(value, each))
    .find(isScalar);
}

export function withValue(target: JsonObject, pointer: Pointer, value: Json): JsonObject {
  const put = (holder: Json | undefined, [name, ...rest]: readonly string[]): Json =>
    name === undefined ? value : { ...objectOr(holder), [name]: put(member(holder, name), rest) };
  return objectOr(put(target, namesOf(pointer)));
}

export const objectOr = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : {});

export const listOf = (value: Json | undefined): readonly Json[] =>
  isJsonArray(value) ? value : value === undefined ? [] : [value];

/** Some lists have their envelope only when they are paged. */
export const itemsOf = (answer: Json | undefined, at: Pointer): readonly Json[] =>
  isJsonArray(answer) ? answer : listOf(valueAt(answer, at) ?? []);

export const keepMembers = (value: JsonObject, keep: (name: string, inner: Json) => boolean): JsonObject =>
  Object.fromEntries(Object.entries(value).filter(([name, inner]) => keep(name, inner)));

export const isOwn = (name: string): boolean => name.startsWith(OWN_PREFIX);

export const isScalar = (value: Json | undefined): value is string | number | bigint | boolean =>
  value !== undefined && typeof value !== "object";

export const isBlank = (value: Json | undefined): boolean =>
  !value || (typeof value === "object" && Object.keys(value).length === 0);

/** A path or a query carries `7` and `"7"` alike, so keys and filters compare as text. */
export const textOf = (value: Json | undefined): string =>
  value === undefined ? "" : isScalar(value) ? String(value) : canonicalJson(value);

/** `T-12` gives `T-` and 12. */
export function serialParts(value: Json | undefined): readonly [prefix: string, number: number] | undefined {
  const [, prefix = "", digits] = /^([a-z]{1,10}[-_]?(?!0))?(\d{1,15})$/i.exec(textOf(value)) ?? [];
  return digits === undefined ? undefined : [prefix, Number(digits)];
}

export function isSame(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (isJsonArray(a))
    return isJsonArray(b) && a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  if (!isJsonObject(a) || !isJsonObject(b)) return false;
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => isSame(a[name], member(b, name)));
}

/** `undefined` where the entity lacks one of the members. */
export function keyOf(entity: JsonObject, members: readonly Pointer[]): string | undefined {
  let key = "";
  for (const pointer of members) {
    const value = valueAt(entity, pointer);
    if (!isScalar(value)) return undefined;
    key += `${value}\u0000`;
  }
  return key;
}

export const conditionsOf = (entity: JsonObject, members: readonly Pointer[]): Conditions =>
  members.map((pointer) => [pointer, textOf(valueAt(entity, pointer))]);

export const meets = (entity: JsonObject, conditions: Conditions): boolean =>
  conditions.every(([pointer, text]) => textOf(valueAt(entity, pointer)) === text);

/** Every value under `value` but the objects that have members. An array is one leaf. */
export function leavesOf(value: Json | undefined, at: Pointer = "", depth = DEEPEST_LEAF): Map<Pointer, Json> {
  const leaves = new Map<Pointer, Json>();
  const visit = (inner: Json, pointer: Pointer, left: number): void => {
    if (!isJsonObject(inner) || left === 0 || (pointer !== at && isBlank(inner))) leaves.set(pointer, inner);
    else for (const name of Object.keys(inner)) visit(inner[name] as Json, below(pointer, name), left - 1);
  };
  if (value !== undefined) visit(value, at, depth);
  return leaves;
}

export function mergeDeep(base: JsonObject, over: JsonObject): JsonObject {
  const merged = Object.entries(over).map(([name, value]) => {
    const old = member(base, name);
    return [name, isJsonObject(old) && isJsonObject(value) ? mergeDeep(old, value) : value];
  });
  return { ...base, ...Object.fromEntries(merged) };
}

/** The model takes in no deeper value, so that none of its walks can overflow the stack. */
export function isShallow(value: Json | undefined, left = DEEPEST_VALUE): boolean {
  if (typeof value !== "object" || value === null) return true;
  return left > 0 && Object.values(value).every((inner) => isShallow(inner, left - 1));
}

/** Milliseconds since 1970, for an ISO time (its zone aside) or a plausible count of seconds or milliseconds. */
export function clockOf(value: Json | undefined): number | undefined {
  if (typeof value === "number") {
    if (value > 1.2e9 && value < 4e9) return value * 1000;
    return value > 1.2e12 && value < 4e12 ? value : undefined;
  }
  if (typeof value !== "string" || !ISO_CLOCK.test(value)) return undefined;
  return Date.parse(`${value.slice(0, 10)}T${value.slice(11, 19)}Z`) || undefined;
}

/** Real recordings race and drift, so a mechanism is trusted if it reproduces two thirds of its calls. */
export const isMostly = <Item>(items: readonly Item[], holds: (item: Item) => boolean): boolean =>
  items.filter(holds).length * 3 >= items.length * 2;
