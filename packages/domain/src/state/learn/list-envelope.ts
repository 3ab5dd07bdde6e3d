import { isJsonArray, isJsonObject, type Json, type JsonObject, member } from "../../json/json.ts";
import { evaluate } from "../answer/evaluate.ts";
import type { Formula, Pointer } from "../model.ts";
import { below, isMostly, isSame, lastName, listOf, objectOr, textOf, valueAt } from "../values.ts";
import { constant, type Example, type Explainer, fact } from "./explain.ts";
import { nounOf } from "./route-words.ts";

/** The facts of a page, each with the names that it usually goes by. The first that reproduces the recording wins. */
const PAGE_FACTS: readonly (readonly [string, RegExp])[] = [
  ["pages", /pages|page_?count|last_?page/i],
  ["total", /total|count|found|^$/i],
  ["count", /count|size|length/i],
  ["limit", /limit|size|per_?page|max/i],
  ["offset", /offset|skip|start/i],
  ["nextPage", /next/i],
  ["nextOffset", /next|offset|skip|start/i],
  ["previousPage", /prev/i],
  ["page", /page|current/i],
  ["more", /more|next/i],
  ["cursor", /token|cursor|next|after/i],
];
const PAGE_LINKS: readonly (readonly [string, RegExp])[] = [
  ["link", /^:link$/],
  ["next", /next/i],
  ["prev", /prev/i],
  ["first", /first/i],
  ["last", /last/i],
];

export const TOTAL_NAME = /total(?!.*page)|(?<!page_?)count$/i;

const isLink = (value: Json | undefined): boolean => typeof value === "string" && /[?].*=/.test(value);

/** What the answer holds where the fact does not apply: one value, or nothing. */
function withFallback(formula: Formula, examples: readonly Example[]): Formula | undefined {
  const rest = examples.filter(({ facts }) => evaluate(formula, facts) === undefined).map(({ value }) => value);
  if (!rest.every((value) => isSame(value, rest[0]))) return undefined;
  const fallback = rest.length === 0 && examples.every(({ value }) => value !== undefined) ? null : rest[0];
  return fallback === undefined ? formula : { kind: "first", of: [formula, constant(fallback)] };
}

function pageFact(at: Pointer, examples: readonly Example[]): Formula | undefined {
  const name = lastName(at);
  const isOpaque = examples.every(({ value }) => !value || (typeof value === "string" && !/^\d+$/.test(value)));
  const link = PAGE_LINKS.find(([, spelling]) => spelling.test(/^(?:url|href)$/.test(name) ? at : name))?.[0];
  if (link && isOpaque && examples.some(({ value }) => isLink(value))) {
    const absent = examples.find(({ value }) => !value);
    return absent && absent.value === undefined
      ? fact(`page/${link}`)
      : { kind: "first", of: [fact(`page/${link}`), constant(absent?.value ?? null)] };
  }
  const varies = new Set(examples.map(({ value }) => textOf(value))).size > 2;
  for (const [each, spelling] of PAGE_FACTS) {
    if (!spelling.test(name) && !varies) continue;
    const isText = examples.some(({ value }) => typeof value === "string");
    const formula: Formula = { kind: "fact", at: `page/${each}`, ...(isText && { as: "text" }) };
    const given = examples.filter(
      ({ facts, value }) => evaluate(formula, facts) !== undefined && !(at.startsWith(":") && value === undefined),
    );
    const fits = ({ facts, value }: Example): boolean =>
      each === "cursor" ? isOpaque && Boolean(value) : evaluate(formula, facts) === value;
    const found =
      (given.length > 0 || (each === "limit" && typeof examples[0]?.value === "number" && spelling.test(name))) &&
      (spelling.test(name) ? isMostly(given, fits) : given.every(fits))
        ? withFallback(formula, examples)
        : undefined;
    if (found) return found;
  }
  return undefined;
}

/** An object that tells of the next page, and is `null` on the last. */
function nextPagePart(at: Pointer, examples: readonly Example[]): Formula | undefined {
  const fits = ({ facts, value }: Example): boolean =>
    valueAt(facts, "page/more") ? isJsonObject(value) : value === null;
  if (!/next/i.test(lastName(at)) || !examples.every(fits)) return undefined;
  const onward = examples.filter(({ value }) => value !== null);
  const members = Object.keys(objectOr(onward[0]?.value)).flatMap((name) => {
    const parts = onward.map(({ facts, value }) => ({ facts, value: member(value, name) }));
    const formula = pageFact(below(at, name), parts);
    return formula ? [[name, formula] as const] : [];
  });
  const value: Formula = { kind: "object", members };
  return { kind: "first", of: [{ kind: "when", conditions: [["page/more", "true"]], value }, constant(null)] };
}

/** Explains a list's envelope by the facts of its page. */
export const pageExplainer =
  (itemsAt: Pointer | null, idMember: Pointer): Explainer["special"] =>
  (at, examples) => {
    if (at === itemsAt || (at === "" && examples.every(({ value }) => isJsonArray(value))))
      return fact(examples.some(({ value }) => value === undefined) ? "page/someItems" : "page/items");
    const idsOf = (facts: JsonObject): Json =>
      listOf(valueAt(facts, "page/items")).map((item) => valueAt(item, idMember) ?? null);
    if (
      nounOf(lastName(at)) === "id" &&
      examples.every(({ facts, value }) => isJsonArray(value) && isSame(value, idsOf(facts)))
    ) {
      return { kind: "column", of: "page/items", member: idMember };
    }
    return examples.some(({ value }) => typeof value === "object" && value !== null)
      ? nextPagePart(at, examples)
      : pageFact(at, examples);
  };
