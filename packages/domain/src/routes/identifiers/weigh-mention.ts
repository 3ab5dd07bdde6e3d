import type { Mention } from "./mentions.ts";
import type { Sighting } from "./sightings.ts";
import { isClassifying, isCollection, isNaming, isPrefix, splitSuffix, topicOf } from "./spelling.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** The call in whose request or answer a mention stands. */
export interface Call {
  readonly method: string;
  /** The decoded segments of its path, less the empty ones. */
  readonly values: readonly string[];
  readonly ordinal: number;
}

export const mayCreate = (method: string): boolean => method === "POST" || method === "PUT";

/** What a path lists or creates: `/pools` and `/pools/filter` are both about pools. */
function topicsOf({ values }: Call): string[] {
  const words = values.slice(isCollection(values.at(-1) ?? "") ? -1 : -2);
  return words.filter((word) => !isPrefix(word)).map(topicOf);
}

/** The first and last segment of the value's last occurrence in a path. */
function locate(value: string, values: readonly string[]): readonly [number, number] | undefined {
  const whole = values.findLastIndex((each) => each === value || splitSuffix(each)[0] === value);
  if (whole >= 0) return [whole, whole];
  const parts = value.split("/");
  const start = values.findLastIndex((_, at) => parts.every((part, index) => part === values[at + index]));
  return start < 0 ? undefined : [start, start + parts.length - 1];
}

/** What a mention shows by where it stands in its body. */
function identifications(mention: Mention, call: Call, vocabulary: Vocabulary): Sighting[] {
  const { value, member, holder, lists, repeated } = mention;
  const identifies = isNaming(member) || (lists > 0 && !repeated);
  const isItem = lists === 1 || (lists === 0 && mayCreate(call.method));
  const topics = isItem ? topicsOf(call) : [];
  const { ordinal } = call;
  const listed = [topicOf(member), ...(identifies ? [topicOf(holder), ...topics] : [])]
    .filter((topic) => vocabulary.follows(value, topic))
    .map((topic): Sighting => ({ kind: "listed", member, topic, ordinal }));
  const topic = lists === 0 ? "" : (topics.at(-1) ?? topicOf(holder));
  return identifies ? [...listed, { kind: "named", member, topic, ordinal }] : listed;
}

/** What a mention shows by repeating a part of its own call's path. */
function echoes({ value, member, lists }: Mention, { method, values, ordinal }: Call): Sighting[] {
  const found = member && locate(value, values);
  if (!found) return [];
  const [first, last] = found;
  // `field` is a name in an answer from `/fields/…`, as `name` is anywhere.
  const isName = isNaming(member) || values.some((each) => isCollection(each) && topicOf(each) === topicOf(member));
  const isOwn = isName && lists === 0 && method !== "POST" && last === values.length - 1;
  return [{ kind: isOwn ? "own" : "echoed", member, topic: topicOf(values[first - 1] ?? ""), ordinal }];
}

export const weighAnswered = (mention: Mention, call: Call, vocabulary: Vocabulary): Sighting[] =>
  isClassifying(mention.member || mention.holder)
    ? []
    : [...identifications(mention, call, vocabulary), ...echoes(mention, call)];

/** A request holds filters and field lists too, so only the names that it gives count. */
export const weighSent = (mention: Mention, call: Call, vocabulary: Vocabulary): Sighting[] =>
  isNaming(mention.member) ? identifications(mention, call, vocabulary) : [];
