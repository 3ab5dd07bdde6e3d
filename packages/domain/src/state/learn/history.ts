import { best, distinct, present } from "../../lists/lists.ts";
import { addressesOf } from "../answer/locate.ts";
import type { Pointer } from "../model.ts";
import { type Deed, write } from "./deeds.ts";
import { copiesIn, type Embedding } from "./embeddings.ts";
import type { Sample } from "./endpoints.ts";
import { addressShapes, type Family } from "./families.ts";
import { openLedger } from "./ledger.ts";
import { lose, type Reading, read, readCopies } from "./sightings.ts";
import type { Source } from "./sources.ts";
import { currentOf, settle, type Track } from "./track.ts";
import type { Writer } from "./writers.ts";

export interface History {
  readonly family: Family;
  readonly tracks: readonly Track[];
  readonly deeds: readonly Deed[];
  /** The rows that each read showed. */
  readonly shown: ReadonlyMap<Sample, readonly Track[]>;
  /** Calls that named an entity that did not exist. */
  readonly misses: ReadonlySet<Sample>;
  readonly nests: readonly Pointer[];
}

type User = Source | Writer | Embedding;

/** A call that failed, or showed nothing: if it named an entity, the app has no such entity. */
function isMiss(reading: Reading, user: Source | Writer, sample: Sample): boolean {
  if ("kind" in user ? user.kind === "list" : user.intent === "create" || user.intent === "other") return false;
  const ways = addressesOf(user.keys, sample.request);
  const track = reading.ledger.addressed(ways);
  if (track && "kind" in user && sample.exchange.status === 404) lose(reading, track);
  if (track && currentOf(track).exists) return false;
  reading.missed.add(JSON.stringify(ways[0]));
  return true;
}

/**
 * Follows each entity of a collection through the recording. `writes` has, for each position, the
 * app's last write before it.
 */
export function historyOf(
  family: Family,
  writers: readonly Writer[],
  embeddings: readonly Embedding[],
  writes: readonly (Sample | undefined)[],
  deletions: Reading["deletions"],
): History {
  const keyMembers = [...addressShapes(family).flat(), ...writers.flatMap(({ keys }) => keys.at(-1)?.members ?? [])];
  const reading: Reading = {
    family,
    ledger: openLedger(family.identity, keyMembers),
    lenses: new Map(),
    listings: new Map(),
    missed: new Set(),
    firstWrite: writes.find(Boolean),
    deletions,
    lastWrite: undefined,
    awaited: [],
  };
  const [deeds, shown, misses]: [Deed[], Map<Sample, Track[]>, Set<Sample>] = [[], new Map(), new Set()];
  const users: User[] = [...family.sources, ...writers, ...embeddings];
  const calls = users.flatMap((user) => user.endpoint.samples.map((sample) => ({ user, sample })));
  for (const { user, sample } of calls.sort((a, b) => a.sample.position - b.sample.position)) {
    reading.lastWrite = best(present([writes[sample.position], deeds.at(-1)?.sample]), ({ position }) => position);
    if ("source" in user) {
      if (sample.ok) readCopies(reading, `${user.endpoint.key}/${user.at}`, sample, copiesIn(user, sample));
      continue;
    }
    const deed = "intent" in user && sample.ok ? write(reading, user, sample) : undefined;
    if (deed) deeds.push(deed);
    if ("kind" in user) shown.set(sample, read(reading, user, sample));
    if (!deed && !shown.get(sample)?.length && isMiss(reading, user, sample)) misses.add(sample);
  }
  const { tracks } = reading.ledger;
  tracks.forEach(settle);
  const nests = embeddings.filter(({ source }) => source && family.sources.includes(source)).map(({ at }) => at);
  return { family, tracks, deeds, shown, misses, nests: distinct(nests) };
}
