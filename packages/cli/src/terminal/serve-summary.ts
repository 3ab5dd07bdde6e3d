import { counted, type Environment, type ToolSupport } from "@charade/domain";
import { printable, table } from "./text.ts";

/** The most that Copilot and OpenAI's API take; other clients take fewer. */
const MOST_TOOLS = 128;
const LEVELS: readonly ToolSupport["support"][] = ["modelled", "replayed", "unsupported"];

const narrowingAdvice = (count: number): string =>
  `${count} tools are more than many clients accept (${MOST_TOOLS}). ` +
  "Narrow them with --include '/api/items/**' or --exclude, or merge routes with --route.";

export function serveSummary({ name, tools, support }: Environment): string {
  const counts = LEVELS.map((level) => `${support.filter((each) => each.support === level).length} ${level}`);
  const rows = support.map((each) => [each.tool, each.support, each.advice ?? ""]);
  return [
    ...(rows.length > 0 ? [table([["TOOL", "SUPPORT", "TO IMPROVE IT"], ...rows])] : []),
    `${printable(name)}: ${counted(tools.length, "tool")} (${counts.join(", ")})`,
    ...(tools.length > MOST_TOOLS ? [narrowingAdvice(tools.length)] : []),
    ...(tools.length === 0 ? ["`charade manifest` shows what was left out, and why."] : []),
  ].join("\n\n");
}

export const addressLines = (url: string, madeToken: string | undefined): string =>
  [
    `Serving at ${url}`,
    `  MCP       ${url}/mcp`,
    `  Episodes  ${url}/_charade/episodes/<name>/mcp`,
    ...(madeToken ? [`  Control token (set CHARADE_TOKEN to choose it)  ${madeToken}`] : []),
  ].join("\n");
