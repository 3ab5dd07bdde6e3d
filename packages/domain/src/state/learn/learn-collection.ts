import type { Json } from "../../json/json.ts";
import { distinct, distinctBy, grouped } from "../../lists/lists.ts";
import { restOf } from "../answer/answer-read.ts";
import type { Behaviour, Collection, Conditions, Parent, Reply, Variant } from "../model.ts";
import { isOwn, valueAt } from "../values.ts";
import type { Deed } from "./deeds.ts";
import type { Endpoint } from "./endpoints.ts";
import type { History } from "./history.ts";
import { learnCount, learnList } from "./learn-list.ts";
import { learnWrite, type WriteParts } from "./learn-write.ts";
import type { Lore } from "./lore.ts";
import { ownersOf } from "./owners.ts";
import { extrasIn, itemAt, missingReply, replyOf } from "./replies.ts";
import type { Source } from "./sources.ts";
import { absentAddresses, startRows } from "./start-state.ts";
import { entityBefore } from "./track.ts";
import type { Writer } from "./writers.ts";

const MOST_VARIANTS = 20;

/** The plainest variant comes first. */
function variantsOf({ shown }: History, source: Source): Variant[] {
  const examples = source.endpoint.successes.flatMap((sample) => {
    const [track] = shown.get(sample) ?? [];
    const item = track && entityBefore(track, sample.position);
    return item
      ? [{ sample, facts: { item, ...(sample.request.body !== undefined && { body: sample.request.body }) } }]
      : [];
  });
  const shownIn = (some: typeof examples): Json[] =>
    some.map(({ sample }) => valueAt(sample.answer, source.at) ?? null);
  const variants = grouped(examples, ({ sample }) => restOf(source, sample.request));
  return [...variants]
    .sort(([a], [b]) => a.length - b.length)
    .slice(0, MOST_VARIANTS)
    .flatMap(([inputs, some]) => {
      const reply = replyOf(some, itemAt(source.at));
      return reply ? [{ inputs, reply, extras: extrasIn(shownIn(some), shownIn(variants.get("") ?? some)) }] : [];
    });
}

/** What is known of the whole app. */
interface App {
  readonly lore: Lore;
  readonly deletions: ReadonlyMap<number, Deed>;
  readonly counts: readonly Endpoint[];
  readonly missing: Reply | null;
}

/**
 * A PUT stores an entity that is not there yet, in an app whose callers choose the keys and that was
 * not seen to refuse.
 */
const asUpsert = (write: WriteParts, model: WriteParts | undefined): WriteParts =>
  write.update && !write.create && model?.create?.moulds.every(({ keys }) => keys.length === 0)
    ? {
        ...write,
        role: write.role === "create" ? "create" : "upsert",
        create: { ...model.create, required: [], reply: write.update.reply },
      }
    : write;

/** A collection, and what each of its tools does with it. */
export function learnCollection(
  history: History,
  writers: readonly Writer[],
  { lore, deletions, counts, missing: appMissing }: App,
): { collection: Collection; behaviours: Map<Endpoint, Behaviour> } {
  const { family } = history;

  const missingFor = (user: Source | Writer): Reply | null => missingReply(history, user);
  const refusals = [...family.sources, ...writers].map(missingFor);
  const usualMissing = refusals.find((reply) => reply && reply.status >= 400) ?? appMissing;

  const behaviours = new Map<Endpoint, Behaviour>();
  const listed: Conditions[] = [];
  // A count takes after the first list on its route, so the best known comes first.
  for (const source of family.sources.toSorted((a, b) => b.endpoint.successes.length - a.endpoint.successes.length)) {
    const { endpoint, keys } = source;
    if (source.kind === "item") {
      const missing = missingFor(source) ?? usualMissing;
      behaviours.set(endpoint, {
        role: "read",
        collection: family.name,
        keys,
        variants: variantsOf(history, source),
        missing,
      });
      continue;
    }
    const learned = learnList(history, source);
    behaviours.set(endpoint, learned.list);
    for (const part of learned.listed) listed.push(part);
    for (const each of counts.filter(({ stem }) => stem.join() === endpoint.stem.join())) {
      const count = behaviours.has(each) ? undefined : learnCount(each, learned.list);
      if (count) behaviours.set(each, count);
    }
  }
  const creators = new Set(history.deeds.filter(({ before }) => !before).map(({ writer }) => writer));
  let model: WriteParts | undefined;
  for (const writer of writers.toSorted((a, b) => Number(creators.has(b)) - Number(creators.has(a)))) {
    const write = learnWrite(history, writer, model, lore);
    if (write?.create) model ??= write;
    if (!write) continue;
    const missing = missingFor(writer);
    const mayStore = writer.endpoint.method === "PUT" && writer.intent !== "action" && !missing;
    behaviours.set(writer.endpoint, {
      ...(mayStore ? asUpsert(write, model) : write),
      missing: missing ?? usualMissing,
    });
  }
  const rows = startRows(history);
  const scopes = distinct(family.sources.flatMap(({ keys }) => keys.flatMap(({ members }) => members))).filter(isOwn);
  const collection = {
    name: family.name,
    identity: family.identity,
    rows,
    listed: distinctBy(listed, (part) => JSON.stringify(part)),
    absent: absentAddresses(history),
    unplaced: scopes.filter((member) => rows.some((row) => row && valueAt(row, member) === undefined)),
    nests: history.nests,
    owners: ownersOf(history, deletions),
  };
  return { collection, behaviours };
}

/** Finds the item read that the leading part of an endpoint's path spells. */
export function parentsIn(behaviours: ReadonlyMap<Endpoint, Behaviour>): (endpoint: Endpoint) => Parent | null {
  const reads = new Map(
    [...behaviours].flatMap(([{ slots, endsInSlot }, each]) =>
      each.role === "read" && endsInSlot ? [[slots.at(-1)?.place, each] as const] : [],
    ),
  );
  return (endpoint) => {
    const above = endpoint.endsInSlot ? endpoint.slots.slice(0, -1) : endpoint.slots;
    const read = above
      .map(({ place }) => reads.get(place))
      .findLast((each) => each && each.collection !== behaviours.get(endpoint)?.collection);
    if (!read) return null;
    const keys = read.keys.map(({ members }, index) => ({ input: above[index]?.input ?? "", members }));
    return {
      collection: read.collection,
      keys,
      missing: read.missing && read.missing.status >= 400 ? read.missing : null,
    };
  };
}
