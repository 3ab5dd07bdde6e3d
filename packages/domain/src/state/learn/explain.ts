import { isJsonArray, isJsonObject, type Json, type JsonObject, member } from "../../json/json.ts";
import { best, distinct, grouped, remembered } from "../../lists/lists.ts";
import { CONVERSIONS, evaluate } from "../answer/evaluate.ts";
import type { Conversion, Formula, Pointer } from "../model.ts";
import { below, clockOf, isBlank, isSame, isScalar, lastName, textOf } from "../values.ts";
import { nounOf, sharesWord } from "./route-words.ts";

const GENERATED = /^(?=.*\d)(?=.*[a-z])[\w-]{12,}$/i;
const DEEPEST_FACT = 6;
const MOST_FACTS = 300;
const LONGEST_TEMPLATE = 2000;
const LONGEST_TUPLE = 4;
/** Earlier ones are zero values, such as Go's year 1 or the epoch. */
const EARLIEST_CLOCK = Date.UTC(1980, 0);
const YEAR_MS = 365 * 86_400_000;

/** A value, or its absence, with the facts that it may follow from. */
export interface Example {
  readonly facts: JsonObject;
  readonly value: Json | undefined;
}

export interface Explainer {
  /** Tried first, at every depth. */
  readonly special?: (at: Pointer, examples: readonly Example[]) => Formula | undefined;
  /** Whether a generated-looking text was made for its example. Without it, nothing is minted. */
  readonly isFresh?: (text: string) => boolean;
  /** When the examples were made. A number that is far from then, and never moves, is no clock. */
  readonly madeAt?: number;
  /** What stands for a value that nothing explains. */
  readonly otherwise: (examples: readonly Example[], at: Pointer) => Formula | undefined;
}

export const constant = (value: Json): Formula => ({ kind: "constant", value });
export const fact = (at: Pointer): Formula => ({ kind: "fact", at });
export const looksGenerated = (value: Json | undefined): value is string =>
  typeof value === "string" && GENERATED.test(value);
export const isTime = (value: Json | undefined): value is string | number => (clockOf(value) ?? 0) > EARLIEST_CLOCK;

const flattened = new WeakMap<JsonObject, [Pointer, Json][]>();

/** Shallow ones first. */
function factsIn(facts: JsonObject): [Pointer, Json][] {
  return remembered(flattened, facts, () => {
    const found = Object.entries(facts).map(([name, value]): [Pointer, Json] => [name, value]);
    for (const [pointer, value] of found) {
      if (!isJsonObject(value) || pointer.split("/").length >= DEEPEST_FACT) continue;
      for (const name of Object.keys(value))
        if (found.length < MOST_FACTS) found.push([below(pointer, name), value[name] as Json]);
    }
    return found.filter(([pointer]) => pointer.includes("/"));
  });
}

const holds = (formula: Formula, { facts, value }: Example): boolean => isSame(evaluate(formula, facts), value);

/** Too particular to be equal by chance. */
const isTelling = (value: Json | undefined): boolean =>
  typeof value !== "boolean" && !isBlank(value) && textOf(value).length >= 3;

/** A fact that gives the value wherever the fact is there. */
function byFact(at: Pointer, examples: readonly Example[], explainer: Explainer): Formula | undefined {
  const name = lastName(at);
  const shown = examples.filter(({ value }) => value !== undefined);
  const seeds = shown.toSorted((a, b) => textOf(b.value).length - textOf(a.value).length).slice(0, 3);
  const candidates = seeds.flatMap(({ facts, value }) =>
    factsIn(facts).flatMap(([pointer, held]): Formula[] => {
      if (isSame(held, value)) return [fact(pointer)];
      const as = isScalar(held)
        ? (Object.keys(CONVERSIONS) as Conversion[]).find((each) => isSame(CONVERSIONS[each](String(held)), value))
        : undefined;
      return as ? [{ kind: "fact", at: pointer, as }] : [];
    }),
  );
  const merit = (formula: Formula): number => {
    if (formula.kind !== "fact") return Number.NEGATIVE_INFINITY;
    const given = examples.filter(({ facts }) => evaluate(formula, facts) !== undefined);
    const source = lastName(formula.at);
    const isCounted = formula.as === "length" || formula.as === "next";
    const affinity = nounOf(source) === nounOf(name) ? 2 : Number(sharesWord(source, name));
    const varies =
      distinct(given.map(({ value }) => textOf(value))).length >
      (isCounted || typeof given[0]?.value === "boolean" ? 2 : 1);
    const isLikely =
      affinity > 0 ||
      varies ||
      given.every(({ value }) => (isCounted ? formula.as === "length" && Number(value) > 20 : isTelling(value)));
    return isLikely && given.every((each) => holds(formula, each))
      ? given.length + affinity * 2 - (formula.as ? 0.5 : 0)
      : Number.NEGATIVE_INFINITY;
  };
  const found = best(candidates, merit);
  const rest = found ? examples.filter(({ facts }) => evaluate(found, facts) === undefined) : [];
  const fallback = rest.length > 0 ? explain(at, rest, explainer) : undefined;
  return found && fallback ? { kind: "first", of: [found, fallback] } : found;
}

const isWordAt = (text: string, index: number, step: number): boolean =>
  /[\p{L}\d]/u.test(text.charAt(index)) || (text.charAt(index) === "." && /\d/.test(text.charAt(index + step)));

/** The text, with the facts that it quotes taken out. */
export function templateOf({ facts, value }: Example): Formula | undefined {
  if (typeof value !== "string" || value.length > LONGEST_TEMPLATE) return undefined;
  const quotable = factsIn(facts)
    .filter(
      ([pointer, held]) =>
        isScalar(held) && held !== "" && (isTelling(held) || !pointer.startsWith("body")) && typeof held !== "boolean",
    )
    .flatMap(([at, held]): [string, Formula][] => [
      [textOf(held), fact(at)],
      [textOf(CONVERSIONS.slug(textOf(held))), { kind: "fact", at, as: "slug" }],
    ])
    .filter(([text]) => text !== "" && value.includes(text))
    .sort(([a], [b]) => b.length - a.length);
  const parts: Formula[] = [];
  let literal = "";
  for (let index = 0; index < value.length; ) {
    const quoted = quotable.find(
      ([text]) =>
        value.startsWith(text, index) && !isWordAt(value, index - 1, -1) && !isWordAt(value, index + text.length, 1),
    );
    if (quoted) parts.push(constant(literal), quoted[1]);
    literal = quoted ? "" : literal + value.charAt(index);
    index += quoted?.[0].length ?? 1;
  }
  return parts.length > 0 && !quotable.some(([text]) => text === value)
    ? { kind: "text", parts: [...parts, constant(literal)] }
    : undefined;
}

function byParts(at: Pointer, examples: readonly Example[], explainer: Explainer): Formula | undefined {
  const values = examples.map(({ value }) => value);
  const part = (name: string, pick: (value: Json | undefined) => Json | undefined): Formula | undefined =>
    explain(
      below(at, name),
      examples.map(({ facts, value }) => ({ facts, value: pick(value) })),
      explainer,
    );
  if (values.every(isJsonObject)) {
    const names = distinct(values.flatMap(Object.keys)).slice(0, MOST_FACTS);
    const members = names.map((name) => [name, part(name, (value) => member(value, name))] as const);
    return { kind: "object", members: members.filter((each): each is [string, Formula] => each[1] !== undefined) };
  }
  const [first] = values;
  if (
    !isJsonArray(first) ||
    first.length > LONGEST_TUPLE ||
    !values.every((each) => isJsonArray(each) && each.length === first.length)
  )
    return undefined;
  return {
    kind: "array",
    items: first.map((_item, index) => part(String(index), (value) => (value as Json[])[index]) ?? constant(null)),
  };
}

/** The simplest formula that gives each example's value. `at` is where the value stands. */
export function explain(at: Pointer, examples: readonly Example[], explainer: Explainer): Formula | undefined {
  const values = examples.map(({ value }) => value);
  if (values.every((value) => value === undefined)) return undefined;
  const found =
    explainer.special?.(at, examples) ?? byFact(at, examples, explainer) ?? byParts(at, examples, explainer);
  if (found) return found;
  const { isFresh, madeAt } = explainer;
  const last = values.at(-1);
  const isSteady = values.every((value) => isSame(value, last));
  const isFixed = isSteady && typeof last === "number" && Math.abs(Number(clockOf(last)) - Number(madeAt)) > YEAR_MS;
  if (isFresh && values.every(isTime) && !isFixed) return { kind: "now", like: last as string | number };
  const template = examples
    .slice(0, 4)
    .map(templateOf)
    .find((each) => each && examples.every((example) => holds(each, example)));
  if (template) return template;
  if (isFresh && values.every(looksGenerated) && (!isSteady || (values.length === 1 && values.every(isFresh))))
    return { kind: "random", like: last as string };
  return isSteady && last !== undefined ? constant(last) : explainer.otherwise(examples, at);
}

export const commonest = <Item>(items: readonly Item[], keyFor: (item: Item) => unknown): Item[] =>
  best(grouped(items, keyFor).values(), ({ length }) => length) ?? [];

export const isFromRequest = (formula: Formula): boolean =>
  ["fact", "link", "text"].includes(formula.kind) || (formula.kind === "first" && formula.of.every(isFromRequest));

/** A flag or a word such as `open`: a value that many entities share, and none owns. */
export const isState = (value: Json | undefined): boolean =>
  value === null ||
  typeof value === "boolean" ||
  (typeof value === "string" && /^(?:[a-z_]{0,20}|[A-Z_]{0,20})$/.test(value));
