import { isJsonArray, isJsonObject, type Json, type JsonObject, type NamedValue } from "@charade/domain";

// Exporters break the HAR schema freely, so each field is read for what it can mean and never validated.

const NO_FIELDS: JsonObject = {};

export const fieldsOf = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : NO_FIELDS);

export const textOf = (value: Json | undefined): string | undefined =>
  typeof value === "string"
    ? value
    : typeof value === "number" || typeof value === "boolean"
      ? String(value)
      : undefined;

/** HAR writes -1 for a number that it does not know. */
export function amountOf(value: Json | undefined): number | undefined {
  const amount = typeof value === "string" ? Number.parseFloat(value) : value;
  return typeof amount === "number" && amount >= 0 && Number.isFinite(amount) ? amount : undefined;
}

/** Reads a list of `{name, value}`, or an object of names. A list of values gives one pair for each. */
export function namedValuesOf(list: Json | undefined, spell: (name: string) => string = String): NamedValue[] {
  const items = isJsonArray(list) ? list : Object.entries(fieldsOf(list)).map(([name, value]) => ({ name, value }));
  const pairs: NamedValue[] = [];
  for (const item of items) {
    const { name, value } = fieldsOf(item);
    if (typeof name !== "string") continue;
    if (isJsonArray(value)) for (const each of value) pairs.push({ name: spell(name), value: textOf(each) ?? "" });
    else pairs.push({ name: spell(name), value: textOf(value) ?? "" });
  }
  return pairs;
}

const lowerCase = (name: string): string => name.toLowerCase();

export const headersOf = (list: Json | undefined): NamedValue[] => namedValuesOf(list, lowerCase);

export const headerOf = (headers: readonly NamedValue[], name: string): string | undefined =>
  headers.find((header) => header.name === name)?.value;
