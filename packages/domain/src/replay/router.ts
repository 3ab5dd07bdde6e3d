import type { RequestLine } from "../capture/exchange.ts";
import { mediaTypeOf } from "../capture/media-type.ts";
import { isSuccess } from "../capture/status.ts";
import { compareText } from "../json/json.ts";
import type { Tool } from "../manifest/manifest.ts";
import { isSameOperation, type OperationCall, operationCalls } from "../operations/index.ts";
import { formatRuleOf, isFormatRule, isStopWord, parseTemplate, splitPath, type Template } from "../routes/index.ts";
import { matchParts } from "../routes/template.ts";
import type { Call, RoutedCall } from "./call.ts";

/** One template of one method. It has several tools where one URL carries many operations. */
interface Place {
  readonly template: Template;
  readonly tools: Tool[];
  /** Sorts the more literal template first. */
  readonly rank: string;
}

type Match = readonly [place: Place, values: readonly string[]];

interface Located {
  readonly place?: Place;
  readonly pathValues: ReadonlyMap<string, string>;
}

const NOWHERE: Located = { pathValues: new Map() };

const rankOf = ({ segments }: Template): string =>
  `${segments.map((each) => (each.kind === "literal" ? 0 : each.spans ? 3 : each.suffix ? 1 : 2)).join("")}9`;

function placesByMethod(tools: readonly Tool[]): Map<string, Place[]> {
  const places = new Map<string, Map<string, Place>>();
  for (const tool of tools) {
    const ofMethod = places.get(tool.method) ?? new Map<string, Place>();
    const template = parseTemplate(tool.path_template);
    const place = ofMethod.get(tool.path_template) ?? { template, tools: [], rank: rankOf(template) };
    place.tools.push(tool);
    places.set(tool.method, ofMethod.set(tool.path_template, place));
  }
  const byRank = (a: Place, b: Place): number => compareText(a.rank, b.rank);
  return new Map(Array.from(places, ([method, ofMethod]) => [method, [...ofMethod.values()].sort(byRank)]));
}

/** The values that are not spelled as their parameter's format rule requires. */
const misfits = ([{ tools }, values]: Match): string[] =>
  values.filter((value, index) => {
    const rule = tools[0]?.parameters[index]?.rule;
    return rule !== undefined && isFormatRule(rule) && formatRuleOf(value) !== rule;
  });

/** `/items/abc` may still ask for an item, but `/items/search` is another route. */
function bestMatch(places: readonly Place[], path: string): Match | undefined {
  const parts = splitPath(path);
  let loose: Match | undefined;
  for (const place of places) {
    const values = matchParts(place.template.segments, parts);
    if (!values) continue;
    const odd = misfits([place, values]);
    if (odd.length === 0) return [place, values];
    if (!odd.some(isStopWord)) loose ??= [place, values];
  }
  return loose;
}

function locate(places: readonly Place[], path: string): Located {
  const [place, values = []] = bestMatch(places, path) ?? [];
  if (!place) return NOWHERE;
  return { place, pathValues: new Map(place.template.names.map((name, index) => [name, values[index] as string])) };
}

export const operationsIn = ({ method, path, query, headers, body }: Call): OperationCall[] =>
  operationCalls({ method, path, query, request_type: mediaTypeOf(headers["content-type"]), request_body: body });

function toolAt({ tools }: Place, call: Call): Tool | undefined {
  // Outside a batch, a tRPC call looks like any other; its path names it.
  if (tools[0]?.operation?.protocol === "trpc") return tools[0];
  const [operation, another] = tools.some((tool) => tool.operation) ? operationsIn(call) : [];
  if (!operation || another) return tools.find((tool) => !tool.operation);
  return tools.find((tool) => tool.operation && isSameOperation(tool.operation, operation));
}

/** A recorded path goes where the manifest put it, or to no tool. Any other goes to the most literal template. */
export function createRouter(tools: readonly Tool[], lines: readonly RequestLine[]): (call: Call) => RoutedCall {
  const places = placesByMethod(tools);
  const placeOfRecord = new Map<number, readonly Place[]>();
  for (const place of [...places.values()].flat()) {
    const only = [place];
    for (const tool of place.tools) for (const ordinal of tool.record_ordinals) placeOfRecord.set(ordinal, only);
  }
  const recorded = new Map([...places.keys()].map((method) => [method, new Map<string, Located>()]));
  for (const { ordinal, method, path, status } of lines) {
    const place = placeOfRecord.get(ordinal);
    if (place || isSuccess(status)) recorded.get(method)?.set(path, place ? locate(place, path) : NOWHERE);
  }
  return (call) => {
    const { method, path, query, headers, body } = call;
    const { place, pathValues } = recorded.get(method)?.get(path) ?? locate(places.get(method) ?? [], path);
    const tool = (place && toolAt(place, call)) ?? null;
    return { method, path, query, headers, body, tool, pathValues: tool ? pathValues : NOWHERE.pathValues };
  };
}
