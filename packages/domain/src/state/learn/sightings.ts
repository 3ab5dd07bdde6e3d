import { type Json, type JsonObject, member } from "../../json/json.ts";
import { remembered } from "../../lists/lists.ts";
import { restOf } from "../answer/answer-read.ts";
import { inputsOf, spellInputs } from "../request.ts";
import { clockOf, isOwn, isSame, keyOf, leavesOf, textOf, valueAt } from "../values.ts";
import type { Sample } from "./endpoints.ts";
import type { Family } from "./families.ts";
import type { Ledger } from "./ledger.ts";
import { sharesWord } from "./route-words.ts";
import { entitiesOf, type Source } from "./sources.ts";
import { addVersion, currentOf, type Lens, observe, type Track } from "./track.ts";
import { placed } from "./written.ts";

const BIRTH_NAME = /^(?:date_?)?(?:created|creation|inserted|(?:en)?queued)_?(?:at|on|time\w*|date)?$/i;
/** Inputs whose values decide which members a list shows. */
const SHAPING_NAME = /fields|select|expand|embed|include/i;

/** A pass through the recording for one collection. */
export interface Reading {
  readonly family: Family;
  readonly ledger: Ledger;
  readonly lenses: Map<string, Lens>;
  /** The last answer to each list request. */
  readonly listings: Map<string, { readonly position: number; readonly tracks: readonly Track[] }>;
  /** The addresses, as JSON text, that were found free. */
  readonly missed: Set<string>;
  readonly firstWrite: Sample | undefined;
  /** The app's deletions, by the key that they named. */
  readonly deletions: ReadonlyMap<string, readonly { readonly noun: string; readonly position: number }[]>;
  /** What a read shows to have changed is put down to the write before it, whichever collection that named. */
  lastWrite: Sample | undefined;
  /** Entities whose create gave no id, until a read shows them. */
  awaited: Track[];
}

export const lensOf = ({ lenses }: Reading, name: string, isShaped = false): Lens =>
  remembered(lenses, name, () => ({ shows: new Set(), blanks: new Set(), isShaped }));

/** An entity that was created after the first write did not exist at the start. */
function isYounger({ firstWrite }: Reading, entity: JsonObject): boolean {
  const isLater = (value: Json | undefined): boolean =>
    (typeof value === "number" || /(?:Z|\+00:?00)$/.test(textOf(value))) &&
    (clockOf(value) ?? 0) > (firstWrite?.exchange.started_at ?? Number.POSITIVE_INFINITY);
  return isLater(member(entity, Object.keys(entity).find((name) => BIRTH_NAME.test(name)) ?? ""));
}

function awaitedTrack(reading: Reading, entity: JsonObject): Track | undefined {
  const track = reading.awaited.find(({ latest }) => {
    const texts = [...leavesOf(latest)].filter(
      ([pointer, value]) => typeof value === "string" && value !== "" && valueAt(entity, pointer) !== undefined,
    );
    return (
      texts.some(([pointer]) => !isOwn(pointer)) &&
      texts.every(([pointer, value]) => valueAt(entity, pointer) === value)
    );
  });
  if (track) reading.awaited = reading.awaited.filter((each) => each !== track);
  return track;
}

function sight(reading: Reading, entity: JsonObject, lens: Lens): Track {
  const { ledger } = reading;
  const lastWrite = reading.lastWrite?.position ?? -1;
  let track = ledger.identified(entity) ?? awaitedTrack(reading, entity);
  if (!track) {
    track = ledger.open(lastWrite);
    addVersion(track, isYounger(reading, entity) ? lastWrite : -1);
  }
  const version = currentOf(track);
  const differs = (name: string): boolean =>
    Object.hasOwn(version.seen, name) && !isOwn(name) && !isSame(version.seen[name], entity[name]);
  if (version.since < lastWrite && version.lenses.includes(lens) && Object.keys(entity).some(differs))
    addVersion(track, lastWrite, { isPlain: true });
  // If it was deleted, the app only marks it so.
  currentOf(track).exists = true;
  observe(track, entity, lens);
  ledger.file(track);
  return track;
}

/** An entity that the app no longer has went with the last write. */
export function lose({ lastWrite }: Reading, track: Track): void {
  const version = currentOf(track);
  if (!lastWrite || !version.exists) return;
  if (version.isDeletion) version.exists = false;
  else if (version.since < lastWrite.position) addVersion(track, lastWrite.position, { exists: false });
}

/** Rows that left a list, and that hold a key which a deletion since then named, went with that. */
function loseWithOwner(
  { family, deletions }: Reading,
  [since, until]: readonly [number, number],
  earlier: readonly Track[],
  now: ReadonlySet<Track>,
): void {
  for (const track of earlier.filter((each) => !now.has(each) && currentOf(each).exists)) {
    const [deletion] = [...leavesOf(track.latest, "", 2)].flatMap(
      ([member, value]) =>
        deletions
          .get(textOf(value))
          ?.filter(
            ({ noun, position }) =>
              noun !== family.noun && position > since && position < until && sharesWord(member, noun),
          ) ?? [],
    );
    if (deletion && currentOf(track).since < deletion.position) addVersion(track, deletion.position, { exists: false });
  }
}

/**
 * A list that grew gained its new rows since its last answer; one of the same length may only have
 * turned up others.
 */
function noteListing(reading: Reading, name: string, { request, position }: Sample, tracks: Track[]): Track[] {
  const key = `${name} ${spellInputs(inputsOf(request))}`;
  const earlier = reading.listings.get(key);
  reading.listings.set(key, { position, tracks });
  if (earlier && tracks.length < earlier.tracks.length)
    loseWithOwner(reading, [earlier.position, position], earlier.tracks, new Set(tracks));
  for (const {
    versions: [first],
    foundAfter,
  } of earlier && tracks.length > earlier.tracks.length ? tracks : []) {
    if (first?.since === -1 && foundAfter > (earlier?.position ?? 0)) first.since = foundAfter;
  }
  return tracks;
}

const isKeyed = ({ family }: Reading, entity: JsonObject): boolean => keyOf(entity, family.identity) !== undefined;

export function read(reading: Reading, source: Source, sample: Sample): Track[] {
  const { key } = source.endpoint;
  const entities = entitiesOf(source, sample)
    .map((each) => placed(each, source.keys, sample))
    .filter((each) => isKeyed(reading, each));
  if (source.kind === "item")
    return entities.map((each) => sight(reading, each, lensOf(reading, `${key} ${restOf(source, sample.request)}`)));
  const shaping = [...inputsOf(sample.request)].map(([input, value]) =>
    SHAPING_NAME.test(input) ? `${input}=${textOf(value)}` : input,
  );
  const isShaped = shaping.some((input) => SHAPING_NAME.test(input));
  const lens = lensOf(reading, `${key} ${shaping.sort().join("&")}`, isShaped);
  return sample.ok
    ? noteListing(
        reading,
        key,
        sample,
        entities.map((each) => sight(reading, each, lens)),
      )
    : [];
}

/** A copy inside another answer may lag, so it only tells of entities that nothing else has shown yet. */
export function readCopies(reading: Reading, name: string, sample: Sample, copies: readonly JsonObject[]): void {
  const keyed = copies.filter((each) => isKeyed(reading, each));
  noteListing(
    reading,
    name,
    sample,
    keyed.map((each) => reading.ledger.identified(each) ?? sight(reading, each, lensOf(reading, name))),
  );
}
