import { isJsonObject, type Json, member } from "../json/json.ts";
import { type Change, compareChoices, compareKeyed } from "./change.ts";

/** Whether a recording met a null or a fraction is chance, so neither counts. */
function typesOf(schema: Json | undefined): string[] {
  const types = [member(schema, "type") ?? []].flat().filter((type) => type !== "null");
  return types.map((type) => (type === "integer" ? "number" : String(type)));
}

function propertiesOf(schema: Json | undefined): Map<string, Json> {
  const properties = member(schema, "properties");
  return new Map(isJsonObject(properties) ? Object.entries(properties) : []);
}

export const compareMemberNames = (before: Json, after: Json, where: string): Change[] =>
  compareKeyed(propertiesOf(before), propertiesOf(after), (name) => `${where}.${name}`);

function keepShared(members: Map<string, Json>, others: ReadonlyMap<string, Json>): void {
  for (const name of members.keys()) if (!others.has(name)) members.delete(name);
}

function compareObjects(before: Json | undefined, after: Json | undefined, where: string): Change[] {
  const [old, current] = [propertiesOf(before), propertiesOf(after)];
  const [oldEntries, entries] = [member(before, "additionalProperties"), member(after, "additionalProperties")];
  // Where one side shows the object to be a map, the keys that only the other side has are data too.
  if (oldEntries && !entries) keepShared(current, old);
  if (entries && !oldEntries) keepShared(old, current);
  const at = (name: string): string => `${where}.${name}`;
  return [
    ...compareKeyed(old, current, at, (a, b, name) => compareSchemas(a, b, at(name))),
    ...compareSchemas(oldEntries, entries, at("*")),
  ];
}

/** Where one side saw only nulls, empty arrays or nothing, there is nothing to compare. */
export function compareSchemas(before: Json | undefined, after: Json | undefined, where: string): Change[] {
  const [old, current] = [typesOf(before), typesOf(after)];
  if (old.length === 0 || current.length === 0) return [];
  return [
    ...compareChoices(old, current, where),
    ...(old.includes("object") && current.includes("object") ? compareObjects(before, after, where) : []),
    ...compareSchemas(member(before, "items"), member(after, "items"), `${where}[]`),
  ];
}
