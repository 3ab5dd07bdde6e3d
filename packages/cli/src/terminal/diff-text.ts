import { type ApiDiff, type Change, counted, type ToolDiff, type Verdict } from "@charade/domain";
import { bold, printable, section } from "./text.ts";

const HEADINGS: Record<Verdict, string> = {
  changed: "Changed",
  "newly-seen": "Seen only in the second recording",
  "not-seen": "Not seen in the second recording (they may still exist)",
};

const changeLine = ({ verdict, where, before, after }: Change): string =>
  `  ${verdict.replace("-", " ").padEnd(10)}  ${where}${verdict === "changed" ? `: ${before} -> ${after}` : ""}`;

const toolLines = ({ name, method, path_template, changes }: ToolDiff): string[] => [
  `${method} ${path_template}  (${name})`,
  ...changes.map(changeLine),
];

export function diffText({ origins, changed, unchanged, tools, limitations }: ApiDiff): string {
  const compared = [...new Set([origins.before, origins.after])].map((origin) => origin ?? "no origin").join(" -> ");
  const outcome = changed ? `differences in ${counted(tools.length, "tool")}` : "no differences";
  const linesFor = (verdict: string): string[] => tools.filter((tool) => tool.verdict === verdict).flatMap(toolLines);
  return [
    bold(`${printable(compared)}: ${outcome}, ${counted(unchanged, "tool")} alike`),
    ...Object.entries(HEADINGS).flatMap(([verdict, heading]) => section(heading, linesFor(verdict))),
    ...section("Notes", limitations),
  ].join("\n\n");
}
