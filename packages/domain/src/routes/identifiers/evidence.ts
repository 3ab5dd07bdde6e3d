import type { Budget } from "../../capture/budget.ts";
import type { Payload, ReadPayloads, RequestLine } from "../../capture/exchange.ts";
import { percentDecode } from "../../capture/url-text.ts";
import { parseJson } from "../../json/json-text.ts";
import { keptTextBytes, parsedBodyBytes } from "../route-costs.ts";
import { splitPath } from "../template.ts";
import { type Mention, mentionsIn } from "./mentions.ts";
import { samplesOf } from "./samples.ts";
import { type Shape, shapeOf } from "./shape.ts";
import { isClassifying, isCollection, isNaming, isPrefix, splitSuffix, topicOf } from "./spelling.ts";
import { endsAt, type Trail } from "./trail.ts";

/** One way in which the bodies show a value. */
export interface Sighting {
  /**
   * - `own`: the answer of a path that ends in the value gives it as its name.
   * - `listed`: it names an item of a list, or a created item, of the topic that it follows in a path.
   * - `echoed`: the answer of a path that holds the value repeats it.
   * - `named`: it names something, anywhere.
   */
  readonly kind: "own" | "listed" | "echoed" | "named";
  readonly member: string;
  /** The topic of the segment before the value. For `named`, that of the list that holds it, if one does. */
  readonly after: string;
  readonly ordinal: number;
}

export interface Evidence {
  /** By value. A value that spans segments keeps its inner slashes, and a listed folder its last one. */
  readonly sightings: ReadonlyMap<string, ReadonlyMap<string, Sighting>>;
  /** The fullest outline among each trail's answers. */
  readonly shapes: ReadonlyMap<Trail["lines"], Shape>;
}

/** A larger body is passed over: it costs more than it teaches. */
const LARGEST_BODY = 4 * 1024 * 1024;
const LONGEST_VALUE = 1024;
const SIGHTING_BYTES = 96;

/** Every value that the paths hold, with the topics that it follows. */
function vocabularyOf(trails: readonly Trail[], budget: Budget): Map<string, Set<string>> {
  const vocabulary = new Map<string, Set<string>>();
  for (const { steps } of trails) {
    steps.forEach(({ value }, depth) => {
      const after = topicOf(steps[depth - 1]?.value ?? "");
      for (const text of [value, splitSuffix(value)[0]]) {
        if (!vocabulary.has(text)) budget.admit("observed-value", keptTextBytes(text));
        vocabulary.set(text, (vocabulary.get(text) ?? new Set<string>()).add(after));
      }
    });
  }
  vocabulary.delete("");
  return vocabulary;
}

/** What a path lists or creates: `/pools` and `/pools/filter` are both about pools. */
function topicsOf(values: readonly string[]): string[] {
  const words = values.filter((value) => value !== "").slice(-2);
  return words
    .slice(isCollection(words.at(-1) ?? "") ? -1 : 0)
    .filter((word) => !isPrefix(word))
    .map(topicOf);
}

/** The first and last segment of the value's last occurrence in a path. */
function locate(value: string, values: readonly string[]): [number, number] | undefined {
  const whole = values.findLastIndex((each) => each === value || splitSuffix(each)[0] === value);
  if (whole >= 0) return [whole, whole];
  const parts = value.split("/");
  const start = values.findLastIndex((_, at) => parts.every((part, index) => part === values[at + index]));
  return start < 0 ? undefined : [start, start + parts.length - 1];
}

const isFuller = (a: Shape, b: Shape): boolean => a.length > b.length || (a.length === b.length && `${a}` < `${b}`);

/** Reads a few bodies of each trail, in one pass, and keeps only what they say about values in paths. */
export function gatherEvidence(trails: readonly Trail[], readPayloads: ReadPayloads, budget: Budget): Evidence {
  const vocabulary = vocabularyOf(trails, budget);
  const sightings = new Map<string, Map<string, Sighting>>();
  const shapes = new Map<Trail["lines"], Shape>();
  const knownShapes = new Map<string, Shape>();

  const inPaths = (text: string): string | undefined => {
    if (vocabulary.has(text)) return text;
    if (text.length > LONGEST_VALUE || !text.includes("/")) return undefined;
    const value = text.replace(/^\//, "");
    return value
      .replace(/\/$/, "")
      .split("/")
      .every((part) => vocabulary.has(part))
      ? value
      : undefined;
  };

  const sight = (value: string, sighting: Sighting): void => {
    const key = `${sighting.kind} ${sighting.after} ${sighting.member}`;
    const known = sightings.get(value) ?? new Map<string, Sighting>();
    if (known.has(key)) return;
    budget.admit("observed-value", SIGHTING_BYTES + key.length);
    sightings.set(value, known.set(key, sighting));
  };

  const keepShape = (trail: Trail, shape: Shape): void => {
    if (!isFuller(shape, shapes.get(trail.lines) ?? [])) return;
    const key = shape.join("\n");
    if (!knownShapes.has(key)) {
      budget.admit("body-shape-key", keptTextBytes(key));
      knownShapes.set(key, shape);
    }
    shapes.set(trail.lines, knownShapes.get(key) as Shape);
  };

  const study = (trail: Trail, { method, path, status, ordinal }: RequestLine, payload: Payload): void => {
    const values = splitPath(path).map(percentDecode);
    const topics = topicsOf(values);
    const creates = method === "POST" || method === "PUT";

    const weigh = ({ value, member, holder, lists, repeated }: Mention, isAnswer: boolean): void => {
      if (isClassifying(member || holder)) return;
      const naming = isNaming(member);
      if (!isAnswer && !naming) return;
      const identifies = naming || (lists > 0 && !repeated);
      const followed = vocabulary.get(value) ?? vocabulary.get(value.split("/")[0] as string);
      const about = [topicOf(member)];
      if (identifies) about.push(topicOf(holder));
      if (identifies && (lists === 1 || (lists === 0 && creates))) about.push(...topics);
      for (const after of about) {
        if (after && followed?.has(after)) sight(value, { kind: "listed", member, after, ordinal });
      }
      if (identifies) sight(value, { kind: "named", member, after: lists === 1 ? (topics.at(-1) ?? "") : "", ordinal });
      const [depth, end] = (isAnswer && member && locate(value, values)) || [];
      if (depth === undefined || end === undefined) return;
      const isName = naming || values.some((each) => isCollection(each) && topicOf(each) === topicOf(member));
      const own = isName && lists === 0 && method !== "POST" && endsAt(trail, end);
      sight(value, { kind: own ? "own" : "echoed", member, after: topicOf(values[depth - 1] ?? ""), ordinal });
    };

    const read = (text: string | null, isAnswer: boolean): void => {
      if (text === null || text.length > LARGEST_BODY) return;
      budget.borrow("body-parse", parsedBodyBytes(text), () => {
        const body = parseJson(text);
        if (isAnswer) keepShape(trail, shapeOf(body));
        for (const mention of mentionsIn(body, inPaths)) weigh(mention, isAnswer);
      });
    };
    read(payload.response_body, true);
    if (creates) read(payload.request_body, false);

    const location = status === 201 ? payload.response_headers.location?.split("/").findLast(Boolean) : undefined;
    const value = location && inPaths(percentDecode(location));
    if (value && !values.includes(value)) weigh({ value, member: "id", holder: "", lists: 0, repeated: false }, false);
  };

  const samples = new Map(trails.flatMap((trail) => samplesOf(trail).map((line) => [line.ordinal, { trail, line }])));
  for (const payload of readPayloads([...samples.keys()].sort((a, b) => a - b))) {
    const sample = samples.get(payload.ordinal);
    if (sample) study(sample.trail, sample.line, payload);
  }
  return { sightings, shapes };
}

/** The sightings of a value that bear on it where it follows one of these texts. */
export function sightingsOf({ sightings }: Evidence, value: string, befores: readonly string[]): Sighting[] {
  const known = sightings.get(value);
  if (!known) return [];
  const topics = new Set(befores.map(topicOf));
  return [...known.values()].filter(({ kind, after }) => kind === "named" || topics.has(after));
}
