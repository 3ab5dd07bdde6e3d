import type { Budget } from "../../capture/budget.ts";
import { compareText } from "../../json/json.ts";
import { keptTextBytes } from "../route-costs.ts";
import { isNaming, topicOf } from "./spelling.ts";

/**
 * The ways in which a body shows a value, from the most direct.
 * - `own`: the answer of a path that ends in the value gives it as its name.
 * - `listed`: it names an item of a list, or a created item, of the topic that it follows in a path.
 * - `echoed`: the answer of a path that holds the value repeats it.
 * - `named`: it names something, anywhere.
 */
const SIGHTING_KINDS = ["own", "listed", "echoed", "named"] as const;

export interface Sighting {
  readonly kind: (typeof SIGHTING_KINDS)[number];
  readonly member: string;
  /** That of the segment before the value. For `named`, that of the list that holds the value, if one does. */
  readonly topic: string;
  readonly ordinal: number;
}

/** By value and topic. A value that spans segments keeps its inner slashes, and a listed folder its last one. */
export type Sightings = ReadonlyMap<string, readonly Sighting[]>;

const MOST_KEPT = 24;
const SIGHTING_BYTES = 64;
const ANY_TOPIC = "*";

const keyOf = (value: string, topic: string): string => `${topic} ${value}`;

export const byDirectness = (a: Sighting, b: Sighting): number =>
  SIGHTING_KINDS.indexOf(a.kind) - SIGHTING_KINDS.indexOf(b.kind);

const byWorth = (a: Sighting, b: Sighting): number =>
  byDirectness(a, b) ||
  Number(isNaming(b.member)) - Number(isNaming(a.member)) ||
  compareText(a.member, b.member) ||
  compareText(a.topic, b.topic);

/** Keeps the best few sightings of a value, which are the same in whatever order they come. */
export function addSighting(sightings: Map<string, Sighting[]>, value: string, added: Sighting, budget: Budget): void {
  const key = keyOf(value, added.kind === "named" ? ANY_TOPIC : added.topic);
  const kept = sightings.get(key) ?? [];
  const isSame = ({ kind, member, topic }: Sighting): boolean =>
    kind === added.kind && member === added.member && topic === added.topic;
  if (kept.some(isSame)) return;
  if (kept.length < MOST_KEPT) {
    budget.admit("observed-value", SIGHTING_BYTES + (kept.length === 0 ? keptTextBytes(key) : 0));
    sightings.set(key, [...kept, added]);
  } else sightings.set(key, [...kept, added].sort(byWorth).slice(0, MOST_KEPT));
}

/** The sightings that bear on a value where it follows one of these texts. */
export const sightingsOf = (sightings: Sightings, value: string, befores: readonly string[] = []): Sighting[] =>
  [ANY_TOPIC, ...new Set(befores.map(topicOf))].flatMap((topic) => sightings.get(keyOf(value, topic)) ?? []);
