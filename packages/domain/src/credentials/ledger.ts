import type { CredentialReport } from "../evidence/index.ts";
import { createNeedles } from "./needles.ts";
import { isDistinctive } from "./values.ts";
import type { Sighting } from "./verdict.ts";

/** What the first pass found. A credential's serial number is its position, from 1. */
export interface Findings {
  readonly credentials: readonly { readonly value: string; readonly everywhere: boolean }[];
  readonly places: CredentialReport["places"];
}

export interface Ledger {
  /** Says whether this is the first that is known of a credential. */
  note(sighting: Sighting, area: string, ordinal: number): boolean;
  /** A piece of a credential is removed everywhere, however ordinary it looks. */
  noteFragment(value: string): void;
  /** Clears a suspect. */
  noteId(value: string): void;
  isSuspect(value: string): boolean;
  /** Only certain and distinctive credentials count as known. */
  isKnown(value: string): boolean;
  holdsKnown(text: string): boolean;
  findings(): Findings;
}

const MAX_PLACES = 100;
const MAX_ORDINALS = 5;
const MAX_USERS = 10_000;

/** A slice of a string keeps the whole string in memory; this copy does not. */
const detached = (value: string): string => ` ${value}`.slice(1);

export function createLedger(): Ledger {
  const verdicts = new Map<string, "credential" | "suspect">();
  const places = new Map<string, { values: Set<string>; ordinals: number[] }>();
  const [ids, users, fragments] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const known = createNeedles();

  function notePlace(where: string, value: string, ordinal: number): void {
    const key = places.size < MAX_PLACES || places.has(where) ? where : "elsewhere";
    const place = places.get(key) ?? { values: new Set<string>(), ordinals: [] };
    places.set(key, place);
    if (!place.values.has(value)) place.values.add(value);
    if (place.ordinals.length < MAX_ORDINALS && !place.ordinals.includes(ordinal)) place.ordinals.push(ordinal);
  }

  const isRemoved = (value: string): boolean => verdicts.get(value) === "credential" || !ids.has(value);

  return {
    note({ name, value: sliced, verdict }, area, ordinal) {
      if (verdict === "innocent") return false;
      const value = detached(sliced);
      if (verdict === "user") {
        if (users.size < MAX_USERS && value.length < 16) users.add(value);
        return false;
      }
      notePlace(`${area} ${name}`.trim(), value, ordinal);
      if (verdicts.get(value) === "credential") return false;
      verdicts.set(value, verdict);
      if (verdict === "suspect" || !isDistinctive(value)) return false;
      known.add(value);
      return true;
    },
    noteFragment: (value) => void fragments.add(detached(value)),
    noteId: (value) => void ids.add(detached(value)),
    isSuspect: (value) => verdicts.get(value) === "suspect" && !ids.has(value),
    isKnown: (value) => verdicts.get(value) === "credential" && isDistinctive(value) && !users.has(value),
    holdsKnown: (text) => known.find(text).length > 0,
    findings: () => ({
      credentials: [...verdicts.keys()]
        .filter(isRemoved)
        .map((value) => ({ value, everywhere: fragments.has(value) || (isDistinctive(value) && !users.has(value)) })),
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
