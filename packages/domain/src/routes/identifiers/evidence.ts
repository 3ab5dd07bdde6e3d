import type { Budget } from "../../capture/budget.ts";
import type { Payload, ReadPayloads, RequestLine } from "../../capture/exchange.ts";
import { percentDecode } from "../../capture/url-text.ts";
import type { Json } from "../../json/json.ts";
import { parseJson } from "../../json/json-text.ts";
import { keptTextBytes, parsedBodyBytes } from "../route-costs.ts";
import { splitPath } from "../template.ts";
import { mentionsIn } from "./mentions.ts";
import { samplesOf } from "./samples.ts";
import { type Shape, shapeOf } from "./shape.ts";
import { addSighting, type Sighting, type Sightings } from "./sightings.ts";
import type { Trail } from "./trail.ts";
import { vocabularyOf } from "./vocabulary.ts";
import { type Call, mayCreate, weighAnswered, weighSent } from "./weigh-mention.ts";

export interface Evidence {
  readonly sightings: Sightings;
  /** The fullest outline among each trail's answers. Equal outlines are one object. */
  readonly shapes: ReadonlyMap<Trail["lines"], Shape>;
}

/** A larger body is passed over: it costs more than it teaches. */
const LARGEST_BODY = 4 * 1024 * 1024;

const isFuller = (a: Shape, b: Shape): boolean => a.length > b.length || (a.length === b.length && `${a}` < `${b}`);

/** What a create's `Location` says, as if it were the body `{"id": …}`. */
function createdAt({ response_headers }: Payload, { values }: Call): Json {
  const id = percentDecode(response_headers.location?.split("/").findLast(Boolean) ?? "");
  return values.includes(id) ? null : { id };
}

/** Reads a few bodies of each trail, in one pass, and keeps only what they say about values in paths. */
export function gatherEvidence(trails: readonly Trail[], readPayloads: ReadPayloads, budget: Budget): Evidence {
  const vocabulary = vocabularyOf(trails, budget);
  const sightings = new Map<string, Sighting[]>();
  const shapes = new Map<Trail["lines"], Shape>();
  const distinctShapes = new Map<string, Shape>();

  const keepShape = ({ lines }: Trail, shape: Shape): void => {
    if (!isFuller(shape, shapes.get(lines) ?? [])) return;
    const key = shape.join("\n");
    if (!distinctShapes.has(key)) {
      budget.admit("body-shape-key", keptTextBytes(key));
      distinctShapes.set(key, shape);
    }
    shapes.set(lines, distinctShapes.get(key) as Shape);
  };

  const parsing = (text: string | null, work: (body: Json | undefined) => void): void => {
    if (text === null || text.length > LARGEST_BODY) return;
    budget.borrow("body-parse", parsedBodyBytes(text), () => work(parseJson(text)));
  };

  const study = (trail: Trail, { method, path, status, ordinal }: RequestLine, payload: Payload): void => {
    const call = { method, ordinal, values: splitPath(path).filter(Boolean).map(percentDecode) };
    const learn = (body: Json | undefined, weigh: typeof weighSent): void => {
      for (const mention of mentionsIn(body, vocabulary.find)) {
        for (const each of weigh(mention, call, vocabulary)) addSighting(sightings, mention.value, each, budget);
      }
    };
    parsing(payload.response_body, (body) => {
      keepShape(trail, shapeOf(body));
      learn(body, weighAnswered);
    });
    if (mayCreate(method)) parsing(payload.request_body, (body) => learn(body, weighSent));
    if (status === 201) learn(createdAt(payload, call), weighSent);
  };

  const samples = new Map(trails.flatMap((trail) => samplesOf(trail).map((line) => [line.ordinal, { trail, line }])));
  for (const payload of readPayloads([...samples.keys()].sort((a, b) => a - b))) {
    const sample = samples.get(payload.ordinal);
    if (sample) study(sample.trail, sample.line, payload);
  }
  return { sightings, shapes };
}
