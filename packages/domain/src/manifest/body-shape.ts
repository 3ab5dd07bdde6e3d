import type { Budget } from "../capture/budget.ts";
import type { RequestLine } from "../capture/exchange.ts";
import { isJsonMediaType } from "../capture/media-type.ts";
import { compareText, isJsonObject, type Json, jsonType } from "../json/json.ts";
import { parseJson } from "../json/json-text.ts";
import { isName } from "../operations/is-name.ts";
import type { Route } from "../routes/route.ts";
import { keptTextBytes, parsedBodyBytes } from "../routes/route-costs.ts";
import type { BodyShape } from "./manifest.ts";
import type { ProjectionInput } from "./projection.ts";

const METHODS_WITH_A_BODY = new Set(["POST", "PUT", "PATCH"]);

/** The top-level keys and their types. A key that is really a value, such as an id, is left out. */
export function shapeOf(value: Json | undefined, budget: Budget): BodyShape | null {
  if (value === undefined) return null;
  if (!isJsonObject(value)) return { type: jsonType(value) };
  const keys = Object.keys(value).filter(isName).sort(compareText);
  for (const key of keys) budget.admit("body-shape-key", keptTextBytes(key));
  return { type: "object", properties: Object.fromEntries(keys.map((key) => [key, jsonType(value[key] as Json)])) };
}

/** Reads only each route's earliest request, and gives the shapes by its ordinal. */
export function readBodyShapes(
  routes: readonly Route[],
  { readPayloads, budget }: ProjectionInput,
): ReadonlyMap<number, BodyShape | null> {
  const ordinals = routes
    .map(({ lines }) => lines[0] as RequestLine)
    .filter(({ method, request_type }) => METHODS_WITH_A_BODY.has(method) && isJsonMediaType(request_type))
    .map(({ ordinal }) => ordinal);
  const shapes = new Map<number, BodyShape | null>();
  if (ordinals.length === 0) return shapes;
  for (const { ordinal, request_body } of readPayloads([...new Set(ordinals)].sort((a, b) => a - b))) {
    const read = (): BodyShape | null => shapeOf(parseJson(request_body), budget);
    shapes.set(ordinal, budget.borrow("body-parse", parsedBodyBytes(request_body), read));
  }
  return shapes;
}
