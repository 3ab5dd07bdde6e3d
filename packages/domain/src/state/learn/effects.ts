import { isJsonObject, type JsonObject } from "../../json/json.ts";
import { distinct } from "../../lists/lists.ts";
import { type Conditions, type Effect, type Formula, type Pointer, UNKNOWN_MEMBERS } from "../model.ts";
import { isSame, isScalar, keepMembers, lastName, leavesOf, textOf, valueAt } from "../values.ts";
import type { Sample } from "./endpoints.ts";
import { explain, isFromRequest, isState } from "./explain.ts";
import type { Lore } from "./lore.ts";
import type { Writer } from "./writers.ts";

const MOST_EFFECTS = 100;
const SWITCH_NAME = /stat(?:e|us)$|stage$/i;
const TOUCHED_NAME = /updat|modif|chang|edit|version|revision/i;

/** A recorded update, and the entity on either side of it. */
export interface Revision {
  readonly sample: Sample;
  readonly before: JsonObject;
  readonly after: JsonObject;
}

export function differences(a: JsonObject, b: JsonObject): Pointer[] {
  const [ours, theirs] = [leavesOf(a), leavesOf(b)];
  return distinct([...ours.keys(), ...theirs.keys()]).filter(
    (pointer) => pointer !== UNKNOWN_MEMBERS && !isSame(valueAt(a, pointer), valueAt(b, pointer)),
  );
}

/** The switches, such as `state: closed`, that were set whenever a side effect came about. An action needs none. */
function causeOf(writer: Writer, changed: readonly Revision[]): Conditions | undefined {
  const inputs = [...leavesOf(changed[0]?.sample.request.body, "body")].filter(
    ([input]) => input !== "body" && !writer.keys.some((key) => key.input === input),
  );
  if (inputs.length === 0) return writer.intent === "action" || writer.intent === "delete" ? [] : undefined;
  const switches = inputs.filter(
    ([input, value]) =>
      (typeof value === "boolean" || SWITCH_NAME.test(input)) &&
      changed.every(({ sample }) => isSame(valueAt(sample.request, input), value)),
  );
  return switches.length === 1 ? switches.map(([input, value]) => [input, textOf(value)]) : undefined;
}

function effectOn(pointer: Pointer, writer: Writer, changed: readonly Revision[], lore: Lore): Effect | undefined {
  const keys = [...writer.family.identity, ...writer.keys.flatMap(({ members }) => members)];
  const examples = changed.map(({ sample, after }) => ({
    facts: {
      ...sample.request,
      item: keepMembers(after, (name, value) => name !== pointer && isScalar(value) && keys.includes(name)),
    },
    value: valueAt(after, pointer),
  }));
  const isCounted = changed.every(
    ({ before }, index) => examples[index]?.value === Number(valueAt(before, pointer)) + 1,
  );
  const value: Formula | undefined = isCounted
    ? { kind: "fact", at: `before/${pointer}`, as: "next" }
    : explain(pointer, examples, { isFresh: lore.isFresh, special: lore.link, otherwise: () => undefined });
  if (!value) return undefined;
  const isRoutine = TOUCHED_NAME.test(lastName(pointer)) && (value.kind !== "constant" || /by|user/i.test(pointer));
  if (isCounted ? isRoutine : isRoutine || isFromRequest(value)) return { member: pointer, value, when: [] };
  // Only flags, states and times are the same for every entity: any other value was this one's own.
  const isCommon = (each: Formula): boolean =>
    each.kind === "array"
      ? changed.length > 1 && each.items.every(isCommon)
      : each.kind === "now" || (each.kind === "constant" && isState(each.value));
  const when = isCommon(value) ? causeOf(writer, changed) : undefined;
  return when && { member: pointer, value, when };
}

/** What updates do beyond storing what was sent, which `predict` does. */
export function effectsOf(
  writer: Writer,
  revisions: readonly Revision[],
  predict: (revision: Revision) => JsonObject,
  lore: Lore,
): Effect[] {
  const surprises = revisions.map((each) => {
    const predicted = predict(each);
    // A member that turned into an object, or back, changed as a whole.
    const whole = (pointer: Pointer): Pointer => {
      const [top = ""] = pointer.split("/");
      return isJsonObject(valueAt(predicted, top)) && isJsonObject(valueAt(each.after, top)) ? pointer : top;
    };
    return distinct(differences(predicted, each.after).map(whole)).filter(
      (pointer) => valueAt(each.after, pointer) !== undefined,
    );
  });
  return distinct(surprises.flat())
    .slice(0, MOST_EFFECTS)
    .flatMap(
      (pointer) =>
        effectOn(
          pointer,
          writer,
          revisions.filter((_each, index) => surprises[index]?.includes(pointer)),
          lore,
        ) ?? [],
    );
}
