import { isJsonArray, isJsonObject, type Json, type JsonObject } from "../../json/json.ts";
import { distinctBy, grouped, present, remembered } from "../../lists/lists.ts";
import type { Formula, Pointer } from "../model.ts";
import { isSame, isScalar, lastName, leavesOf, listOf, textOf, valueAt } from "../values.ts";
import type { Sample } from "./endpoints.ts";
import { type Example, isTime, looksGenerated } from "./explain.ts";
import { addressShapes } from "./families.ts";
import type { History } from "./history.ts";
import { sharesWord } from "./route-words.ts";

/** What the other collections can tell about a written value. */
export interface Lore {
  /** Whether no entity held this generated-looking text at the start. */
  isFresh(text: string): boolean;
  /** Explains a number in a write's answer that rises from each write to the next. */
  tally(at: Pointer): Formula | undefined;
  /** Explains an embedded entity by the input that named it, as `labels: [1]` names a label. */
  link(at: Pointer, examples: readonly Example[]): Formula | undefined;
}

function generatedTexts(histories: readonly History[]): Set<string> {
  const texts = new Set<string>();
  for (const {
    versions: [first],
  } of histories.flatMap(({ tracks }) => tracks)) {
    if (first?.since === -1)
      for (const value of leavesOf(first.seen, "", 2).values()) if (looksGenerated(value)) texts.add(value);
  }
  return texts;
}

/** Counters and clocks in an embedded copy may lag. */
function isCopyOf(copy: JsonObject, entity: JsonObject): boolean {
  const names = Object.keys(copy);
  return names.length > 1 && names.filter((name) => isSame(copy[name], entity[name])).length >= names.length * 0.7;
}

function tallyAt(at: Pointer, writes: readonly Sample[]): Formula | undefined {
  const numbered = writes.filter(({ answer }) => Number.isInteger(valueAt(answer, at)));
  const numbers = numbered.map(({ answer }) => Number(valueAt(answer, at)));
  const isShared = new Set(numbered.map(({ call }) => call.method)).size > 1 && !numbers.some(isTime);
  return isShared &&
    numbers.length > 2 &&
    numbers.every((each, index) => index === 0 || each > Number(numbers[index - 1]))
    ? { kind: "tally", first: Number(numbers[0]) }
    : undefined;
}

export function loreOf(histories: readonly History[]): Lore {
  const samples = histories.flatMap(({ deeds }) => deeds.map(({ sample }) => sample));
  const writes = distinctBy(samples, ({ position }) => position)
    .sort((a, b) => a.position - b.position)
    .slice(0, 200);
  const memory = new Map<string, Set<string>>();
  const indexes = new Map<string, Map<string, JsonObject[]>>();
  const holders = ({ family, tracks }: History, member: Pointer, value: Json | undefined): JsonObject[] =>
    remembered(indexes, `${family.name}\n${member}`, () =>
      grouped(present(tracks.map(({ versions }) => versions.findLast(({ entity }) => entity)?.entity)), (entity) =>
        textOf(valueAt(entity, member)),
      ),
    ).get(textOf(value)) ?? [];

  function link(at: Pointer, examples: readonly Example[]): Formula | undefined {
    const filled = examples.filter(({ value }) => listOf(value).length > 0 && listOf(value).every(isJsonObject));
    const [first] = filled;
    const copy = listOf(first?.value)[0];
    if (!first || !isJsonObject(copy) || at === "") return undefined;
    const inputs = [...leavesOf({ body: first.facts.body ?? {}, path: first.facts.path ?? {} })].filter(
      ([input, value]) =>
        listOf(value).every(isScalar) &&
        (input.startsWith("path/") || sharesWord(input.slice("body/".length), lastName(at))),
    );
    for (const history of inputs.length > 0 ? histories : []) {
      for (const by of addressShapes(history.family).flatMap((shape) => shape.slice(-1))) {
        const keysIn = (value: Json | undefined): string =>
          listOf(value)
            .map((each) => textOf(isJsonObject(each) ? valueAt(each, by) : each))
            .sort()
            .join();
        const [input] =
          inputs.find(([each]) => filled.every(({ facts, value }) => keysIn(valueAt(facts, each)) === keysIn(value))) ??
          [];
        if (input === undefined || !holders(history, by, valueAt(copy, by)).some((entity) => isCopyOf(copy, entity)))
          continue;
        return {
          kind: "link",
          collection: history.family.name,
          by,
          at: input,
          members: Object.keys(copy),
          many: isJsonArray(first.value),
        };
      }
    }
    return undefined;
  }

  return {
    link,
    tally: (at) => tallyAt(at, writes),
    isFresh: (text) => !remembered(memory, "generated", () => generatedTexts(histories)).has(text),
  };
}
