import { compareText } from "../../json/json.ts";
import { isFormatRule } from "../format-rules.ts";
import { IDENTIFIER } from "../parameter-names.ts";
import type { Parameter } from "../route.ts";
import type { Branch } from "./branch.ts";
import { byDirectness, type Sighting } from "./sightings.ts";
import { isNaming, splitSuffix } from "./spelling.ts";
import type { Step, Trail } from "./trail.ts";

const MOST_CITED = 5;
const WEIGHT: Readonly<Record<Sighting["kind"], number>> = { own: 8, listed: 3, echoed: 3, named: 1 };

/** The member that holds the values most often and most directly. */
function nameFrom(sightings: readonly Sighting[]): string {
  const scores = new Map<string, number>();
  for (const { kind, member } of sightings) {
    if (IDENTIFIER.test(member))
      scores.set(member, (scores.get(member) ?? 0) + WEIGHT[kind] * (isNaming(member) ? 2 : 1));
  }
  return [...scores].sort(([a, x], [b, y]) => y - x || a.length - b.length || compareText(a, b))[0]?.[0] ?? "id";
}

/** Cites the most direct sightings, or else the records whose paths show the identifier. */
export function observedParameter(sightings: readonly Sighting[], fallback: readonly number[]): Parameter {
  const ranked = sightings.toSorted((a, b) => byDirectness(a, b) || a.ordinal - b.ordinal);
  const ordinals = new Set(ranked.length > 0 ? ranked.map(({ ordinal }) => ordinal) : fallback);
  return {
    kind: "parameter",
    rule: "observed-identifier",
    name: nameFrom(sightings),
    evidence_ordinals: [...ordinals].slice(0, MOST_CITED).sort((a, b) => a - b),
  };
}

/** One spelling rule found every item, and no body has firmed up a guess. */
function isSpelledAlone(items: readonly Branch[], depth: number): boolean {
  const finderOf = ({ steps }: Trail): string | undefined => {
    const found = steps[depth]?.certain ?? steps[depth]?.guessed;
    return found && (isFormatRule(found.rule) || found.suffix) ? "format" : found?.rule;
  };
  const finders = new Set(items.flatMap(({ trails }) => trails.map(finderOf)));
  const isFirmedUp = finders.has("sibling-variance") && items.some(({ sightings }) => sightings.length > 0);
  return finders.size === 1 && !finders.has(undefined) && !isFirmedUp;
}

function sharedParameter(items: readonly Branch[]): Parameter {
  const sightings = items.flatMap((item) => item.sightings);
  const ordinals = items.flatMap(({ trails }) => trails.map(({ lines }) => lines[0]?.ordinal as number));
  const byId = items.filter(({ step }) => step.certain).flatMap(({ trails }) => trails);
  // Where most routes take an id, the member that holds the odd name does not name the parameter.
  return { ...observedParameter(sightings, ordinals), ...(2 * byId.length > ordinals.length && { name: "id" }) };
}

/**
 * Gives the parameter for each item of a place. Where the recording adds nothing to what spelling found, the
 * spelling rule keeps its parameter; otherwise all items share one of this rule.
 */
export function parametersFor(items: readonly Branch[], depth: number): (item: Branch, step: Step) => Parameter {
  const observed = sharedParameter(items);
  const addsNothing = isSpelledAlone(items, depth);
  const suffixes = new Set(items.map(({ step, value }) => step.certain?.suffix ?? step.value.slice(value.length)));

  return (item, { certain, guessed, text, value }) => {
    if (certain?.spans) return certain;
    const ending = splitSuffix(text)[1];
    const isWhole = !certain && item.sightings.length > 0 && value === item.value;
    const suffix = !isWhole && suffixes.has(ending) ? ending : "";
    if (suffix) return { ...observed, ...(addsNothing && certain), suffix };
    return (addsNothing && (certain ?? guessed)) || observed;
  };
}
