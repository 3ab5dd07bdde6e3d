import type { JsonObject } from "../../json/json.ts";
import { addressesOf } from "../answer/locate.ts";
import type { Conditions } from "../model.ts";
import { keyOf, leavesOf, meets, mergeDeep, valueAt, withValue } from "../values.ts";
import type { Sample } from "./endpoints.ts";
import type { Family } from "./families.ts";
import { lensOf, type Reading } from "./sightings.ts";
import { addVersion, currentOf, observe, type Track, type Version } from "./track.ts";
import type { Writer } from "./writers.ts";
import { announcedId, answeredEntity, sentEntity, typedKey } from "./written.ts";

/** A create that gave no id waits this many creates for a read to show its entity. */
const MOST_AWAITED = 10;

/** A successful write, and the versions on either side of it where its entity is known. */
export interface Deed {
  readonly writer: Writer;
  readonly sample: Sample;

  /** `undefined` where the write made the entity. */
  readonly before?: Version;
  readonly after?: Version;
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
  return { writer, sample, after };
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
  const after = addVersion(track, sample.position, {
    sent,
    isPlain,
    exists: intent !== "delete",
    isDeletion: intent === "delete",
  });
  if (intent === "delete") reading.missed.add(JSON.stringify(addressesOf(writer.keys, sample.request)[0]));
  if (answered) observe(track, answered, lensOf(reading, endpoint.key));
  reading.ledger.file(track);
  return { writer, sample, before, after };
}

/** `undefined` for the deletion of an entity that was known to be gone. */
export function write(reading: Reading, writer: Writer, sample: Sample): Deed | undefined {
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
  const wasMissed = reading.missed.has(JSON.stringify(address));
  if (writer.intent === "delete" && wasMissed) return undefined;
  const wasAbsent =
    known ||
    sample.exchange.status === 201 ||
    wasMissed ||
    (writer.endpoint.method !== "PATCH" && (reading.listings.size > 0 || (writer.keys.length > 0 && !answered)));
  if (writer.intent === "update" && wasAbsent) return create(reading, writer, sample, address);
  const track = ledger.open();
  addVersion(track, -1, { sent: addressEntity(family, address) });
  return change(reading, writer, sample, track);
}
