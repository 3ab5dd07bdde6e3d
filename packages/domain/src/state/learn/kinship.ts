import type { JsonObject } from "../../json/json.ts";
import { distinct, grouped, remembered } from "../../lists/lists.ts";
import type { Pointer } from "../model.ts";
import { isOwn, isSame, isScalar, leavesOf, namesOf, textOf, valueAt } from "../values.ts";
import { spread } from "./endpoints.ts";
import { isIdName } from "./route-words.ts";
import { entitiesOf, type Source } from "./sources.ts";

const MOST_SAMPLES = 60;
const MOST_ENTITIES = 200;
const MOST_NAMESAKES = 8;
const NATURAL_KEYS = ["key", "slug", "path", "name", "username", "code", "title"];

const shown = new WeakMap<Source, readonly JsonObject[]>();
export const examplesOf = (source: Source): readonly JsonObject[] =>
  remembered(shown, source, () =>
    spread(
      spread(source.endpoint.successes, MOST_SAMPLES).flatMap((sample) => entitiesOf(source, sample)),
      MOST_ENTITIES,
    ),
  );

export const nounOfSource = ({ endpoint }: Source): string => endpoint.stem.at(-1) ?? "";

/** The members that may tell the entities apart, likeliest first. The keys that `peers` are read by count too. */
export function idMembers(sources: readonly Source[], peers = sources): Pointer[] {
  const entities = sources.filter(({ keyAs }) => keyAs === undefined).flatMap(examplesOf);
  const keys = peers.flatMap((source) => source.keys.at(-1)?.members ?? []).filter((member) => !isOwn(member));
  const isId = (pointer: Pointer): boolean => sources.some((source) => isIdName(pointer, nounOfSource(source)));
  const pointers = distinct(spread(entities, 10).flatMap((each) => [...leavesOf(each, "", 2).keys()]));
  const top = pointers.filter((pointer) => namesOf(pointer).length === 1);
  const nested = pointers.filter((pointer) => /^(?:info|meta|metadata)\//.test(pointer) && isId(pointer));
  const natural = NATURAL_KEYS.filter((name) => top.includes(name));
  return distinct([...keys.filter(isId), ...top.filter(isId), ...keys, ...nested, ...natural]).filter(
    (pointer) =>
      // A read that asks for some members, or for a sum, may leave the key out.
      entities.filter((entity) => isScalar(valueAt(entity, pointer))).length >= entities.length * 0.6,
  );
}

function isSameEntity(a: JsonObject, b: JsonObject, isSameNoun: boolean): boolean {
  const [ours, theirs] = [Object.keys(a), Object.keys(b)];
  const shared = ours.filter((name) => Object.hasOwn(b, name));
  const agreeing = shared.filter((name) => isSame(a[name], b[name])).length;
  const isAlike = isSameNoun || shared.length * 2 >= ours.length + theirs.length - shared.length;
  return (
    isAlike &&
    agreeing >= 2 &&
    agreeing >= shared.length * 0.7 &&
    shared.length >= Math.min(ours.length, theirs.length) * 0.7
  );
}

/** Sources belong together when their routes have the same nouns, or when they show the same entity. */
export function related(sources: readonly Source[]): Source[][] {
  const leaders = new Map<Source, Source>();
  const leaderOf = (source: Source): Source => {
    let leader = source;
    for (let next = leaders.get(leader); next; next = leaders.get(leader)) leader = next;
    return leader;
  };
  const join = (a: Source, b: Source): unknown => leaderOf(a) !== leaderOf(b) && leaders.set(leaderOf(b), leaderOf(a));
  const isDocument = ({ kind, keys, endpoint }: Source): boolean =>
    kind === "item" && !endpoint.endsInSlot && keys.every(({ members }) => members.every(isOwn));
  for (const group of grouped(
    sources.filter((each) => !isDocument(each)),
    ({ endpoint }) => endpoint.stem.join("/"),
  ).values()) {
    for (const source of group) join(group[0] as Source, source);
  }
  const byNoun = grouped(sources, nounOfSource);
  const namesakes = new Map<string, [Source, JsonObject][]>();
  for (const source of sources.filter((each) => !isDocument(each))) {
    const members = idMembers([source], byNoun.get(nounOfSource(source))).slice(0, 2);
    for (const [member, entity] of members.flatMap((each) =>
      examplesOf(source).map((example) => [each, example] as const),
    )) {
      const others = remembered(namesakes, `${member}=${textOf(valueAt(entity, member))}`, () => []);
      for (const [other, theirs] of others) {
        if (
          leaderOf(other) !== leaderOf(source) &&
          isSameEntity(entity, theirs, nounOfSource(other) === nounOfSource(source))
        )
          join(other, source);
      }
      if (others.length < MOST_NAMESAKES && others.at(-1)?.[0] !== source) others.push([source, entity]);
    }
  }
  return [...grouped(sources, leaderOf).values()];
}
