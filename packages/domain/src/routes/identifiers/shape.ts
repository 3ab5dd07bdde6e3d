import { isJsonArray, isJsonObject, type Json } from "../../json/json.ts";

/** The outline of an answer: its member names to a small depth. It is empty for an answer that shows nothing. */
export type Shape = readonly string[];

const MOST_MEMBERS = 24;
const ENVELOPE_MEMBERS = 3;

export function shapeOf(value: Json | undefined, levels = 3): Shape {
  if (levels === 0) return [];
  if (isJsonArray(value)) return ["[", ...shapeOf(value[0], levels - 1).map((name) => `[${name}`)];
  if (!isJsonObject(value)) return [];
  const names = Object.keys(value).sort().slice(0, MOST_MEMBERS);
  // An envelope is the same for everything that an API serves; only its content tells things apart.
  const content = names.length <= ENVELOPE_MEMBERS ? shapeOf(value.data, levels - 1) : [];
  return [...names.map((name) => `.${name}`), ...content.map((name) => `.data${name}`)];
}

/** The names of an object's members, with or without an envelope. A list has none. */
export const membersOf = (shape: Shape): string[] =>
  shape.flatMap((name) => /^(?:\.data)?\.(.+)/.exec(name)?.[1] ?? []);

/** Half of the smaller outline is in the other. That allows for optional members and for empty lists. */
export function areAlike(a: Shape, b: Shape): boolean {
  const shared = a.filter((name) => b.includes(name)).length;
  return 2 * shared > Math.min(a.length, b.length) || a.length === 0 || b.length === 0;
}
