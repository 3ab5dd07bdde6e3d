import { isCredentialName } from "../../credentials/index.ts";
import { type JsonObject, jsonType } from "../../json/json.ts";
import { stringifyJson } from "../../json/json-text.ts";
import { distinct, grouped } from "../../lists/lists.ts";
import { optionsIn } from "../answer/answer-write.ts";
import type { Creation, Echo, Formula, Pointer, Serial, Update, WriteBehaviour } from "../model.ts";
import { below, isBlank, isSame, lastName, leavesOf, objectOr, textOf, valueAt } from "../values.ts";
import { type Sample, spread } from "./endpoints.ts";
import type { Writer } from "./writers.ts";

/** The formulas of a write, each with the member that it gives. */
type Formulas = readonly (readonly [Pointer, Formula | Serial])[];

export function formulasOf(create: Creation | null, update: Update | null): Formulas {
  return [
    ...(create?.moulds ?? []).flatMap(({ keys, defaults }) => [
      ...keys,
      ...(defaults.kind === "object" ? defaults.members : []),
    ]),
    ...(update?.effects.map(({ member, value }) => [member, value] as const) ?? []),
  ];
}

const usesInput = (formulas: Formulas, input: Pointer): boolean =>
  stringifyJson(formulas).includes(`"at":${JSON.stringify(input)}`);

/**
 * Sorts the sent members into those that are stored as they are, those that are not, and those that
 * the model cannot follow.
 */
export function echoOf(
  writer: Writer,
  outcomes: readonly { sample: Sample; entity: JsonObject }[],
  formulas: Formulas,
): Echo {
  const { from, into } = writer.echo;

  const sent = outcomes.flatMap(({ sample, entity }) =>
    Object.entries(objectOr(valueAt(sample.request, from))).map(([name, value]) => ({
      name,
      value,
      stored: valueAt(entity, below(into, name)),
    })),
  );
  const [skipped, refused]: [string[], string[]] = [[], []];
  for (const [name, uses] of grouped(sent, (each) => each.name)) {
    const altered = uses.filter(({ value, stored }) => !isSame(value, stored) && !(isBlank(value) && isBlank(stored)));
    if (altered.length === 0) continue;
    const isTranslated = usesInput(
      formulas.filter(([member]) => `${member}/`.startsWith(`${below(into, name)}/`)),
      below(from, name),
    );
    const isReshaped = altered.some(
      ({ value, stored }) => !isBlank(stored) && jsonType(value) !== jsonType(stored ?? null),
    );
    if (isTranslated || uses.every(({ stored }) => stored === undefined)) skipped.push(name);
    else if (isReshaped) refused.push(name);
  }
  const only = writer.intent === "action" || writer.intent === "delete" ? distinct(sent.map(({ name }) => name)) : null;
  const shown = [...writer.family.examples, ...outcomes.map(({ entity }) => entity)].flatMap((each) => [
    ...leavesOf(each).keys(),
  ]);
  return { from, into, skipped, refused, only, shownSecrets: distinct(shown).map(lastName).filter(isCredentialName) };
}

/** An option is understood where a formula uses it, and otherwise only with the values that were recorded. */
export function optionsOf({ endpoint, echo }: Writer, formulas: Formulas): WriteBehaviour["options"] {
  const sent = spread(endpoint.successes, 200).flatMap(({ request }) => optionsIn(echo, request));
  return Array.from(
    grouped(sent, ([input]) => input),
    ([input, uses]) => [input, usesInput(formulas, input) ? null : distinct(uses.map(([, value]) => textOf(value)))],
  );
}
