import { isJsonArray, type Json, type JsonObject, member } from "../../json/json.ts";
import { stringifyJson } from "../../json/json-text.ts";
import type { Answer } from "../../replay/call.ts";
import { type Conversion, type Formula, type Reply, UNKNOWN_MEMBERS, type View } from "../model.ts";
import { isOwn, isScalar, keepMembers, listOf, meets, objectOr, textOf, valueAt } from "../values.ts";

/** What a formula may need beyond its facts. */
export interface Supplies {
  readonly writes: number;
  now(like: string | number): Json;
  random(like: string): string;
  /** `undefined` when there is no such entity. */
  linked(link: Extract<Formula, { kind: "link" }>, key: string): readonly JsonObject[] | undefined;
}

/** For formulas that are tried on recorded facts. */
const NO_SUPPLIES: Supplies = { writes: 0, now: (like) => like, random: (like) => like, linked: () => undefined };

const NOT_IN_A_HEADER = /[^ -~]/g;

export const CONVERSIONS: Readonly<Record<Conversion, (text: string) => Json | undefined>> = {
  text: (text) => text,
  number: (text) => (text !== "" && Number.isFinite(Number(text)) ? Number(text) : undefined),
  lower: (text) => text.toLowerCase(),
  slug: (text) => (text.toLowerCase().match(/[\p{L}\d_]+/gu) ?? []).join("-"),
  unsigned: (text) => text.replace(/^[#@/]/, ""),
  basename: (text) => text.slice(text.lastIndexOf("/") + 1),
  list: (text) =>
    text
      .split(",")
      .map((each) => each.trim())
      .filter(Boolean),
  length: (text) => text.length,
  next: (text) => (/^\d+$/.test(text) ? Number(text) + 1 : undefined),
};

export function viewed(entity: JsonObject, { omit, blank }: View): JsonObject {
  const shown = keepMembers(entity, (name) => !isOwn(name) && !omit.includes(name));
  return blank.length === 0 ? shown : { ...shown, ...Object.fromEntries(blank.map((name) => [name, null])) };
}

function linkedValue(
  link: Extract<Formula, { kind: "link" }>,
  keys: Json | undefined,
  supplies: Supplies,
): Json | undefined {
  if (keys === undefined || keys === null) return keys;
  const found = listOf(keys).map((key) => supplies.linked(link, textOf(key)));
  if (found.includes(undefined)) return undefined;
  const shown = found.flatMap((entities = []) =>
    entities.map((each) => keepMembers(each, (name) => link.members.includes(name))),
  );
  return link.many ? shown : shown[0];
}

/** `undefined` where a fact that it needs is missing. */
export function evaluate(formula: Formula, facts: JsonObject, supplies: Supplies = NO_SUPPLIES): Json | undefined {
  const inner = (each: Formula): Json | undefined => evaluate(each, facts, supplies);
  switch (formula.kind) {
    case "constant":
      return formula.value;
    case "fact": {
      const value = valueAt(facts, formula.at);
      return formula.as && isScalar(value) ? CONVERSIONS[formula.as](String(value)) : value;
    }
    case "text": {
      const parts = formula.parts.map(inner);
      return parts.every(isScalar) ? parts.join("") : undefined;
    }
    case "object":
      return Object.fromEntries(
        formula.members.map(([name, each]) => [name, inner(each)]).filter(([, value]) => value !== undefined),
      );
    case "array":
      return formula.items.map((each) => inner(each) ?? null);
    case "column":
      return listOf(valueAt(facts, formula.of)).map((item) => valueAt(item, formula.member) ?? null);
    case "when":
      return meets(facts, formula.conditions) ? inner(formula.value) : undefined;
    case "first":
      return formula.of.reduce<Json | undefined>(
        (found, each) => (found === undefined ? inner(each) : found),
        undefined,
      );
    case "now":
      return supplies.now(formula.like);
    case "random":
      return supplies.random(formula.like);
    case "tally":
      return formula.first + supplies.writes;
    case "link":
      return linkedValue(formula, valueAt(facts, formula.at), supplies);
    case "item":
      return viewed(objectOr(facts.item), formula.view);
  }
}

/** The members that the answer would show, had the recording shown their values. */
function unknownMembers(formula: Formula, entity: Json | undefined): string[] {
  const unknown = member(entity, UNKNOWN_MEMBERS);
  if (!isJsonArray(unknown)) return [];
  if (formula.kind === "object") return formula.members.flatMap(([, each]) => unknownMembers(each, entity));
  if (formula.kind !== "item") return [];
  const { omit, blank } = formula.view;
  return unknown
    .map(textOf)
    .filter((name) => !omit.includes(name) && !blank.includes(name) && member(entity, name) === undefined);
}

export function render(reply: Reply, facts: JsonObject, supplies: Supplies = NO_SUPPLIES): Answer {
  const body = evaluate(reply.body, facts, supplies);
  const unknown = unknownMembers(reply.body, facts.item).join(", ");
  const headers = reply.headers.map(([name, formula]) => [name, textOf(evaluate(formula, facts, supplies))] as const);
  return {
    basis: "modelled",
    status: reply.status,
    headers: Object.fromEntries(
      [...headers, ["charade-unknown-members", unknown] as const]
        .filter(([, value]) => value !== "")
        .map(([name, value]) => [name, value.replace(NOT_IN_A_HEADER, "?")]),
    ),
    body: reply.json ? stringifyJson(body ?? null) : textOf(body),
    encoding: "text",
  };
}
