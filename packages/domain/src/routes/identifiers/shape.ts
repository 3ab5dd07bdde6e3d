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
  if (names.length === 0) return ["{"];
  // An envelope is the same for everything that an API serves; only its content tells things apart.
  const content = names.length <= ENVELOPE_MEMBERS ? shapeOf(value.data, levels - 1) : [];
  return [...names.map((name) => `.${name}`), ...content.map((name) => `.data${name}`)];
}

/** The names of an object's members, with or without an envelope. A list has none. */
export const membersOf = (shape: Shape): string[] =>
  shape.flatMap((name) => /^(?:\.data)?\.(.+)/.exec(name)?.[1] ?? []);

/** What the envelope holds, or the whole outline if there is none. */
function contentOf(shape: Shape): Shape {
  const content = shape.flatMap((name) => /^\.data([.[{].*)/.exec(name)?.[1] ?? []);
  return content.length > 0 ? content : shape;
}

/** An empty object or list, bare or in an envelope, which any route may answer. */
export const isHollow = (shape: Shape): boolean =>
  shape.length > 0 && contentOf(shape).every((name) => name === "{" || name === "[");

const isEmptyObject = (shape: Shape): boolean => shape[0] === "{";

/** Half of the smaller content is in the other. That allows for optional members and for empty lists. */
export function areAlike(first: Shape, second: Shape): boolean {
  const [a, b] = [contentOf(first), contentOf(second)];
  if (isEmptyObject(a) || isEmptyObject(b)) return true;
  const shared = a.filter((name) => b.includes(name)).length;
  return 2 * shared > Math.min(a.length, b.length) || a.length === 0 || b.length === 0;
}
