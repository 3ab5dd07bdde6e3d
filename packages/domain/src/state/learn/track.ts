import type { JsonObject } from "../../json/json.ts";
import { firstAfter } from "../../replay/sequence.ts";
import { isBlank, isOwn, isSame, keepMembers, mergeDeep } from "../values.ts";

/** What one way of reading shows of an entity. */
export interface Lens {
  readonly shows: Set<string>;
  /** Members that it gave as `null`, or shaped, while another read gave their value. */
  readonly blanks: Set<string>;
  /** Its inputs ask for more or less than a plain read shows. */
  readonly isShaped: boolean;
}

/** An entity between two writes. */
export interface Version {
  /** The position of the write that began it; -1 at the start. */
  since: number;
  /** What that write sent. */
  readonly sent: JsonObject;
  /** Members that the write did not send are taken to have been the same before it. */
  readonly isPlain: boolean;
  readonly isDeletion: boolean;
  exists: boolean;
  seen: JsonObject;
  lenses: readonly Lens[];
  /** Set by `settle`. */
  entity: JsonObject | null;
}

/** One row's versions, in time order. */
export interface Track {
  readonly row: number;
  /** The position of the last write before a read first showed it. */
  readonly foundAfter: number;
  readonly versions: Version[];
  /** The best guess so far, by which later calls find it. */
  latest: JsonObject;
}

export function addVersion(track: Track, since: number, parts: Partial<Version> = {}): Version {
  const version = {
    since,
    sent: {},
    isPlain: false,
    isDeletion: false,
    exists: true,
    seen: {},
    lenses: [],
    entity: null,
    ...parts,
  };
  track.versions.push(version);
  if (parts.sent) track.latest = mergeDeep(track.latest, parts.sent);
  return version;
}

export const currentOf = ({ versions }: Track): Version => versions.at(-1) as Version;

/**
 * The first value that is seen stands, unless it was a `null` that stood for "not shown here", or a
 * plain read gives another than a shaped one did.
 */
export function observe(track: Track, entity: JsonObject, lens: Lens): void {
  const version = currentOf(track);
  const { seen, lenses } = version;
  for (const name of Object.keys(entity)) lens.shows.add(name);
  const isNewLens = !lenses.includes(lens);
  const isPlainest = (name: string): boolean =>
    !lens.isShaped && isNewLens && lenses.every(({ isShaped, shows }) => isShaped || !shows.has(name));
  const news =
    lenses.length === 0
      ? entity
      : keepMembers(entity, (name, value) => {
          if (!Object.hasOwn(seen, name)) return true;
          const isReshaped = isPlainest(name) && value !== null && !isSame(seen[name], value);
          if (!isReshaped && (!isNewLens || (seen[name] === null) === (value === null))) return false;
          for (const each of value === null ? [lens] : lenses) each.blanks.add(name);
          return value !== null;
        });
  version.seen = lenses.length === 0 ? entity : { ...seen, ...news };
  if (isNewLens) version.lenses = [...lenses, lens];
  track.latest = track.versions.length === 1 ? version.seen : { ...track.latest, ...version.seen };
}

/** Whether a read would have shown the member's value, had it one. */
export const wasLookedAt = ({ lenses }: Version, name: string): boolean =>
  !isOwn(name) && lenses.some(({ shows, blanks }) => shows.has(name) && !blanks.has(name));

/** Fills each version with what its neighbours show and no write between them touched. */
export function settle({ versions }: Track): void {
  for (const version of versions) {
    if (version.lenses.some(({ blanks }) => blanks.size > 0)) {
      const isReshaped = (name: string): boolean =>
        version.lenses.every(({ isShaped, blanks }) => isShaped && blanks.has(name));
      version.seen = keepMembers(version.seen, (name, value) =>
        value === null ? wasLookedAt(version, name) : !isReshaped(name),
      );
    }
  }
  for (let index = versions.length - 1; index > 0; index--) {
    const [earlier, later] = [versions[index - 1] as Version, versions[index] as Version];
    const carries = (name: string): boolean =>
      !Object.hasOwn(earlier.seen, name) &&
      (isOwn(name) || (later.isPlain && !Object.hasOwn(later.sent, name) && !wasLookedAt(earlier, name)));
    if (earlier.exists) earlier.seen = { ...earlier.seen, ...keepMembers(later.seen, carries) };
  }
  let previous: JsonObject = {};
  for (const version of versions) {
    const guess = keepMembers(
      isBlank(version.sent) ? previous : mergeDeep(previous, version.sent),
      (name) => !Object.hasOwn(version.seen, name) && !wasLookedAt(version, name),
    );
    previous = Object.keys(guess).length === 0 ? version.seen : { ...version.seen, ...guess };
    version.entity = version.exists ? previous : null;
  }
}

/** The entity as a call at this position met it. */
export const entityBefore = ({ versions }: Track, position: number): JsonObject | null =>
  versions[firstAfter(versions, position - 1, ({ since }) => since) - 1]?.entity ?? null;
