import { isJsonObject, type Json, type JsonObject, member } from "../../json/json.ts";
import { stringifyJson } from "../../json/json-text.ts";
import { distinct } from "../../lists/lists.ts";
import { keyFacts } from "../answer/locate.ts";
import type { Binding, Formula, Pointer, Reply, View } from "../model.ts";
import { isOwn, objectOr } from "../values.ts";
import { type Endpoint, type Sample, spread } from "./endpoints.ts";
import { commonest, constant, type Example, type Explainer, explain, templateOf } from "./explain.ts";
import type { History } from "./history.ts";

const MOST_EXAMPLES = 12;
/** Others, such as `etag`, describe one recorded answer. */
const LASTING_HEADER = /^(?:content-type|location|link)$|total|count/;

export interface ReplyExample {
  readonly sample: Sample;
  readonly facts: JsonObject;
}

/** What a tool leaves out of the entities that it shows. */
export function viewOf(pairs: readonly (readonly [shown: Json | undefined, entity: Json | undefined])[]): View {
  const shown = new Set(pairs.flatMap(([each]) => Object.keys(objectOr(each))));
  const held = distinct(pairs.flatMap(([, entity]) => Object.keys(objectOr(entity)))).filter((name) => !isOwn(name));
  const isBlanked = (name: string): boolean =>
    pairs.every(([each]) => member(each, name) === null) &&
    pairs.some(([, entity]) => (member(entity, name) ?? null) !== null);
  return { omit: held.filter((name) => !shown.has(name)), blank: held.filter(isBlanked) };
}

/** Shows the entity at `pointer` of the answer. */
export const itemAt =
  (pointer: Pointer | undefined): Explainer["special"] =>
  (at, examples) =>
    at === pointer && examples.every(({ value }) => isJsonObject(value))
      ? { kind: "item", view: viewOf(examples.map(({ value, facts }) => [value, facts.item])) }
      : undefined;

function firstAsItStands(examples: readonly Example[]): Formula | undefined {
  const [first] = examples;
  if (first?.value === undefined || examples.some(({ value }) => value === undefined)) return undefined;
  return templateOf(first) ?? constant(first.value);
}

/** The answer that most of the examples got. A header's pointer is its name after a colon. */
export function replyOf(
  all: readonly ReplyExample[],
  special?: Explainer["special"],
  isFresh?: Explainer["isFresh"],
): Reply | null {
  const examples = spread(
    commonest(all, ({ sample }) => `${sample.exchange.status} ${sample.answer === undefined}`),
    MOST_EXAMPLES,
  );
  const [first] = examples;
  if (first?.sample.exchange.response_encoding !== "text") return null;
  const formulaFor = (at: Pointer, pick: (sample: Sample) => Json | undefined): Formula | undefined =>
    explain(
      at,
      examples.map(({ sample, facts }) => ({ facts, value: pick(sample) })),
      { special, isFresh, otherwise: firstAsItStands },
    );
  const names = distinct(examples.flatMap(({ sample }) => Object.keys(sample.exchange.response_headers))).filter(
    (name) => LASTING_HEADER.test(name),
  );
  const headers = names.flatMap((name) => {
    const pick = ({ exchange }: Sample): string | undefined => exchange.response_headers[name];
    const formula = name === "content-type" ? constant(pick(first.sample) ?? "") : formulaFor(`:${name}`, pick);
    return formula ? [[name, formula] as const] : [];
  });
  const json = first.sample.answer !== undefined;
  const body =
    formulaFor("", ({ answer, exchange }) => (json ? answer : (exchange.response_body ?? ""))) ?? constant("");
  return { status: first.sample.exchange.status, headers, body, json };
}

/** Refusals of a request's form or of its sender say nothing about the item. */
const saysMissing = ({ exchange: { status } }: Sample): boolean =>
  status < 300 || [400, 403, 404, 410, 500].includes(status);

/** The app's answer for an item that does not exist. */
export function missingReply(
  { misses }: History,
  { endpoint, keys }: { endpoint: Endpoint; keys: readonly Binding[] },
): Reply | null {
  const examples = endpoint.samples
    .filter((each) => misses.has(each) && saysMissing(each))
    .map((sample) => ({ sample, facts: keyFacts(keys, sample.request) }));
  const plain = examples.filter(({ sample }) => sample.exchange.status === 404);
  return replyOf(plain.length > 0 ? plain : examples);
}

/** A not-found answer that does not speak of its own collection serves those that showed none. */
export function generalMissingReply(histories: readonly History[]): Reply | null {
  for (const history of histories) {
    const replies = history.family.sources.map((source) => missingReply(history, source));
    const found = replies.find(
      (reply) =>
        reply?.status === 404 &&
        !stringifyJson(reply.body)
          .toLowerCase()
          .includes(history.family.noun.split("_").at(-1) ?? ""),
    );
    if (found) return found;
  }
  return null;
}

/** The embedded values that a variant shows and the plain call does not. */
export function extrasIn(shown: readonly Json[], plain: readonly Json[]): string[] {
  const embedded = (items: readonly Json[]): string[] =>
    distinct(
      items.flatMap((item) =>
        Object.entries(objectOr(item)).flatMap(([name, value]) => (typeof value === "object" ? [name] : [])),
      ),
    );
  const usual = embedded(plain);
  return embedded(shown).filter((name) => !usual.includes(name) && shown.every((item) => member(item, name)));
}
