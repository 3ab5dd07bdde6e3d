import type { CredentialReport } from "../evidence/index.ts";
import { roleOf, wordsOf } from "./names.ts";
import { createNeedles } from "./needles.ts";
import { isDistinctive, isTerm } from "./values.ts";
import type { Sighting } from "./verdict.ts";

/**
 * Where a credential is removed. One that reads like ordinary data, such as the password `admin`, is removed only
 * where it acts as a credential; a longer one also from error answers, which tend to quote what they refuse.
 */
export type Reach = "everywhere" | "errors" | "in-place";

/** A credential's serial number is its position, from 1. */
export interface Tally {
  readonly credentials: readonly { readonly value: string; readonly reach: Reach }[];
  readonly places: CredentialReport["places"];
}

export interface Ledger {
  /** Says whether the value is new, and worth tracing through the answers. */
  note(sighting: Sighting, area: string, ordinal: number): boolean;
  /** A piece of a credential is removed everywhere, however ordinary it looks. */
  noteFragment(value: string): void;
  /** Clears a suspect that an answer shows as an id, or under the name by which it was asked for. */
  noteMember(name: string, value: string): void;
  /** Only certain and distinctive credentials count as known. */
  isKnown(value: string): boolean;
  /** Whether a known credential or a suspect stands in the text. */
  holdsTraced(text: string): boolean;
  tally(): Tally;
}

const ID_SHAPE = /^[\w.:-]{16,64}$/;
const ID_MEMBER = /(?:^|_)(?<!sess_|session_)(?:id|uid|uuid|guid|slug|sha)s?$/;
const MAX_PLACES = 100;
const MAX_ORDINALS = 5;
const MIN_QUOTED = 6;
const MAX_USERS = 10_000;

/** A slice of a string keeps the whole string in memory; this copy does not. */
const detached = (value: string): string => ` ${value}`.slice(1);

export function createLedger(): Ledger {
  const verdicts = new Map<string, "credential" | "suspect">();
  const places = new Map<string, { values: Set<string>; ordinals: number[] }>();
  const [ids, users, fragments] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const suspectNames = new Map<string, string>();
  const traced = createNeedles();

  function notePlace(where: string, value: string, ordinal: number): void {
    const key = places.size < MAX_PLACES || places.has(where) ? where : "elsewhere";
    const place = places.get(key) ?? { values: new Set<string>(), ordinals: [] };
    places.set(key, place);
    place.values.add(value);
    if (place.ordinals.length < MAX_ORDINALS && !place.ordinals.includes(ordinal)) place.ordinals.push(ordinal);
  }

  const isRemoved = (value: string): boolean => verdicts.get(value) === "credential" || !ids.has(value);

  function reachOf(value: string): Reach {
    if (users.has(value)) return "in-place";
    if (fragments.has(value) || isDistinctive(value)) return "everywhere";
    return value.length >= MIN_QUOTED && !isTerm(value) ? "errors" : "in-place";
  }

  return {
    note({ name, value: sliced, verdict }, area, ordinal) {
      if (verdict === "innocent") return false;
      const value = detached(sliced);
      if (verdict === "user") {
        if (users.size < MAX_USERS && value.length < 16) users.add(value);
        return false;
      }
      notePlace(`${area} ${name}`.trim(), value, ordinal);
      const earlier = verdicts.get(value);
      if (earlier === "credential" || earlier === verdict) return false;
      verdicts.set(value, verdict);
      if (verdict === "suspect" ? !ID_SHAPE.test(value) : !isDistinctive(value)) return false;
      if (verdict === "suspect") suspectNames.set(value, wordsOf(name));
      traced.add(value);
      if (value.includes("/")) traced.add(value.replaceAll("/", "\\/"));
      return true;
    },
    noteFragment: (value) => void fragments.add(detached(value)),
    noteMember(name, value) {
      const asked = suspectNames.get(value);
      if (asked === undefined) return;
      const words = wordsOf(name);
      if (ID_MEMBER.test(words) || (words === asked && roleOf(name) === "ambiguous")) ids.add(detached(value));
    },
    isKnown: (value) => verdicts.get(value) === "credential" && isDistinctive(value) && !users.has(value),
    holdsTraced: (text) => traced.find(text).length > 0,
    tally: () => ({
      credentials: [...verdicts.keys()].filter(isRemoved).map((value) => ({ value, reach: reachOf(value) })),
      places: [...places]
        .map(([where, { values, ordinals }]) => ({
          where,
          values: [...values].filter(isRemoved).length,
          record_ordinals: ordinals.toSorted((a, b) => a - b),
        }))
        .filter((place) => place.values > 0),
    }),
  };
}
