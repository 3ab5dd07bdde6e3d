import type { ManifestReport } from "@charade/application";
import { html, type Markup } from "./markup.ts";
import { type Branch, routeTree } from "./route-tree.ts";
import { type ToolEntry, templateMarkup, toolRow } from "./tool-row.ts";

/** Reading first, then creating, changing and deleting; any other method last. */
const methodRank = ({ method }: ToolEntry): number => -["DELETE", "PATCH", "PUT", "POST", "GET"].indexOf(method);

const branchContent = ({ prefix, leaves, branches }: Branch<ToolEntry>): Markup =>
  html`${leaves.map((tool) => toolRow(tool, prefix))}${branches.map(
    (branch) =>
      html`<details class="branch" open><summary><code>${templateMarkup(branch.prefix)}</code> <span class="tally">${
        branch.size
      }</span></summary>${branchContent(branch)}</details>`,
  )}`;

export function routesSection({ evidence, signatures }: ManifestReport): Markup {
  const tools = evidence.result.tools.flatMap((tool, index) => {
    const signature = signatures[index];
    return signature ? [{ ...tool, index, signature }] : [];
  });
  tools.sort((a, b) => methodRank(a) - methodRank(b));
  return html`<section id="routes" aria-labelledby="routes-title">
<div class="bar"><h2 id="routes-title">Routes</h2>
<input id="search" type="search" aria-label="Search the routes" aria-keyshortcuts="/" autocomplete="off" spellcheck="false" placeholder="Search by path, method, status or value ( / )">
<output id="matches" for="search"></output></div>
<div id="tree">${branchContent(routeTree(tools))}</div>
${tools.length === 0 && html`<p class="dim">No route answered with JSON. See what was excluded, or choose another origin with --origin.</p>`}
</section>`;
}
