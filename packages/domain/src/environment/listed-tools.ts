import type { Schema } from "../signatures/signature.ts";
import type { ToolSupport } from "../state/episode-state.ts";
import type { Environment } from "./environment.ts";
import { inputSchema, type ToolAnnotations } from "./tool-definition.ts";

const CAVEATS: Record<ToolSupport["support"], string> = {
  modelled: "",
  replayed: " Answers only the requests that were recorded.",
  unsupported: " The recording holds no usable answer for it.",
};

interface ListedTool {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: Schema;
  readonly annotations: ToolAnnotations;
}

/** The tools as MCP and the agentenv card list them. */
export function listedTools({ tools, support }: Environment): ListedTool[] {
  const caveats = new Map(support.map((each) => [each.tool, CAVEATS[each.support]]));
  return tools.map((tool) => ({
    name: tool.name,
    description: tool.description + (caveats.get(tool.name) ?? ""),
    inputSchema: inputSchema(tool),
    annotations: tool.annotations,
  }));
}
