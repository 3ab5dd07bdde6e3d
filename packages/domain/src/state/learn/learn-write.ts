import type { JsonObject } from "../../json/json.ts";
import { distinct } from "../../lists/lists.ts";
import { keyFacts } from "../answer/locate.ts";
import type { Creation, Effect, Formula, Pointer, Reply, Update, WriteBehaviour } from "../model.ts";
import { below, isSame, valueAt } from "../values.ts";
import type { Deed } from "./deeds.ts";
import type { Birth } from "./defaults.ts";
import type { Revision } from "./effects.ts";
import { type Sample, spread } from "./endpoints.ts";
import type { History } from "./history.ts";
import { inheritedMembers, mouldsOf } from "./learn-creation.ts";
import { echoOf, formulasOf, optionsOf } from "./learn-echo.ts";
import { updateOf } from "./learn-update.ts";
import type { Lore } from "./lore.ts";
import { refusalsOf, refusesItsAddress } from "./refusals.ts";
import { itemAt, replyOf } from "./replies.ts";
import { isIdName } from "./route-words.ts";
import type { Writer } from "./writers.ts";
import { entityPointer } from "./written.ts";

const MOST_EXAMPLES = 20;

export type WriteParts = Omit<WriteBehaviour, "missing">;

const wasSeen = ({ after }: Deed): boolean => (after?.lenses.length ?? 0) > 0;

/** Writes whose outcome a read showed teach more than those whose outcome is a guess. */
function instructive(deeds: readonly Deed[]): readonly Deed[] {
  const seen = deeds.filter((each) => wasSeen(each) && (each.before?.lenses.length ?? 1) > 0);
  return spread(seen.length > 0 ? seen : deeds, MOST_EXAMPLES);
}

const birthsBy = ({ deeds }: History, writer: Writer): Birth[] =>
  instructive(deeds.filter((each) => each.writer === writer && !each.before)).flatMap(({ sample, after }) =>
    after?.entity ? [{ sample, entity: after.entity }] : [],
  );

function writeReply(
  { family, keys }: Writer,
  examples: readonly { sample: Sample; entity: JsonObject }[],
  lore: Lore,
): Reply | null {
  const at = examples[0] && entityPointer(family, examples[0].sample);
  return replyOf(
    examples.map(({ sample, entity }) => ({
      sample,
      facts: { item: entity, ...sample.request, ...keyFacts(keys, sample.request) },
    })),
    (pointer, some) => itemAt(at)?.(pointer, some) ?? lore.tally(pointer),
    lore.isFresh,
  );
}

/** The parts of a formula that translate an input, without their fallbacks. */
function translations(formula: Formula, member: Pointer): Effect[] {
  if (formula.kind === "object")
    return formula.members.flatMap(([name, each]) => translations(each, below(member, name)));
  const value = formula.kind === "first" ? formula.of[0] : formula;
  const isTranslation = (value?.kind === "link" || value?.kind === "fact") && value.at.startsWith("body/");
  return isTranslation ? [{ member, value, when: [] }] : [];
}

function learnCreation(history: History, writer: Writer, lore: Lore): Creation | null {
  const births = birthsBy(history, writer);
  const isMinted = writer.family.identity.some((member) => isIdName(member, writer.family.noun));
  const isShown = history.deeds.some(
    (each) => each.writer === writer && !each.before && (wasSeen(each) || each.sample.exchange.status === 201),
  );
  const reply = isShown || isMinted ? writeReply(writer, births, lore) : null;
  return (
    reply && {
      moulds: mouldsOf(history, writer, births, lore),
      inherited: inheritedMembers(history, writer, births),
      ...refusalsOf(history, writer),
      reply,
    }
  );
}

function learnUpdate(
  writer: Writer,
  revisions: readonly Revision[],
  model: { create: Creation | null; echo: Writer["echo"] } | undefined,
  lore: Lore,
): Update | null {
  const reply = writeReply(
    writer,
    revisions.map(({ sample, after }) => ({ sample, entity: after })),
    lore,
  );
  if (!reply) return null;
  const defaults = model?.create?.moulds.at(-1)?.defaults;
  const update = updateOf(writer, revisions, defaults, lore);
  // An update translates its inputs as the create does, though the recording may not show it.
  const isAlike = defaults && writer.intent === "update" && model?.echo.from === writer.echo.from;
  const shared = (isAlike ? translations(defaults, "") : []).filter(
    ({ member }) => !update.effects.some((each) => `${member}/`.startsWith(`${each.member}/`)),
  );
  return { ...update, effects: [...update.effects, ...shared], reply };
}

/** The answer that HTTP prescribes where a PUT finds its entity there already. */
const asUpdate = (reply: Reply): Reply => (reply.status === 201 ? { ...reply, status: reply.json ? 200 : 204 } : reply);

/** `model` is a create of the same collection, whose defaults and translations an update shares. */
export function learnWrite(
  history: History,
  writer: Writer,
  model: WriteParts | undefined,
  lore: Lore,
): WriteParts | undefined {
  const { intent, keys, family } = writer;
  const deeds = history.deeds.filter(({ writer: each }) => each.endpoint === writer.endpoint);
  if (intent === "other" || deeds.some((each) => each.writer !== writer)) return undefined;
  const changes = instructive(deeds.filter(({ before, after }) => before?.entity && after?.entity));
  const revisions = changes.map(({ sample, before, after }) => ({
    sample,
    before: before?.entity ?? {},
    after: after?.entity ?? {},
  }));
  const isIdle = ({ before, after }: Revision): boolean => isSame(before, after);
  // An action is only known by what it was seen to change.
  if (intent === "action" && (!changes.every(wasSeen) || revisions.every(isIdle))) return undefined;
  const create = learnCreation(history, writer, lore);
  const update = learnUpdate(writer, revisions, create ? { create, echo: writer.echo } : model, lore);
  const removals = deeds.flatMap(({ sample, before, after }) =>
    after?.exists === false ? [{ sample, entity: before?.entity ?? {} }] : [],
  );
  const remove = update ? null : writeReply(writer, spread(removals, MOST_EXAMPLES), lore);
  if (!create && !update && !remove) return undefined;

  const formulas = formulasOf(create, update);
  const echo = echoOf(
    writer,
    [...birthsBy(history, writer), ...revisions.map(({ sample, after }) => ({ sample, entity: after }))],
    formulas,
  );
  const inherited = intent === "update" && model?.echo.from === echo.from ? model.echo : { skipped: [], refused: [] };
  const sentKeys = keys.flatMap(({ input }) =>
    input.startsWith(`${echo.from}/`) ? [input.slice(echo.from.length + 1)] : [],
  );
  const isSent = (name: string): boolean =>
    revisions.some(({ sample }) => valueAt(sample.request, below(echo.from, name)) !== undefined);
  // A write to an item's own address that was only seen to make it, and to refuse a second time, is no upsert.
  const isUpsert = intent === "update" && create !== null && (update !== null || !refusesItsAddress(writer, create));
  return {
    role: intent === "action" ? "update" : isUpsert ? "upsert" : intent === "update" && create ? "create" : intent,
    collection: family.name,
    keys,
    echo: {
      ...echo,
      skipped: distinct([
        ...echo.skipped,
        ...inherited.skipped.filter((name) => !isSent(name)),
        ...(echo.only ? sentKeys : []),
      ]),
      refused: distinct([...echo.refused, ...inherited.refused.filter((name) => !isSent(name))]),
    },
    takesArray: writer.endpoint.takesArray,
    options: optionsOf(writer, formulas),
    create,
    update:
      update ??
      (isUpsert ? { mode: "merge", kept: [], defaults: {}, effects: [], reply: asUpdate(create.reply) } : null),
    remove,
  };
}
