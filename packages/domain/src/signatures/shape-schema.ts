import { compareText, type Json } from "../json/json.ts";
import { demote, type Shape, TYPE } from "./shape.ts";
import type { Schema } from "./signature.ts";

/** Fewer look-alike members than this, such as `author`, `assignee` and `reviewer`, may well be fields. */
const FEWEST_LOOK_ALIKES = 4;

const kindOf = ({ types }: Shape): number => (types & TYPE.integer ? types | TYPE.number : types) & ~TYPE.integer;

function typeNames(shape: Shape): string[] {
  const types = shape.types & TYPE.number ? kindOf(shape) : shape.types;
  return Object.entries(TYPE).flatMap(([name, bit]) => (types & bit ? [name] : []));
}

/** Whether they are all records of one kind: each holds most of the keys that any of them holds. */
function lookAlike(members: readonly Shape[]): boolean {
  if (members.length < FEWEST_LOOK_ALIKES || !members.every((member) => member.objects > 0)) return false;
  const keys = new Set(members.flatMap((member) => [...(member.members?.keys() ?? [])]));
  return members.every((member) => 2 * (member.members?.size ?? 0) > keys.size);
}

/** Keys such as user names are spelled like fields. Only the company that they keep shows them to be data. */
function membersKeyedByData({ members, entries }: Shape): [string, Shape][] {
  const named = [...(members ?? [])];
  const shapes = named.map(([, member]) => member);
  if (shapes.every((member) => member.echoes === member.values) || lookAlike(shapes)) return named;
  if (!entries) return [];
  const alike = named.filter(([, member]) => kindOf(member) & kindOf(entries) & ~TYPE.null);
  const mostlyData = 2 * entries.values >= alike.reduce((sum, [, member]) => sum + member.values, 0);
  return mostlyData ? alike : [];
}

/** The keywords of an object whose members are given as name, schema and whether it was always there. */
export function objectKeywords(
  members: readonly { name: string; schema: Schema; required: boolean }[],
  entries: Schema | null,
): Schema {
  const sorted = members.toSorted((a, b) => compareText(a.name, b.name));
  const required = sorted.filter((member) => member.required).map(({ name }) => name);
  return {
    ...(sorted.length > 0 && { properties: Object.fromEntries(sorted.map(({ name, schema }) => [name, schema])) }),
    ...(required.length > 0 && { required }),
    ...(entries && { additionalProperties: entries }),
  };
}

/** Ends the fold: the shape takes no more values afterwards. Its result does not depend on their order. */
export function schemaOf(shape: Shape): Schema {
  if (shape.types === 0) return {};
  for (const [key, member] of membersKeyedByData(shape)) demote(shape, key, member);
  const types = typeNames(shape);
  const members = Array.from(shape.members ?? [], ([name, member]) => ({
    name,
    schema: schemaOf(member),
    required: member.values === shape.objects,
  }));
  return {
    type: types.length === 1 ? (types[0] as Json) : types,
    ...objectKeywords(members, shape.entries && schemaOf(shape.entries)),
    ...(shape.items && { items: schemaOf(shape.items) }),
  };
}
