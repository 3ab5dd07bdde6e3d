import type { ManifestReport } from "@charade/application";
import type { Tool } from "@charade/domain";
import { html, type Markup, visible } from "./markup.ts";

const NO_TOOL = -1;
const SAFE_METHODS = new Set(["GET", "HEAD", "OPTIONS"]);

/** A row of the page's data. Rows are arrays because there may be a hundred thousand of them. */
type Call = [
  start: number,
  duration: number | null,
  ordinal: number,
  method: string,
  path: string,
  status: number,
  tool: number,
  lane: "read" | "write" | "excluded",
];

/** A GraphQL query only reads, although it is sent by POST. */
const writes = ({ method, operation }: Tool): boolean =>
  operation && operation.kind !== "unknown" ? operation.kind === "mutation" : !SAFE_METHODS.has(method);

/** In time order, counted from the first. Where a time is missing, the file's order stands in for all of them. */
function timelineData({ evidence, lines }: ManifestReport): { timed: boolean; calls: Call[] } {
  const { tools, excluded, origin } = evidence.result;
  const toolOf = new Map(tools.flatMap((tool, index) => tool.record_ordinals.map((ordinal) => [ordinal, index])));
  const written = new Set(tools.filter(writes).flatMap((tool) => tool.record_ordinals));
  const groupOf = new Map(excluded.flatMap((group) => group.record_ordinals.map((ordinal) => [ordinal, group])));
  const timed = lines.every((line) => line.started_at !== null);
  const first = lines.reduce((earliest, line) => Math.min(earliest, line.started_at ?? 0), Number.POSITIVE_INFINITY);
  const calls = lines.map((line, index): Call => {
    const path = (line.origin === origin ? "" : line.origin) + (groupOf.get(line.ordinal)?.path_template ?? line.path);
    return [
      timed ? (line.started_at ?? first) - first : index,
      line.duration_ms === null ? null : Math.round(line.duration_ms),
      line.ordinal,
      visible(line.method),
      visible(path),
      line.status,
      toolOf.get(line.ordinal) ?? NO_TOOL,
      written.has(line.ordinal) ? "write" : toolOf.has(line.ordinal) ? "read" : "excluded",
    ];
  });
  return { timed, calls: calls.sort(([a], [b]) => a - b) };
}

export function timelineSection(report: ManifestReport): Markup | false {
  if (report.lines.length === 0) return false;
  // Without `<`, nothing can end the element or open a comment in it.
  const data = { markup: JSON.stringify(timelineData(report)).replaceAll("<", "\\u003c") };
  return html`<section id="timeline" aria-labelledby="timeline-title">
<div><div class="bar"><h2 id="timeline-title">Timeline</h2><span class="key">failed</span></div>
<div class="chart"><div class="lanes" aria-hidden="true"><span>Reads</span><span>Writes</span><span>Excluded</span></div>
<div class="plot"><canvas id="plot" role="img" aria-label="The calls over time"></canvas><div id="cursor"></div></div>
<div id="axis" aria-hidden="true"></div>
<input id="scrub" type="range" min="0" value="0" max="${String(report.lines.length - 1)}" aria-label="Step through the calls"></div></div>
<ol id="calls" aria-label="The calls around the chosen one"></ol>
<script id="timeline-data" type="application/json">${data}</script>
</section>`;
}
