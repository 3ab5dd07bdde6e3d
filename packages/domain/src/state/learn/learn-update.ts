import { type JsonObject, member } from "../../json/json.ts";
import { best, distinct } from "../../lists/lists.ts";
import { updated } from "../answer/answer-write.ts";
import { evaluate } from "../answer/evaluate.ts";
import type { Formula, Update } from "../model.ts";
import { isOwn, isSame, namesOf, objectOr } from "../values.ts";
import { differences, effectsOf, type Revision } from "./effects.ts";
import { isTime } from "./explain.ts";
import type { Lore } from "./lore.ts";
import { sentIn, type Writer } from "./writers.ts";

type Merging = Omit<Update, "effects" | "reply">;

/** What a replacement does with the members that were not sent. */
function replacing(
  writer: Writer,
  revisions: readonly Revision[],
  blank: JsonObject,
  keys: readonly string[],
): Merging {
  const unsent = revisions.flatMap((each) =>
    distinct([...Object.keys(each.before), ...Object.keys(each.after)])
      .filter((name) => !Object.hasOwn(sentIn(writer, each.sample.request), name))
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

/**
 * `blank` has the defaults of a new entity. Where the recording cannot tell, PUT replaces what it
 * sends whole, and all else merges.
 */
function mergingOf(writer: Writer, revisions: readonly Revision[], blank: JsonObject): Merging {
  const plain = { kept: [], defaults: {} };
  const [merge, deep]: [Merging, Merging] = [
    { mode: "merge", ...plain },
    { mode: "merge-deep", ...plain },
  ];
  const isNested =
    writer.echo.into !== "" || revisions.some((each) => "attributes" in sentIn(writer, each.sample.request));
  const merges = isNested ? [deep, merge] : [merge, deep];
  const itemwise = (["add", "remove"] as const).map((mode) => ({ mode, ...plain }));
  const merging = best([...merges, ...itemwise], (each) => -missesOf(writer, revisions, each)) ?? merge;
  if (writer.intent !== "create" && (writer.intent !== "update" || writer.endpoint.method !== "PUT")) return merging;
  const keys = writer.family.identity.flatMap((pointer) => namesOf(pointer).slice(0, 1));
  const sendsAll = revisions.every((each) =>
    Object.keys(each.after).every(
      (name) => isOwn(name) || keys.includes(name) || name in sentIn(writer, each.sample.request),
    ),
  );
  // A changed member may be a side effect, not a reset: only one that went, or went back to its default,
  // shows a replacement.
  const resets = revisions.some((each) =>
    Object.keys(each.before).some(
      (name) =>
        !(name in sentIn(writer, each.sample.request)) &&
        !isSame(each.before[name], each.after[name]) &&
        isSame(member(each.after, name), member(blank, name)),
    ),
  );
  return resets || sendsAll ? replacing(writer, revisions, blank, keys) : merging;
}

const missesOf = (writer: Writer, revisions: readonly Revision[], merging: Merging): number =>
  revisions.reduce(
    (sum, each) =>
      sum + differences(updated(each.before, sentIn(writer, each.sample.request), merging), each.after).length,
    0,
  );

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
  return {
    ...merging,
    effects: effectsOf(
      writer,
      revisions,
      (each) => updated(each.before, sentIn(writer, each.sample.request), merging),
      lore,
    ),
  };
}
