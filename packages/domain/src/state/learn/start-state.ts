import { type JsonObject, member } from "../../json/json.ts";
import { distinct, present, remembered } from "../../lists/lists.ts";
import { evaluate } from "../answer/evaluate.ts";
import { addressesOf } from "../answer/locate.ts";
import { type Formula, UNKNOWN_MEMBERS } from "../model.ts";
import { conditionsOf, isBlank, isOwn, isScalar, keepMembers, keyOf } from "../values.ts";
import { spread } from "./endpoints.ts";
import { explain } from "./explain.ts";
import { addressShapes } from "./families.ts";
import type { History } from "./history.ts";
import { entitiesOf } from "./sources.ts";
import { type Version, wasLookedAt } from "./track.ts";

const MOST_EXAMPLES = 30;

/** Whether a formula says anything that is not taken from the entity at hand. */
function isBorrowed(formula: Formula): boolean {
  if (formula.kind === "constant") return !isBlank(formula.value);
  if (formula.kind === "object") return formula.members.some(([, each]) => isBorrowed(each));
  return formula.kind === "array" && formula.items.some(isBorrowed);
}

/** How a member follows from the others, judged by the entities that show it. One entity's value is never another's. */
function fillerFor(name: string, entities: readonly JsonObject[]): Formula | null {
  const examples = spread(
    entities.filter((each) => Object.hasOwn(each, name)),
    MOST_EXAMPLES,
  ).map((entity) => ({
    facts: { item: keepMembers(entity, (other, value) => other !== name && isScalar(value)) },
    value: member(entity, name),
  }));
  let isExplained = true;
  const otherwise = (): undefined => {
    isExplained = false;
  };
  const formula = explain(name, examples, { otherwise });
  const isParent = isOwn(name) && !name.includes("envelope:");
  if (isParent) return formula?.kind === "fact" ? formula : null;
  return formula && isExplained && (examples.length > 1 || !isBorrowed(formula)) ? formula : null;
}

/** The members that some read always shows, and the parents that some read names. */
function usualMembers({ family }: History): string[] {
  const members = family.sources.flatMap((source) => {
    const entities = spread(source.endpoint.successes, MOST_EXAMPLES).flatMap((sample) =>
      entitiesOf(source, sample).slice(0, 3),
    );
    const scopes = source.keys.flatMap((key) => key.members).filter(isOwn);
    return [
      ...Object.keys(entities[0] ?? {}).filter((name) => entities.every((each) => Object.hasOwn(each, name))),
      ...scopes,
    ];
  });
  return distinct(members);
}

/**
 * Gives the entities that only narrow reads showed the members that every wider read has, or marks
 * those as unknown.
 */
export function completeEntities(history: History): void {
  const { tracks } = history;
  const usual = usualMembers(history);
  const entities = present(tracks.map(({ versions }) => versions.find(({ lenses }) => lenses.length > 0)?.entity));
  const fillers = new Map<string, Formula | null>();
  const complete = (version: Version, item: JsonObject): JsonObject => {
    const lacking = usual.filter((name) => !Object.hasOwn(item, name) && !wasLookedAt(version, name));
    if (lacking.length === 0) return item;
    const filled = lacking.map((name) => {
      const formula = remembered(fillers, name, () => fillerFor(name, entities));
      return [name, formula ? evaluate(formula, { item }) : undefined] as const;
    });
    const unknown = filled.flatMap(([name, value]) => (value === undefined && !isOwn(name) ? [name] : []));
    const known = Object.fromEntries(filled.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])));
    return { ...item, ...known, ...(unknown.length > 0 && { [UNKNOWN_MEMBERS]: unknown }) };
  };
  for (const version of tracks.flatMap(({ versions }) => versions))
    version.entity &&= complete(version, version.entity);
}

/** The state with the recording's own writes undone. An entity of which nothing but its key is known is left out. */
export const startRows = ({ family, tracks }: History): (JsonObject | null)[] =>
  tracks.map(({ versions: [first] }) =>
    first?.since === -1 && first.entity && !isBlank(first.seen) && keyOf(first.entity, family.identity) !== undefined
      ? first.entity
      : null,
  );

/** The addresses of what the recording made, or asked for in vain. */
export function absentAddresses({ family, deeds, misses }: History): string[] {
  const shapes = addressShapes(family);
  const made = present(deeds.map(({ before, after }) => (before ? null : after?.entity)));
  const asked = family.sources.flatMap(({ endpoint, keys }) =>
    endpoint.samples
      .filter((each) => misses.has(each) && each.exchange.status === 404)
      .flatMap(({ request }) => addressesOf(keys, request)),
  );
  return distinct(
    [...made.flatMap((entity) => shapes.map((members) => conditionsOf(entity, members))), ...asked].map((each) =>
      JSON.stringify(each),
    ),
  );
}
