import { isJsonArray, isJsonObject, type Json, type JsonObject } from "../../json/json.ts";
import { areAlike, shapeOf } from "./shape.ts";
import { isWord } from "./spelling.ts";

/** A text in a body that also occurs in a path, and where in the body it stands. */
export interface Mention {
  readonly value: string;
  /** The member that holds it. Empty for a bare string in a list and for the key of a map. */
  readonly member: string;
  /** The member that holds the object or list around it. */
  readonly holder: string;
  /** How many lists or maps are around it. */
  readonly lists: number;
  /** Another item holds the same value in the same member, so it does not tell items apart. */
  repeated: boolean;
}

const DEEPEST = 6;

/** A map keyed by identifiers holds values of one sort, where a record holds a different thing in each member. */
function isMap(object: JsonObject, keys: readonly string[]): boolean {
  const first = object[keys[0] as string];
  if (typeof first !== "object" || first === null) return false;
  if (keys.length === 1) return isJsonObject(first) && Object.values(first).includes(keys[0] as string);
  if (isJsonArray(first)) return keys.every((key) => isJsonArray(object[key]));
  const shape = shapeOf(first);
  return keys.every((key) => isJsonObject(object[key]) && areAlike(shape, shapeOf(object[key])));
}

/** `inPaths` gives the form in which a text occurs in some path, if it does. Nothing else is kept. */
export function mentionsIn(body: Json | undefined, inPaths: (text: string) => string | undefined): Mention[] {
  const mentions = new Map<string, Mention>();
  const note = (text: string, member: string, holder: string, lists: number): void => {
    const value = inPaths(text);
    if (value === undefined) return;
    const key = `${lists}\n${holder}\n${member}\n${value}`;
    const known = mentions.get(key);
    if (known) known.repeated = true;
    else mentions.set(key, { value, member, holder, lists, repeated: false });
  };
  const visit = (value: Json | undefined, member: string, holder: string, lists: number, depth: number): void => {
    if (typeof value === "string") note(value, member, holder, lists);
    if (typeof value !== "object" || value === null || depth === DEEPEST) return;
    const around = member || holder;
    if (isJsonArray(value)) {
      for (const item of value) visit(item, "", around, lists + 1, depth + 1);
      return;
    }
    const keys = Object.keys(value);
    const keyed = isMap(value, keys);
    for (const key of keys) {
      if (keyed || (inPaths(key) !== undefined && !isWord(key))) note(key.replace(/\/$/, ""), "", around, lists + 1);
      const isEntry = keyed && isJsonObject(value[key]);
      visit(value[key], isEntry ? "" : key, around, lists + Number(isEntry), depth + 1);
    }
  };
  visit(body, "", "", 0, 0);
  return [...mentions.values()];
}
