import type { Json } from "../../json/json.ts";
import { stringifyJson } from "../../json/json-text.ts";
import { best, distinct, grouped } from "../../lists/lists.ts";
import type { Replay } from "../../replay/call.ts";
import type { StateModel, Step } from "../model.ts";
import { isScalar, leavesOf, listOf, namesOf } from "../values.ts";
import { type Endpoint, type Sample, spread } from "./endpoints.ts";
import { TOTAL_NAME } from "./list-envelope.ts";
import { nounOf, startsWith, wordsOf } from "./route-words.ts";

const CLOCKS = /\d{4}-\d\d-\d\dT[\d:.]+|\b1\d{9,12}\b/g;
const MOST_WRITES_BETWEEN = 8;

/** Something that writes change: a collection, or a part of the app that is not modelled. */
export interface Topic {
  readonly name: string;
  readonly stems: readonly (readonly string[])[];
  /** No route reads it, as with a login. */
  readonly isUnread: boolean;
}

/** The topic of a write that belongs to no collection: the nearest route above it that is read, else its own. */
export function topicAbove({ stem }: Endpoint, reads: readonly Endpoint[]): Topic {
  const above = reads.filter(
    (read) => read.stem.length > 0 && read.stem.length >= stem.length - 1 && startsWith(stem, read.stem),
  );
  const found = best(above, (read) => read.stem.length)?.stem ?? stem;
  return { name: `/${found.join("/")}`, stems: [found], isUnread: !reads.some((read) => startsWith(read.stem, found)) };
}

/** The words of the members that could hold or count entities. */
function wordsIn(answer: Json | undefined): string[] {
  return listOf(answer)
    .slice(0, 3)
    .flatMap((each) =>
      [...leavesOf(each, "", 3)].slice(0, 300).flatMap(([pointer, value]) =>
        namesOf(pointer)
          .slice(0, isScalar(value) && (typeof value !== "number" || /id$/i.test(pointer)) ? -1 : undefined)
          .flatMap((name) => [nounOf(name), ...wordsOf(name).slice(0, 1), ...wordsOf(name).slice(-1)]),
      ),
    );
}

/** The topics that were written between two different answers to one request, where none that is known explains it. */
function seenToChange(
  endpoint: Endpoint,
  known: readonly string[],
  stepsBefore: readonly number[],
  steps: readonly Step[],
  replay: Replay,
): string[] {
  const textOf = ({ exchange }: Sample): string =>
    stringifyJson([exchange.status, exchange.response_body]).replace(CLOCKS, "");
  const found = new Set<string>();
  for (const repeats of grouped(spread(endpoint.samples, 500), ({ call }) => replay.matches(call)[0]).values()) {
    for (const [index, later] of repeats.slice(1).entries()) {
      const earlier = repeats[index] as Sample;
      const [from = 0, to = 0] = [stepsBefore[earlier.position], stepsBefore[later.position]];
      if (to - from > MOST_WRITES_BETWEEN || textOf(earlier) === textOf(later)) continue;
      // It changes by itself, so a change after a write proves nothing.
      if (from === to) return [];
      const between = steps.slice(from, to).map(({ topic }) => topic);
      if (!between.some((topic) => known.includes(topic))) for (const topic of between) found.add(topic);
    }
  }
  return [...found];
}

/** For each endpoint, the topics whose writes change its answer, and those whose writes may. */
export function relationsIn(
  topics: readonly Topic[],
  { collections, steps }: Pick<StateModel, "collections" | "steps">,
  replay: Replay,
): (endpoint: Endpoint, own: string | undefined) => { depends: string[]; mentions: string[] } {
  let count = 0;
  const stepsBefore = replay.calls.map((_call, position) => (steps[count]?.call === position ? count++ : count));
  const byNoun = grouped(
    topics.flatMap((topic) => topic.stems.map((stem) => ({ topic, stem }))),
    ({ stem }) => stem.at(-1),
  );
  const named = (nouns: readonly string[]): { topic: Topic; stem: readonly string[] }[] =>
    distinct(nouns).flatMap((noun) => byNoun.get(noun) ?? []);
  // A write can make or delete entities of a collection that it does not name.
  const starts = new Map(collections.map(({ name, rows }) => [name, rows]));
  const moves = steps.flatMap(({ topic, changes }) =>
    changes.flatMap(([name, row, entity]) =>
      name !== topic && !(entity && starts.get(name)?.[row]) ? [{ name, topic }] : [],
    ),
  );
  const written = new Set(steps.map(({ topic }) => topic));
  const movers = grouped(moves, ({ name }) => name);
  return (endpoint, own) => {
    const { stem, isRead, samples } = endpoint;
    const above = named(stem).filter((each) => startsWith(stem, each.stem));
    const near = isRead
      ? above.filter(
          (each) =>
            each.stem.length >= stem.length - 1 && (each.topic.name.startsWith("/") || endpoint.verb === "count"),
        )
      : above;
    const same = named(stem.slice(-1)).filter(({ topic }) => !topic.isUnread && own === undefined);
    const depends = distinct([
      ...(own === undefined ? [] : [own]),
      ...[...near, ...same].map(({ topic }) => topic.name),
    ]);
    if (!isRead) return { depends, mentions: [] };
    const words = spread(samples, 5).flatMap(({ answer, request }) => [
      ...wordsIn(answer),
      ...Object.keys(request.query ?? {}).flatMap(wordsOf),
    ]);
    const mentioned = [...above, ...named([...stem.flatMap(wordsOf), ...words]).filter(({ topic }) => !topic.isUnread)];
    const direct = mentioned.map(({ topic }) => topic.name);
    const indirect = [...depends, ...direct].flatMap((name) => movers.get(name) ?? []).map(({ topic }) => topic);
    const mentions = distinct([...direct, ...indirect]).filter((name) => !depends.includes(name));
    const changing = seenToChange(endpoint, depends, stepsBefore, steps, replay);
    const likely = changing.filter((name) => mentions.includes(name));
    // A count that does not say what it counts may count anything.
    const isTally =
      own === undefined &&
      direct.length === 0 &&
      samples
        .slice(0, 1)
        .some(({ answer }) =>
          [...leavesOf(answer, "", 2)].some(([at, value]) => typeof value === "number" && TOTAL_NAME.test(at)),
        );
    const counted = isTally ? collections.map(({ name }) => name) : [];
    // A collection that only other writes fill, such as a log, depends on those.
    const fillers = written.has(own ?? "") ? [] : (movers.get(own ?? "") ?? []).map(({ topic }) => topic);
    const all = distinct([...fillers, ...depends, ...(likely.length > 0 ? likely : changing), ...counted]);
    return { depends: all, mentions: mentions.filter((name) => !all.includes(name)) };
  };
}
