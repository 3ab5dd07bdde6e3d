import type { JsonObject } from "../../json/json.ts";
import { distinct, remembered } from "../../lists/lists.ts";
import type { Conditions, Pointer } from "../model.ts";
import { isScalar, keyOf, meets, valueAt } from "../values.ts";
import { currentOf, type Track } from "./track.ts";

/** A collection's tracks, found by their keys as those stand so far. */
export interface Ledger {
  readonly tracks: readonly Track[];
  open(foundAfter?: number): Track;
  /** Files a track under its present keys. */
  file(track: Track): void;
  /** Deleted ones too. */
  identified(entity: JsonObject): Track | undefined;
  addressed(ways: readonly Conditions[]): Track | undefined;
}

export function openLedger(identity: readonly Pointer[], keyMembers: readonly Pointer[]): Ledger {
  const tracks: Track[] = [];
  const byIdentity = new Map<string | undefined, Track>();
  const byMember = new Map(distinct(keyMembers).map((member) => [member, new Map<string, Set<Track>>()]));
  const candidates = (way: Conditions): Iterable<Track> => {
    const [member, text] = way.at(-1) ?? [];
    return member === undefined ? tracks : (byMember.get(member)?.get(text ?? "") ?? []);
  };
  return {
    tracks,
    open(foundAfter = -1) {
      const track = { row: tracks.length, foundAfter, versions: [], latest: {} };
      tracks.push(track);
      return track;
    },
    file(track) {
      byIdentity.set(keyOf(track.latest, identity), track);
      for (const [member, index] of byMember) {
        const value = valueAt(track.latest, member);
        if (isScalar(value)) remembered(index, String(value), () => new Set()).add(track);
      }
    },
    identified(entity) {
      const key = keyOf(entity, identity);
      const track = key === undefined ? undefined : byIdentity.get(key);
      return track && keyOf(track.latest, identity) === key ? track : undefined;
    },
    addressed(ways) {
      for (const way of ways) {
        for (const track of candidates(way)) if (currentOf(track).exists && meets(track.latest, way)) return track;
      }
      return undefined;
    },
  };
}
