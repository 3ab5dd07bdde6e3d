import { isSuccess } from "../capture/status.ts";
import { isJsonObject, type Json, member } from "../json/json.ts";
import { stringifyJson } from "../json/json-text.ts";
import { partition } from "../lists/lists.ts";
import type { Tool } from "../manifest/manifest.ts";
import type { Replay } from "../replay/call.ts";
import { isWrite } from "../replay/writes.ts";
import { snakeCase } from "../routes/words.ts";
import type { Signature } from "../signatures/signature.ts";
import { allowsType } from "./aliases.ts";
import { toolArguments } from "./tool-arguments.ts";
import type { EnvironmentTool, ToolAnnotations, ToolRequest } from "./tool-definition.ts";
import { type ToolRecords, toolRequest } from "./tool-request.ts";

const MOST_KEYS = 12;
const LONGEST_KEY = 40;
const LONGEST_EXAMPLE = 300;
const EXAMPLES_TRIED = 10;
/** In an outline that is cut short, these come first. */
const IDENTIFYING = /(?:^|_)(?:u?u?id|key|name|title|status|state)$|[a-z]I[Dd]$/;
const CREATED = 201;
const VERBS = new Map(Object.entries({ PUT: "Sets", PATCH: "Updates", DELETE: "Deletes" }));

function annotationsOf({ tool, calls }: ToolRecords): ToolAnnotations {
  const reads = calls.length > 0 ? !calls.some(isWrite) : tool.method === "GET";
  const onlyAdds = tool.method === "POST" && tool.statuses.filter(isSuccess).join() === String(CREATED);
  return {
    readOnlyHint: reads,
    destructiveHint: !reads && !onlyAdds,
    idempotentHint: reads || tool.method === "PUT" || tool.method === "DELETE",
    openWorldHint: false,
  };
}

/** As in `Reads dashboards versions, by uid`. */
function purpose(tool: Tool, { readOnlyHint, destructiveHint }: ToolAnnotations): string {
  if (tool.operation) {
    const { protocol, kind, name } = tool.operation;
    return `Runs the ${protocol} ${kind === "unknown" ? "method" : kind} ${name}`;
  }
  const verb = readOnlyHint ? "Reads" : (VERBS.get(tool.method) ?? (destructiveHint ? "Submits" : "Adds to"));
  const names = tool.parameters.map(({ name }) => name);
  const literals = tool.path_template
    .split("/")
    .filter((part) => /^(?!api$|v?[\d.]+$)[^{]/.test(part) && !names.includes(part));
  const subject = literals.slice(-3).map(snakeCase).join(" ").replaceAll("_", " ") || "the root";
  return `${verb} ${subject}${names.length > 0 ? `, by ${names.join(" and ")}` : ""}`;
}

/** As in `{total, items: [{id, name}]}`. */
function outline(schema: Json | undefined, depth: number): string {
  if (allowsType(schema, "array")) return `[${outline(member(schema, "items"), depth)}]`;
  const properties = member(schema, "properties");
  if (!isJsonObject(properties) || depth === 0) return "…";
  const members = partition(Object.entries(properties), ([key]) => IDENTIFYING.test(key)).flat();
  const shown = members.slice(0, MOST_KEYS).map(([key, inner]) => {
    const name = /^[\w$@.-]+$/.test(key) && key.length <= LONGEST_KEY ? key : "…";
    const nested = members.length <= 3 ? outline(inner, depth - 1) : "…";
    return nested === "…" ? name : `${name}: ${nested}`;
  });
  return `{${[...shown, ...(members.length > MOST_KEYS ? ["…"] : [])].join(", ")}}`;
}

function returns({ responses }: Signature): string {
  const success = responses.find(({ status }) => isSuccess(status));
  if (!success) return "No successful call was recorded.";
  const [content] = success.contents;
  if (!content) return "Returns no body.";
  const shape = outline(content.schema, 2);
  if (shape !== "…") return `Returns ${shape}.`;
  const types = content.media_type.includes("json") ? [content.schema?.type ?? []].flat() : [];
  return `Returns ${types.length > 0 ? `a JSON ${types.join(" or ")}` : content.media_type}.`;
}

function example({ calls }: ToolRecords, request: ToolRequest): string[] {
  for (const { call } of calls.slice(0, EXAMPLES_TRIED)) {
    const text =
      (call.body?.length ?? 0) < 100 * LONGEST_EXAMPLE ? stringifyJson(toolArguments(request, call)) : undefined;
    if (text && text.length <= LONGEST_EXAMPLE) return text === "{}" ? [] : [`Example: ${text}`];
  }
  return [];
}

export function describeTool(records: ToolRecords, replay: Replay): EnvironmentTool {
  const { tool, signature } = records;
  const request = toolRequest(records, replay);
  const annotations = annotationsOf(records);
  const headline = `${purpose(tool, annotations)} (${tool.method} ${tool.path_template}).`;
  const description = [headline, returns(signature), ...example(records, request)].join(" ");
  return { ...tool, description, annotations, ...request };
}
