import { counted, type Evidence, type ExcludedGroup, type Manifest, type Tool } from "@charade/domain";
import { bold, printable, section, table } from "./text.ts";

const WHY_EXCLUDED: Record<ExcludedGroup["reason"], string> = {
  "other-origin": "on other origins",
  "ui-page-or-asset": "for pages and assets",
  "non-json": "with no JSON answer",
  filtered: "left out by --include or --exclude",
};

function routeCell({ path_template, operation }: Tool): string {
  if (!operation) return path_template;
  return `${path_template} (${operation.kind === "unknown" ? "" : `${operation.kind} `}${operation.name})`;
}

const toolRow = (tool: Tool): string[] => [
  tool.name,
  tool.method,
  routeCell(tool),
  String(tool.record_ordinals.length),
  tool.statuses.join(" "),
];

function excludedSummary(excluded: readonly ExcludedGroup[]): string[] {
  return Object.entries(WHY_EXCLUDED).flatMap(([reason, why]) => {
    const groups = excluded.filter((group) => group.reason === reason);
    const records = groups.reduce((sum, group) => sum + group.record_ordinals.length, 0);
    return groups.length > 0
      ? [`${counted(groups.length, "route")} ${why} (${reason}, ${counted(records, "record")})`]
      : [];
  });
}

export function manifestTable({ result, limitations }: Evidence<Manifest>, toolsWithAllRules?: number): string {
  const { tools, records, origin } = result;
  const heading = `${printable(origin ?? "No origin")}: ${counted(tools.length, "tool")} from ${counted(records.length, "record")}`;
  const otherApis = (result.other_api_origins ?? []).map(
    (other) => `${counted(other.json_groups, "JSON route")}: see them with --origin ${other.origin}`,
  );
  const allRulesHelp = toolsWithAllRules !== undefined && tools.length > 0;
  return [
    bold(heading),
    ...(tools.length > 0 ? [table([["TOOL", "METHOD", "PATH", "CALLS", "STATUSES"], ...tools.map(toolRow)])] : []),
    ...section("Excluded", excludedSummary(result.excluded)),
    ...section("Other origins that hold an API", otherApis),
    ...section("Notes", limitations),
    ...(allRulesHelp ? [`--rules all would leave ${counted(toolsWithAllRules, "tool")}.`] : []),
  ].join("\n\n");
}
