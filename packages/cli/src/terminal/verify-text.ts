import type { Verification } from "@charade/application";
import { counted, type ToolAgreement } from "@charade/domain";
import { bold, printable, table } from "./text.ts";

const toolRow = ({ tool, support, calls, agreed, advice }: ToolAgreement): string[] => [
  tool,
  support,
  calls === 0 ? "-" : `${agreed}/${calls}`,
  advice ?? "",
];

function differenceLines({ tool, first_difference: first }: ToolAgreement): string[] {
  if (!first) return [];
  return [
    `  ${tool}, record ${first.record_ordinal}: ${first.request}`,
    `    ${first.at}: expected ${first.expected}, got ${first.actual} (${first.basis})`,
  ];
}

const section = (heading: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [[bold(heading), ...lines.map(printable)].join("\n")] : [];

function verdict({
  name,
  compared_with,
  tools,
  calls,
  agreed,
  unobserved,
  agreement,
  passed,
  min,
}: Verification): string {
  const recording = compared_with === "own-recording" ? "its own recording" : "the other recording";
  // Rounded down, so that 1.000 means every call.
  const share = (Math.floor(agreement * 1000) / 1000).toFixed(3);
  const rest = agreed < calls ? `; ${unobserved} unobserved, ${calls - agreed - unobserved} wrong` : "";
  return (
    `${printable(name)}: called ${counted(tools.length, "tool")} over MCP. ` +
    `Agreement with ${recording}: ${share} (${agreed} of ${counted(calls, "call")}${rest}).` +
    (passed ? "" : ` That is below --min ${min}.`)
  );
}

export function verifyText(result: Verification): string {
  const { tools, without_tool } = result;
  return [
    ...(tools.length > 0 ? [table([["TOOL", "SUPPORT", "AGREED", "TO IMPROVE IT"], ...tools.map(toolRow)])] : []),
    ...section("First differences", tools.flatMap(differenceLines)),
    ...section(
      `No tool for ${counted(without_tool.calls, "call")}; record these routes too`,
      without_tool.requests.map((request) => `  ${request}`),
    ),
    bold(verdict(result)),
  ].join("\n\n");
}
