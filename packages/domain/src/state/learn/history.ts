import type { JsonObject } from "../../json/json.ts";
import { restOf } from "../answer/answer-read.ts";
import { addressesOf } from "../answer/locate.ts";
import type { Conditions } from "../model.ts";
import { inputsOf, spellInputs } from "../request.ts";
import {
  clockOf,
  isOwn,
  isSame,
  keyOf,
  leavesOf,
  meets,
  mergeDeep,
  remembered,
  valueAt,
  withValue,
} from "../values.ts";
import type { Sample } from "./endpoints.ts";
import { addressShapes, type Family } from "./families.ts";
import { type Ledger, openLedger } from "./ledger.ts";
import { entitiesOf, type Source } from "./sources.ts";
import { addVersion, currentOf, type Lens, observe, settle, type Track, type Version } from "./track.ts";
import type { Writer } from "./writers.ts";
import { announcedId, answeredEntity, placed, sentEntity, typedKey } from "./written.ts";

/** A create that gave no id waits this many creates for a read to show its entity. */
const MOST_AWAITED = 10;

/** A successful write, and the versions on either side of it where its entity is known. */
export interface Deed {
  readonly writer: Writer;
  readonly sample: Sample;
  readonly track?: Track;
  /** `undefined` where the write made the entity. */
  readonly before?: Version;
  readonly after?: Version;
}

export interface History {
  readonly family: Family;
  readonly tracks: readonly Track[];
  readonly deeds: readonly Deed[];
  /** The rows that each read showed. */
  readonly shown: ReadonlyMap<Sample, readonly Track[]>;
  /** Calls that named an entity that did not exist. */
  readonly misses: ReadonlySet<Sample>;
}

interface Reading {
  readonly family: Family;
  readonly ledger: Ledger;
  readonly deeds: Deed[];
  readonly lenses: Map<string, Lens>;
  /** The length of the last answer to each list request. */
  readonly listings: Map<string, number>;
  readonly missed: Set<string>;
  awaited: Track[];
}

const lensOf = ({ lenses }: Reading, name: string): Lens =>
  remembered(lenses, name, () => ({ shows: new Set(), blanks: new Set() }));

/** An entity whose every clock is later than the first write did not exist before that. */
function isYounger({ deeds }: Reading, entity: JsonObject): boolean {
  const firstWrite = deeds[0]?.sample.exchange.started_at;
  const born = Object.entries(entity).find(([name]) => /^creat\w*$/i.test(name))?.[1];
  const isZoned = typeof born === "number" || /(?:Z|\+00:?00)$/.test(String(born));
  return typeof firstWrite === "number" && isZoned && (clockOf(born) ?? 0) > firstWrite;
}

function awaitedTrack(reading: Reading, entity: JsonObject): Track | undefined {
  const track = reading.awaited.find(({ latest }) => {
    const texts = [...leavesOf(latest)].filter(([, value]) => typeof value === "string" && value !== "");
    return (
      texts.length > 0 &&
      texts.every(([pointer, value]) => (valueAt(entity, pointer) ?? value) === value) &&
      texts.some(([pointer]) => !isOwn(pointer) && valueAt(entity, pointer) !== undefined)
    );
  });
  if (track) reading.awaited = reading.awaited.filter((each) => each !== track);
  return track;
}

function sight(reading: Reading, entity: JsonObject, lens: Lens, isLate: boolean): Track {
  const { ledger, deeds } = reading;
  const lastWrite = deeds.at(-1)?.sample.position ?? -1;
  let track = ledger.identified(entity) ?? awaitedTrack(reading, entity);
  if (!track) {
    track = ledger.open();
    addVersion(track, isLate || isYounger(reading, entity) ? lastWrite : -1);
  }
  const version = currentOf(track);
  // Seen after its deletion: the app only marks it.
  version.exists = true;
  const differs = (name: string): boolean =>
    !isOwn(name) && Object.hasOwn(version.seen, name) && !isSame(version.seen[name], entity[name]);
  if (version.since < lastWrite && version.lenses.includes(lens) && Object.keys(entity).some(differs))
    addVersion(track, lastWrite);
  observe(track, entity, lens);
  ledger.file(track);
  return track;
}

function read(reading: Reading, source: Source, sample: Sample): Track[] {
  const { family, listings } = reading;
  const entities = entitiesOf(source, sample).map((each) => placed(each, source.keys, sample));
  const inputs = inputsOf(sample.request);
  const way = source.kind === "item" ? restOf(source, sample.request) : [...inputs.keys()].sort().join("&");
  const lens = lensOf(reading, `${source.endpoint.key} ${way}`);
  const request = `${source.endpoint.key} ${spellInputs(inputs)}`;
  // A list that grew gained its new rows; one of the same length may only have turned up others.
  const earlier = source.kind === "list" ? listings.get(request) : undefined;
  const isLate = earlier !== undefined && entities.length > earlier && reading.deeds.length > 0;
  if (source.kind === "list") listings.set(request, entities.length);
  return entities
    .filter((each) => keyOf(each, family.identity) !== undefined)
    .map((each) => sight(reading, each, lens, isLate));
}

const addressEntity = (family: Family, address: Conditions): JsonObject =>
  address.reduce((made, [member, text]) => withValue(made, member, typedKey(family, member, text)), {});

function create(reading: Reading, writer: Writer, sample: Sample, address: Conditions): Deed {
  const { family, ledger } = reading;
  const answered = answeredEntity(writer, sample);
  const given = mergeDeep(addressEntity(family, address), sentEntity(writer, sample));
  const sent =
    answered || keyOf(given, family.identity) !== undefined ? given : mergeDeep(given, announcedId(family, sample));
  const twin = ledger.identified(answered ?? sent);
  if (twin && currentOf(twin).exists) return change(reading, writer, sample, twin);
  const track = ledger.open();
  const after = addVersion(track, sample.position, { sent });
  if (answered) observe(track, answered, lensOf(reading, writer.endpoint.key));
  if (keyOf(track.latest, family.identity) === undefined)
    reading.awaited = [...reading.awaited.slice(-MOST_AWAITED), track];
  ledger.file(track);
  return { writer, sample, track, after };
}

function change(reading: Reading, writer: Writer, sample: Sample, track: Track): Deed {
  const { intent, endpoint } = writer;
  const before = currentOf(track);
  const answered = intent === "delete" ? undefined : answeredEntity(writer, sample);
  const sent = intent === "delete" ? {} : sentEntity(writer, sample);
  const { identity } = reading.family;
  // An answer with another key, which the request does not ask for, is about another entity.
  const asked = [...leavesOf(sample.request.body).values()];
  const isOther = (entity: JsonObject): boolean =>
    identity.some(
      (member) =>
        ![valueAt(track.latest, member) ?? valueAt(entity, member), ...asked].some(
          (each) => String(each) === String(valueAt(entity, member)),
        ),
    );
  if (answered && isOther(answered)) return create(reading, { ...writer, intent: "other" }, sample, []);
  const isPlain = intent === "update" && endpoint.method !== "PUT";
  const after = addVersion(track, sample.position, { sent, isPlain, exists: intent !== "delete" });
  if (answered) observe(track, answered, lensOf(reading, endpoint.key));
  reading.ledger.file(track);
  return { writer, sample, track, before, after };
}

function write(reading: Reading, writer: Writer, sample: Sample): Deed {
  const { family, ledger } = reading;
  const ways = addressesOf(writer.keys, sample.request);
  const [address = []] = ways;
  if (writer.intent === "other") return { writer, sample };
  if (writer.intent === "create") return create(reading, writer, sample, address);
  const answered = answeredEntity(writer, sample);
  const known =
    ledger.addressed(ways) ??
    (answered && ways.some((way) => meets(answered, way)) ? ledger.identified(answered) : undefined);
  if (known && currentOf(known).exists) return change(reading, writer, sample, known);
  const wasAbsent =
    known ||
    sample.exchange.status === 201 ||
    reading.missed.has(JSON.stringify(address)) ||
    (writer.endpoint.method === "PUT" && reading.listings.size > 0);
  if (writer.intent === "update" && wasAbsent) return create(reading, writer, sample, address);
  const track = ledger.open();
  addVersion(track, -1, { sent: addressEntity(family, address) });
  return change(reading, writer, sample, track);
}

/** Follows each entity of a collection through the recording. */
export function historyOf(family: Family, writers: readonly Writer[]): History {
  const users = [...family.sources, ...writers];
  const keyMembers = [...addressShapes(family).flat(), ...writers.flatMap(({ keys }) => keys.at(-1)?.members ?? [])];
  const ledger = openLedger(family.identity, keyMembers);
  const reading: Reading = {
    family,
    ledger,
    deeds: [],
    lenses: new Map(),
    listings: new Map(),
    missed: new Set(),
    awaited: [],
  };
  const [shown, misses] = [new Map<Sample, Track[]>(), new Set<Sample>()];
  const calls = users.flatMap((user) => user.endpoint.samples.map((sample) => ({ user, sample })));
  for (const { user, sample } of calls.sort((a, b) => a.sample.position - b.sample.position)) {
    const namesItem = "kind" in user ? user.kind === "item" : user.intent !== "create" && user.intent !== "other";
    if ("kind" in user) shown.set(sample, read(reading, user, sample));
    else if (sample.ok) reading.deeds.push(write(reading, user, sample));
    const hasFailed = !sample.ok || shown.get(sample)?.length === 0;
    const ways = namesItem && hasFailed ? addressesOf(user.keys, sample.request) : [];
    if (ways.length === 0 || ledger.addressed(ways)) continue;
    misses.add(sample);
    reading.missed.add(JSON.stringify(ways[0]));
  }
  ledger.tracks.forEach(settle);
  return { family, tracks: ledger.tracks, deeds: reading.deeds, shown, misses };
}
