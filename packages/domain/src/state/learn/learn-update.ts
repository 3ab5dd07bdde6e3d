import { type Json, type JsonObject, member } from "../../json/json.ts";
import { sentBy, updated } from "../answer/answer-write.ts";
import { evaluate } from "../answer/evaluate.ts";
import { type Conditions, type Effect, type Formula, type Pointer, UNKNOWN_MEMBERS, type Update } from "../model.ts";
import {
  best,
  distinct,
  isOwn,
  isSame,
  isScalar,
  keepMembers,
  lastName,
  leavesOf,
  namesOf,
  objectOr,
  textOf,
  valueAt,
} from "../values.ts";
import type { Sample } from "./endpoints.ts";
import { explain, isTime } from "./explain.ts";
import type { Lore } from "./lore.ts";
import type { Writer } from "./writers.ts";

const TOUCHED_NAME = /updat|modif|chang|edit/i;

/** A recorded update, and the entity on either side of it. */
export interface Revision {
  readonly sample: Sample;
  readonly before: JsonObject;
  readonly after: JsonObject;
}

type Merging = Omit<Update, "effects" | "reply">;

const sentIn = ({ echo }: Writer, { sample }: Revision): JsonObject => sentBy({ ...echo, skipped: [] }, sample.request);

/** What a replacement does with the members that were not sent. */
function replacing(
  writer: Writer,
  revisions: readonly Revision[],
  blank: JsonObject,
  keys: readonly string[],
): Merging {
  const unsent = revisions.flatMap((each) =>
    distinct([...Object.keys(each.before), ...Object.keys(each.after)])
      .filter((name) => !Object.hasOwn(sentIn(writer, each), name))
      .map((name) => ({ name, before: member(each.before, name), after: member(each.after, name) })),
  );
  const reset = unsent.filter(({ before, after }) => !isSame(before, after) && !isTime(after));
  const isReset = (name: string): boolean => reset.some((each) => each.name === name);
  const kept = unsent
    .filter(({ name, after }) => !isReset(name) && !isSame(member(blank, name), after))
    .map(({ name }) => name);
  const defaults = Object.fromEntries(reset.flatMap(({ name, after }) => (after === undefined ? [] : [[name, after]])));
  return { mode: "replace", kept: distinct([...keys, ...kept]), defaults: { ...blank, ...defaults } };
}

function differences(a: JsonObject, b: JsonObject): Pointer[] {
  const [ours, theirs] = [leavesOf(a), leavesOf(b)];
  return distinct([...ours.keys(), ...theirs.keys()]).filter(
    (pointer) => pointer !== UNKNOWN_MEMBERS && !isSame(valueAt(a, pointer), valueAt(b, pointer)),
  );
}

/** `blank` has the defaults of a new entity. Where the recording cannot tell, PUT replaces what it sends whole, and all else merges. */
function mergingOf(writer: Writer, revisions: readonly Revision[], blank: JsonObject): Merging {
  const plain = { kept: [], defaults: {} };
  const [merge, deep]: [Merging, Merging] = [
    { mode: "merge", ...plain },
    { mode: "merge-deep", ...plain },
  ];
  const isNested = writer.echo.into !== "" || revisions.some((each) => "attributes" in sentIn(writer, each));
  const merges = isNested ? [deep, merge] : [merge, deep];
  const { method } = writer.endpoint;
  if (writer.intent === "action" || writer.intent === "delete" || (method !== "PUT" && writer.intent !== "create")) {
    return best(merges, (each) => -missesOf(writer, revisions, each)) ?? merge;
  }
  const keys = writer.family.identity.flatMap((pointer) => namesOf(pointer).slice(0, 1));
  const replace = replacing(writer, revisions, blank, keys);
  const sendsAll = revisions.every((each) =>
    Object.keys(each.after).every((name) => isOwn(name) || keys.includes(name) || name in sentIn(writer, each)),
  );
  // A changed member may be a side effect, not a reset: only one that went, or went back to its default, shows a replacement.
  const resets = revisions.some((each) =>
    Object.keys(each.before).some(
      (name) =>
        !(name in sentIn(writer, each)) &&
        !isSame(each.before[name], each.after[name]) &&
        isSame(member(each.after, name), member(blank, name)),
    ),
  );
  return resets || sendsAll ? replace : (best(merges, (each) => -missesOf(writer, revisions, each)) ?? merge);
}

const missesOf = (writer: Writer, revisions: readonly Revision[], merging: Merging): number =>
  revisions.reduce(
    (sum, each) => sum + differences(updated(each.before, sentIn(writer, each), merging), each.after).length,
    0,
  );

/** The inputs that brought a side effect about, where other requests did not have it. */
function conditionFor(writer: Writer, causes: readonly Revision[], all: readonly Revision[]): Conditions {
  const inputsIn = ({ sample }: Revision): [Pointer, Json][] =>
    [...leavesOf(sample.request.body, "body")].filter(
      ([input]) => input !== "body" && !writer.keys.some((key) => key.input === input),
    );
  const [first] = causes;
  const common = (first ? inputsIn(first) : []).filter(([input, value]) =>
    causes.every(({ sample }) => isSame(valueAt(sample.request, input), value)),
  );
  const switches = common.filter(([, value]) => typeof value === "boolean");
  const conditions: Conditions = (switches.length > 0 ? switches : common).map(([input, value]) => [
    input,
    textOf(value),
  ]);
  return conditions.length === 0 && causes.length < all.length ? [["body", "never"]] : conditions;
}

function effectOn(
  pointer: Pointer,
  writer: Writer,
  changed: readonly Revision[],
  all: readonly Revision[],
  lore: Lore,
): Effect | undefined {
  const values = changed.map(({ after }) => valueAt(after, pointer));
  const isCounted = changed.every(
    ({ before }, index) => typeof values[index] === "number" && values[index] === Number(valueAt(before, pointer)) + 1,
  );
  const examples = changed.map(({ sample, after }, index) => ({
    facts: {
      ...sample.request,
      item: keepMembers(
        after,
        (name, value) =>
          name !== pointer &&
          isScalar(value) &&
          writer.family.identity.concat(writer.keys.flatMap(({ members }) => members)).includes(name),
      ),
    },
    value: values[index],
  }));
  const value: Formula | undefined = isCounted
    ? { kind: "fact", at: `before/${pointer}`, as: "next" }
    : explain(pointer, examples, { isFresh: lore.isFresh, special: lore.link, otherwise: () => undefined });
  if (!value) return undefined;
  const isFixed = ["constant", "now", "random", "array", "object"].includes(value.kind) || isCounted;
  const isRoutine =
    value.kind !== "constant" && (TOUCHED_NAME.test(lastName(pointer)) || /version|revision/i.test(pointer));
  const others = all.filter(
    (each) =>
      !changed.includes(each) && !(value.kind === "constant" && isSame(valueAt(each.after, pointer), value.value)),
  );
  const when = isFixed && !isRoutine ? conditionFor(writer, changed, [...changed, ...others]) : [];
  return when.some(([input]) => input === "body") ? undefined : { member: pointer, value, when };
}

export function updateOf(
  writer: Writer,
  revisions: readonly Revision[],
  defaults: Formula | undefined,
  lore: Lore,
): Omit<Update, "reply"> {
  const members = defaults?.kind === "object" ? defaults.members : [];
  const blank = objectOr(
    evaluate({ kind: "object", members: members.filter(([, each]) => !["now", "random"].includes(each.kind)) }, {}),
  );
  const merging = mergingOf(writer, revisions, blank);
  const surprises = revisions.map((each) => {
    const predicted = updated(each.before, sentIn(writer, each), merging);
    // A member that turned into an object, or back, changed as a whole.
    const whole = (pointer: Pointer): Pointer => {
      const [top = ""] = pointer.split("/");
      return isScalar(valueAt(predicted, top)) || !valueAt(predicted, top) || !valueAt(each.after, top) ? top : pointer;
    };
    return distinct(differences(predicted, each.after).map(whole)).filter(
      (pointer) => valueAt(each.after, pointer) !== undefined,
    );
  });
  const effects = distinct(surprises.flat())
    .slice(0, 100)
    .flatMap(
      (pointer) =>
        effectOn(
          pointer,
          writer,
          revisions.filter((_each, index) => surprises[index]?.includes(pointer)),
          revisions,
          lore,
        ) ?? [],
    );
  return { ...merging, effects };
}
