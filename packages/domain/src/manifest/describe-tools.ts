import type { Budget } from "../capture/budget.ts";
import type { RequestLine } from "../capture/exchange.ts";
import { compareText } from "../json/json.ts";
import { parameterNames } from "../routes/parameter-names.ts";
import type { Route } from "../routes/route.ts";
import { keptTextBytes } from "../routes/route-costs.ts";
import { isParameter, parameterValues, splitPath } from "../routes/template.ts";
import { readBodyShapes } from "./body-shape.ts";
import { describeGroup } from "./describe-group.ts";
import type { RecordPointer, Tool, ToolParameter } from "./manifest.ts";
import type { ToolRoute } from "./operation-routes.ts";
import type { ProjectionInput } from "./projection.ts";
import { queryNames } from "./query-names.ts";
import { nameTools } from "./tool-names.ts";

/** What a tool holds beyond its group: a name and four short lists. A pointer shares its strings with the line. */
const TOOL_BYTES = 200;
const POINTER_BYTES = 72;

function describeParameters({ segments, lines }: Route, budget: Budget): ToolParameter[] {
  const parameters = segments.filter(isParameter);
  if (parameters.length === 0) return [];
  const observed = parameters.map(() => new Set<string>());
  for (const { path } of lines) {
    parameterValues(segments, splitPath(path)).forEach((value, index) => {
      const values = observed[index] as Set<string>;
      if (values.has(value)) return;
      budget.admit("observed-value", keptTextBytes(value));
      values.add(value);
    });
  }
  const names = parameterNames(segments);
  return parameters.map(({ rule, evidence_ordinals }, index) => ({
    name: names[index] as string,
    rule,
    basis: rule === "pinned" ? "pinned" : "inferred",
    observed_values: [...(observed[index] as Set<string>)].sort(),
    ...(evidence_ordinals && { evidence_ordinals }),
  }));
}

function distinct<Value>(lines: readonly RequestLine[], pick: (line: RequestLine) => Value | null): Value[] {
  const values = new Set<Value | null>(lines.map(pick));
  values.delete(null);
  return [...values] as Value[];
}

/** In the order of their templates, whatever the order of the records. */
export function describeTools(routes: readonly ToolRoute[], input: ProjectionInput): Tool[] {
  const { budget } = input;
  budget.admit("group", TOOL_BYTES * routes.length);
  const names = nameTools(routes);
  const bodyShapes = readBodyShapes(routes, input);
  const tools = routes.map((route): Tool => {
    const { lines, operation } = route;
    const { method, path_template, record_ordinals } = describeGroup(route, budget);
    return {
      name: names.get(route) as string,
      method,
      path_template,
      ...(operation && { operation }),
      parameters: describeParameters(route, budget),
      query_names: queryNames(lines, budget),
      body_shape: bodyShapes.get(record_ordinals[0] as number) ?? null,
      statuses: distinct(lines, ({ status }) => status).sort((a, b) => a - b),
      content_types: distinct(lines, ({ content_type }) => content_type).sort(),
      record_ordinals,
    };
  });
  return tools.sort((a, b) => compareText(a.path_template, b.path_template) || compareText(a.name, b.name));
}

/** One pointer for each cited record, although several operations may cite one batch. */
export function recordPointers(tools: readonly Tool[], { lines, budget }: ProjectionInput): RecordPointer[] {
  const isCited = new Uint8Array((lines.at(-1)?.ordinal ?? 0) + 1);
  for (const tool of tools) for (const ordinal of tool.record_ordinals) isCited[ordinal] = 1;
  const cited = lines.filter(({ ordinal }) => isCited[ordinal]);
  budget.admit("pointer", POINTER_BYTES * cited.length);
  return cited.map(({ ordinal, method, path, status, content_type }) => ({
    ordinal,
    method,
    path,
    status,
    content_type,
  }));
}
