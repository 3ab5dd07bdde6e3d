import { compareText } from "../json/json.ts";
import { grouped } from "../lists/lists.ts";
import type { Tool, ToolParameter } from "../manifest/manifest.ts";
import { snakeCase } from "../routes/words.ts";

const PLACEHOLDER = /\{([^}*]*)\*?\}/g;

/** What OpenAPI calls an operation: one method on one path. */
export interface Endpoint {
  readonly path: string;
  /** The names in `path`, in order. */
  readonly names: readonly string[];
  readonly tools: readonly Tool[];
  /** All the tools as one, which cites all their records. */
  readonly whole: Tool;
}

const shapeOf = (tool: Tool): string => tool.path_template.replace(PLACEHOLDER, "{}");

const groupsOf = (tools: readonly Tool[], keyOf: (tool: Tool) => string): [Tool, ...Tool[]][] =>
  [...grouped(tools, keyOf).values()] as [Tool, ...Tool[]][];

/** Adds a number to a name until it is free, and takes it. */
export function takeName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let suffix = 2; taken.has(name); suffix++) name = `${wanted}_${suffix}`;
  taken.add(name);
  return name;
}

/** No tool's name fits an endpoint that carries several, so it is named for its route, as in `post_graphql`. */
const routeName = (tool: Tool): string => snakeCase(`${tool.method} ${shapeOf(tool)}`);

function wholeOf(tools: readonly [Tool, ...Tool[]], taken: Set<string>): Tool {
  const [first] = tools;
  const valuesAt = (index: number): string[] => tools.flatMap((tool) => tool.parameters[index]?.observed_values ?? []);
  return {
    ...first,
    name: tools.length === 1 ? first.name : takeName(routeName(first), taken),
    operation: undefined,
    parameters: first.parameters.map((each, index): ToolParameter => ({ ...each, observed_values: valuesAt(index) })),
    query_names: tools.flatMap((tool) => tool.query_names),
    record_ordinals: [...new Set(tools.flatMap((tool) => tool.record_ordinals))],
  };
}

/**
 * OpenAPI has no `{path*}`, allows one spelling of the templates that differ only in their names, and one operation
 * for each method of a path. Tools that it cannot tell apart become one endpoint.
 */
export function endpointsOf(tools: readonly Tool[]): Endpoint[] {
  const taken = new Set(tools.map((tool) => tool.name));
  const sorted = tools.toSorted((a, b) => compareText(a.path_template, b.path_template) || compareText(a.name, b.name));
  return groupsOf(sorted, shapeOf).flatMap((onPath) => {
    const path = onPath[0].path_template.replace(PLACEHOLDER, "{$1}");
    const names = onPath[0].parameters.map(({ name }) => name);
    return groupsOf(onPath, (tool) => tool.method).map((each) => ({
      path,
      names,
      tools: each,
      whole: wholeOf(each, taken),
    }));
  });
}
