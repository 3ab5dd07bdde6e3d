import type { JsonObject } from "../../json/json.ts";
import { best, distinct, distinctBy, grouped, present, remembered } from "../../lists/lists.ts";
import { type Binding, OWN_PREFIX, type Pointer } from "../model.ts";
import { isOwn, keyOf, lastName, leavesOf, namesOf, OR, textOf, valueAt } from "../values.ts";
import { type Endpoint, spread } from "./endpoints.ts";
import { examplesOf, idMembers, nounOfSource, related } from "./kinship.ts";
import { nounOf, type Slot, sharesWord } from "./route-words.ts";
import { entitiesOf, keyListOf, type Source, sourceOf } from "./sources.ts";

const MOST_SAMPLES = 60;
/** The reads that show one collection. */
export interface Family {
  readonly name: string;
  readonly noun: string;
  readonly identity: readonly Pointer[];
  /** Their keys now include their parents'. */
  readonly sources: readonly Source[];
  /** The members that each path parameter names, by its place. */
  readonly places: ReadonlyMap<string, readonly Pointer[]>;
  readonly examples: readonly JsonObject[];
}

/** The member that holds a parent's key, as `articleId` does under `/articles/{id}/remarks`. */
function scopeMember(slot: Slot, sources: readonly Source[], ids: readonly Pointer[]): Pointer {
  const pairs = sources.flatMap((source) => {
    const input = source.endpoint.slots.find(({ place }) => place === slot.place)?.input;
    if (input === undefined) return [];
    return spread(source.endpoint.successes, MOST_SAMPLES).flatMap((sample) =>
      spread(entitiesOf(source, sample), 10).map((entity) => [textOf(valueAt(sample.request, input)), entity] as const),
    );
  });
  const texts = distinct(pairs.map(([text]) => text));
  const isTelling = texts.length > 1 || !/^\d{0,3}$/.test(texts[0] ?? "");
  const shareOf = (pointer: Pointer): number => {
    // A read that asks for some members may leave the parent out.
    const shown = pairs.filter(([, entity]) => valueAt(entity, pointer) !== undefined);
    const holding = shown.filter(([text, entity]) => textOf(valueAt(entity, pointer)) === text);
    return holding.length / Math.max(shown.length, pairs.length / 2);
  };
  // A parent may also be named by a second key or a wildcard, so a member that is named for it need not always hold it.
  const held = distinct(spread(pairs, 5).flatMap(([, entity]) => [...leavesOf(entity, "", 2).keys()])).filter(
    (pointer) =>
      pointer !== ids[0] &&
      (sharesWord(pointer, slot.noun) ? shareOf(pointer) >= 0.25 : isTelling && shareOf(pointer) === 1),
  );
  const merit = (pointer: Pointer): number =>
    Number(shareOf(pointer) === 1) * 8 +
    Number(sharesWord(pointer, slot.noun)) * 4 +
    Number(/name/i.test(pointer)) / 2 -
    namesOf(pointer).length;
  return best(held, merit) ?? slot.ownMember;
}

function placesOf(sources: readonly Source[], ids: readonly Pointer[]): Map<string, readonly Pointer[]> {
  const places = new Map<string, readonly Pointer[]>();
  for (const { endpoint, keys } of sources) {
    for (const { input, place } of endpoint.slots) {
      const members = keys.find((key) => key.input === input)?.members;
      if (members) places.set(place, members);
    }
  }
  for (const slot of sources.flatMap(({ endpoint }) => endpoint.slots))
    remembered(places, slot.place, () => [scopeMember(slot, sources, ids)]);
  return places;
}

const firstMembers = (keys: readonly Binding[]): Pointer[] => keys.flatMap(({ members }) => members.slice(0, 1));

/** An id, within the parents that every read names. */
function identityOf(sources: readonly Source[], ids: readonly Pointer[]): Pointer[] | undefined {
  const item = sources.find(({ kind }) => kind === "item");
  const keys = firstMembers(item?.keys ?? []);
  if (item && keys.every(isOwn)) return keys;
  const everywhere = (member: Pointer): boolean =>
    sources.every((source) => firstMembers(source.keys).includes(member));
  const tellsApart = (members: readonly Pointer[]): boolean =>
    sources.every((source) =>
      spread(source.endpoint.successes, MOST_SAMPLES).every((sample) => {
        const keys = present(
          entitiesOf(source, sample).map((entity) =>
            keyOf(
              entity,
              members.filter((each) => !isOwn(each)),
            ),
          ),
        );
        return new Set(keys).size === keys.length;
      }),
    );
  const withScope = (id: Pointer): Pointer[] => {
    const keyed = sources.find((source) => source.kind === "item" && firstMembers(source.keys).includes(id));
    const scope = firstMembers((keyed ?? sources[0])?.keys ?? []).filter((member) => member !== id);
    const kept = scope.filter((member) =>
      isOwn(member) ? everywhere(member) : keyed ? true : !item && everywhere(member),
    );
    return keyed ? firstMembers(keyed.keys).filter((member) => member === id || kept.includes(member)) : [...kept, id];
  };
  return ids.map(withScope).find(tellsApart);
}

/** Where each parent has a key of its own choice, as the tables of a database do, the key is whichever an entity has. */
function withEitherKey(source: Source): Source {
  const [own, examples] = [source.keys.at(-1), examplesOf(source)];
  if (!own || own.members.some((member) => examples.every((each) => valueAt(each, member) !== undefined)))
    return source;
  return { ...source, keys: source.keys.with(-1, { ...own, members: [own.members.join(OR)] }) };
}

function familyOf(found: readonly Source[]): Omit<Family, "name"> | undefined {
  // A list that shows no key, such as one of wrapped or summed-up items, says nothing about the entities.
  const keyed = found.filter(
    (source) =>
      source.kind === "item" ||
      source.keyAs !== undefined ||
      examplesOf(source).length === 0 ||
      idMembers([source], found).length > 0,
  );
  const ids = idMembers(keyed);
  const places = placesOf(keyed, ids);
  const sources = keyed.map((source) => {
    const slots = source.endpoint.slots.map(({ input, place }) => ({ input, members: places.get(place) ?? [] }));
    return { ...source, keys: [...slots, ...source.keys.filter(({ input }) => !input.startsWith("path/"))] };
  });
  const identity = identityOf(sources, ids);
  const [first] = sources;
  if (!identity || !first) return undefined;
  const examples = keyed
    .filter(({ keyAs }) => keyAs === undefined)
    .flatMap(examplesOf)
    .filter(
      (each) =>
        keyOf(
          each,
          identity.filter((member) => !isOwn(member)),
        ) !== undefined,
    );
  return { noun: nounOfSource(first), identity, sources, places, examples };
}

/**
 * An input that is always sent, names another entity and is not held by what it selects, such as
 * `?folder=`, is a parent.
 */
function withQueryScope(source: Source, nouns: ReadonlySet<string>): Source {
  const { endpoint, keys } = source;
  const samples = spread(endpoint.successes, MOST_SAMPLES);
  const isHeld = (input: Pointer): boolean =>
    samples.every((sample) =>
      entitiesOf(source, sample)
        .slice(0, 1)
        .every((entity) =>
          [...leavesOf(entity).values()].some((value) => textOf(value) === textOf(valueAt(sample.request, input))),
        ),
    );
  const scope = [...leavesOf(samples[0]?.request.query, "query").keys()].flatMap((input) => {
    const noun = nounOf(lastName(input)).replace(/_u?id$/, "");
    const isScope =
      nouns.has(noun) &&
      !keys.some((key) => key.input === input) &&
      samples.every(({ request }) => valueAt(request, input)) &&
      samples.some(({ request }) => !/^(?:[01]|true|false)$/.test(textOf(valueAt(request, input)))) &&
      !isHeld(input);
    return isScope ? [{ input, members: [OWN_PREFIX + noun] }] : [];
  });
  return { ...source, keys: [...scope, ...keys] };
}

export function familiesOf(endpoints: readonly Endpoint[]): Family[] {
  const legible = endpoints.filter(({ isLegible }) => isLegible);
  const writes = grouped(
    legible.filter(({ isRead }) => !isRead),
    ({ template }) => template,
  );
  const nouns = new Set(endpoints.flatMap(({ stem }) => stem.slice(-1)));
  const sources = legible
    .flatMap((each) => (each.isRead && sourceOf(each, writes.get(each.template) ?? [])) || [])
    .map((source) => withQueryScope(withEitherKey(source), nouns));
  const others = legible.filter((each) => each.isRead && !sources.some(({ endpoint }) => endpoint === each));
  const keyLists = present(others.map((each) => keyListOf(each, sources)));
  const taken = new Map<string, number>();
  return related([...sources, ...keyLists]).flatMap((group) => {
    const family = familyOf(group);
    if (!family) return [];
    const titles = grouped(group, ({ endpoint }) => endpoint.title);
    const [title = ""] = best(titles, ([, each]) => each.length) ?? [];
    taken.set(title, (taken.get(title) ?? 0) + 1);
    return {
      ...family,
      noun: nounOfSource(titles.get(title)?.[0] as Source),
      name: taken.get(title) === 1 ? title : `${title}-${taken.get(title)}`,
    };
  });
}

/** Every way in which a call may name an entity of the family. */
export function addressShapes({ identity, sources }: Family): Pointer[][] {
  const shapes = sources.flatMap(({ kind, keys }) =>
    kind === "item" ? (keys.at(-1)?.members ?? []).map((member) => [...firstMembers(keys.slice(0, -1)), member]) : [],
  );
  return distinctBy([[...identity], ...shapes], (members) => members.join("\n"));
}
