import { isJsonArray, isJsonObject, type Json, type JsonObject } from "../../json/json.ts";
import { distinct } from "../../lists/lists.ts";
import type { Pointer } from "../model.ts";
import { isOwn, keepMembers, keyOf, leavesOf, listOf, objectOr, valueAt } from "../values.ts";
import { type Endpoint, type Sample, spread } from "./endpoints.ts";
import type { Family } from "./families.ts";
import { entitiesOf, type Source } from "./sources.ts";
import { membersOf } from "./written.ts";

const MOST_SAMPLES = 20;

/** An array, or a map by key, of a collection's entities inside another read's answer, as a folder holds its files. */
export interface Embedding {
  readonly endpoint: Endpoint;
  readonly family: Family;
  /** What the endpoint itself shows, if anything. The array is in each of its entities, or else in the answer. */
  readonly source: Source | undefined;
  readonly at: Pointer;
}

const holdersIn = (source: Source | undefined, sample: Sample): readonly Json[] =>
  source ? entitiesOf(source, sample) : sample.ok ? listOf(sample.answer) : [];

export function copiesIn({ family, source, at }: Embedding, sample: Sample): JsonObject[] {
  const known = membersOf(family);
  const copies = holdersIn(source, sample).flatMap((holder) => Object.values(valueAt(holder, at) ?? {}));
  return copies.filter(isJsonObject).map((copy) => keepMembers(copy, (name) => Object.hasOwn(known, name)));
}

function isLike(family: Family, copy: JsonObject): boolean {
  const known = membersOf(family);
  const names = Object.keys(copy);
  const shared = names.filter((name) => Object.hasOwn(known, name)).length;
  return (
    shared > 2 &&
    shared >= names.length * 0.9 &&
    shared >= Object.keys(known).length * 0.7 &&
    keyOf(copy, family.identity) !== undefined
  );
}

export function embeddingsIn(endpoints: readonly Endpoint[], families: readonly Family[]): Embedding[] {
  const sources = new Map(
    families.flatMap((family) => family.sources.map((source) => [source.endpoint, source] as const)),
  );
  const unscoped = families.filter(({ identity }) => !identity.some(isOwn));
  return endpoints
    .filter(({ isRead, isLegible }) => isRead && isLegible)
    .flatMap((endpoint) => {
      const source = sources.get(endpoint);
      const holders = spread(
        spread(endpoint.successes, MOST_SAMPLES).flatMap((sample) => holdersIn(source, sample)),
        MOST_SAMPLES * 2,
      );
      const arrays = holders.flatMap((holder) =>
        [...leavesOf(holder, "", source ? 1 : 2), ["", holder] as const].flatMap(([at, value]) => {
          const copies = isJsonArray(value) ? value : at === "" && !source ? Object.values(objectOr(value)) : [];
          return copies[0] && copies.every(isJsonObject) ? [{ at, copy: copies[0] }] : [];
        }),
      );
      return distinct(arrays.map(({ at }) => at)).flatMap((at) => {
        const [family, other] = unscoped.filter((each) =>
          arrays.some((array) => array.at === at && isLike(each, array.copy)),
        );
        return family && !other ? [{ endpoint, family, source, at }] : [];
      });
    });
}
