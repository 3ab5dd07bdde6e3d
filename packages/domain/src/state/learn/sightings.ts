import { type JsonObject, member } from "../../json/json.ts";
import { restOf } from "../answer/answer-read.ts";
import { inputsOf, spellInputs } from "../request.ts";
import { clockOf, isOwn, isSame, keyOf, leavesOf, remembered, textOf, valueAt } from "../values.ts";
import type { Sample } from "./endpoints.ts";
import type { Family } from "./families.ts";
import type { Ledger } from "./ledger.ts";
import { entitiesOf, type Source } from "./sources.ts";
import { addVersion, currentOf, type Lens, observe, type Track } from "./track.ts";
import { placed } from "./written.ts";

const BIRTH_NAME = /^(?:date_?)?creat(?:ed|ion)_?(?:at|on|time\w*|date)?$/i;
/** Inputs whose values decide which members a list shows. */
const SHAPING_NAME = /fields|select|expand|embed|include/i;

/** A pass through the recording for one collection. */
export interface Reading {
  readonly family: Family;
  readonly ledger: Ledger;
  readonly lenses: Map<string, Lens>;
  /** The last answer to each list request. */
  readonly listings: Map<string, { readonly position: number; readonly length: number }>;
  /** The addresses, as JSON text, that were found free. */
  readonly missed: Set<string>;
  readonly firstWrite: Sample | undefined;
  /** What a read shows to have changed is put down to the write before it, whichever collection that named. */
  lastWrite: Sample | undefined;
  /** Entities whose create gave no id, until a read shows them. */
  awaited: Track[];
}

export const lensOf = ({ lenses }: Reading, name: string): Lens =>
  remembered(lenses, name, () => ({ shows: new Set(), blanks: new Set() }));

/** An entity that says it was created after the first write did not exist before that. */
function isYounger({ firstWrite }: Reading, entity: JsonObject): boolean {
  const born = member(entity, Object.keys(entity).find((name) => BIRTH_NAME.test(name)) ?? "");
  const isZoned = typeof born === "number" || /(?:Z|\+00:?00)$/.test(textOf(born));
  return isZoned && (clockOf(born) ?? 0) > (firstWrite?.exchange.started_at ?? Number.POSITIVE_INFINITY);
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

/** A list that grew gained its new rows since its last answer; one of the same length may only have turned up others. */
function noteListing({ listings }: Reading, name: string, { request, position }: Sample, tracks: Track[]): Track[] {
  const key = `${name} ${spellInputs(inputsOf(request))}`;
  const earlier = listings.get(key);
  listings.set(key, { position, length: tracks.length });
  for (const {
    versions: [first],
    foundAfter,
  } of earlier && tracks.length > earlier.length ? tracks : []) {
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
  const lens = lensOf(reading, `${key} ${shaping.sort().join("&")}`);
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
