import { isJsonArray, isJsonObject, type Json, member } from "@charade/domain";

const INDENT = "  ";

function objectText(schema: Json, indent: string): string {
  const [properties, required, entries] = ["properties", "required", "additionalProperties"].map((keyword) =>
    member(schema, keyword),
  );
  const always = new Set(isJsonArray(required) ? required : []);
  const line = (label: string, value: Json): string =>
    `${indent}${INDENT}${label}: ${schemaText(value, indent + INDENT)}`;
  const lines = Object.entries(isJsonObject(properties) ? properties : {}).map(([name, value]) =>
    line(always.has(name) ? name : `${name}?`, value),
  );
  if (entries) lines.push(line("[key]", entries));
  return lines.length > 0 ? `{\n${lines.join("\n")}\n${indent}}` : "{}";
}

function arrayText(schema: Json, indent: string): string {
  const items = member(schema, "items") ?? {};
  return isJsonArray(member(items, "type")) ? `(${schemaText(items, indent)})[]` : `${schemaText(items, indent)}[]`;
}

/** A schema as people read types: `{ id: integer, tags?: string[] }`, one member to a line. */
export function schemaText(schema: Json, indent = ""): string {
  const choices = member(schema, "anyOf");
  if (isJsonArray(choices)) return choices.map((choice) => schemaText(choice, indent)).join(" | ");
  if (member(schema, "contentMediaType")) return "file";
  const typeText = (type: Json): string => {
    if (type === "object") return objectText(schema, indent);
    return type === "array" ? arrayText(schema, indent) : String(type);
  };
  const types = member(schema, "type") ?? "unknown";
  return (isJsonArray(types) ? types : [types]).map(typeText).join(" | ");
}
