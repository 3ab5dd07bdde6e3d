import { isJsonArray, isJsonObject, type Json, member } from "../json/json.ts";
import type { Schema } from "../signatures/signature.ts";

/** Anthropic's API refuses any other property key; pydantic, behind many gateways, also a leading `_` on an argument. */
const SAFE_KEY = /^[\w.-]{1,64}$/;
const SAFE_ARGUMENT = /^[A-Za-z][\w.-]{0,63}$/;
const LONGEST_STEM = 58;
const LONG_INTEGER = /^-?[1-9]\d{15,}$/;

function stemOf(name: string): string {
  const stem = name.replace(/[^A-Za-z\d]+/g, "_").replace(/^_|_$/g, "");
  return (/^[A-Za-z]/.test(stem) ? stem : `arg_${stem}`).slice(0, LONGEST_STEM);
}

/** One key for each name. Safe names keep their spelling, and the first claim on one wins. */
function uniqueKeys(names: readonly string[], safe: RegExp, reserved: readonly string[]): string[] {
  const taken = new Set(reserved);
  const claim = (key: string): string | undefined => (taken.has(key) ? undefined : taken.add(key) && key);
  const kept = names.map((name) => (safe.test(name) ? claim(name) : undefined));
  return names.map((name, index) => {
    let key = kept[index] ?? claim(stemOf(name));
    for (let count = 2; key === undefined; count++) key = claim(`${stemOf(name)}_${count}`);
    return key;
  });
}

export const argumentKeys = (names: readonly string[], reserved: readonly string[]): string[] =>
  uniqueKeys(names, SAFE_ARGUMENT, reserved);

/**
 * A body's schema as an agent gets it: with safe keys, and with nothing required,
 * since a few recorded calls cannot show what the app insists on. A member seen only as null may be anything.
 */
export function agentSchema(schema: Schema): Schema {
  const { required: _, properties, items, additionalProperties: entries, ...rest } = schema;
  const members = Object.entries(isJsonObject(properties) ? properties : {}) as [string, Schema][];
  const keys = uniqueKeys(
    members.map(([name]) => name),
    SAFE_KEY,
    ["__proto__"],
  );
  const aliased = members.map(([name, inner], index) => [
    keys[index],
    { ...agentSchema(inner), ...(keys[index] !== name && { title: name }) },
  ]);
  return {
    ...(rest.type !== "null" && rest),
    ...(members.length > 0 && { properties: Object.fromEntries(aliased) }),
    ...([rest.type].flat().includes("array") && { items: isJsonObject(items) ? agentSchema(items) : {} }),
    ...(isJsonObject(entries) && { additionalProperties: agentSchema(entries) }),
  };
}

export const allowsType = (schema: Json | undefined, type: string): boolean =>
  [member(schema, "type")].flat().includes(type);

export const isNumeric = (schema: Json | undefined): boolean =>
  allowsType(schema, "integer") || allowsType(schema, "number");

const memberSchema = (schema: Json | undefined, key: string): Json | undefined =>
  member(member(schema, "properties"), key) ?? member(schema, "additionalProperties");

/** A long integer loses digits on its way through MCP, and would then name another item. A measure may lose them. */
export function holdsRoundedInteger(value: Json, schema: Json | undefined): boolean {
  if (schema === undefined) return false;
  if (typeof value === "number") {
    return !Number.isSafeInteger(value) && LONG_INTEGER.test(String(value)) && !allowsType(schema, "number");
  }
  if (isJsonArray(value)) return value.some((item) => holdsRoundedInteger(item, member(schema, "items")));
  return (
    isJsonObject(value) &&
    Object.entries(value).some(([key, inner]) => holdsRoundedInteger(inner, memberSchema(schema, key)))
  );
}

/** Undoes the aliases. An integer too long for a JSON number may come as a string of digits. */
export function asAppValue(value: Json, schema: Json | undefined): Json {
  if (schema === undefined) return value;
  if (isJsonArray(value)) return value.map((item) => asAppValue(item, member(schema, "items")));
  if (typeof value === "string") {
    return isNumeric(schema) && !allowsType(schema, "string") && LONG_INTEGER.test(value) ? BigInt(value) : value;
  }
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => {
    const described = memberSchema(schema, key);
    return [member(described, "title") ?? key, asAppValue(inner, described)];
  });
  return Object.fromEntries(entries);
}

/** The reverse of `asAppValue`. */
export function asAgentValue(value: Json, schema: Json | undefined): Json {
  if (typeof value === "bigint") return String(value);
  if (isJsonArray(value)) return value.map((item) => asAgentValue(item, member(schema, "items")));
  if (!isJsonObject(value)) return value;
  const properties = member(schema, "properties");
  const members = Object.entries(isJsonObject(properties) ? properties : {});
  const keys = new Map(members.map(([key, inner]) => [member(inner, "title") ?? key, key]));
  const entries = Object.entries(value).map(([name, inner]) => {
    const key = keys.get(name) ?? name;
    return [key, asAgentValue(inner, memberSchema(schema, key))];
  });
  return Object.fromEntries(entries);
}
