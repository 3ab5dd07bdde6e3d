import type { CredentialReport, Evidence, ExcludedGroup, Manifest } from "@charade/domain";
import { html, type Markup } from "./markup.ts";
import { methodBadge, ordinalList, templateMarkup } from "./tool-row.ts";

const WHY_EXCLUDED: Record<ExcludedGroup["reason"], readonly [title: string, why: string]> = {
  "other-origin": ["Other origins", "A manifest describes one origin. Choose another with --origin."],
  "ui-page-or-asset": ["Pages and assets", "They answered with HTML, script, style, images, fonts or media."],
  "non-json": ["No JSON answer", "They answered with something else, or not at all."],
  filtered: ["Filtered", "--include or --exclude left them out."],
};

const section = (id: string, title: string, content: Markup): Markup =>
  html`<section id="${id}" aria-labelledby="${id}-title"><h2 id="${id}-title">${title}</h2>${content}</section>`;

const excludedRow = ({ origin, method, path_template, reason, record_ordinals }: ExcludedGroup): Markup =>
  html`<li class="row">${methodBadge(method)}<code class="path">${
    reason === "other-origin" && html`<span class="dim">${origin}</span>`
  }${templateMarkup(path_template)}</code><span class="count">${record_ordinals.length}×</span></li>`;

export function excludedSection(excluded: readonly ExcludedGroup[]): Markup {
  const reasons = Object.entries(WHY_EXCLUDED).map(([reason, [title, why]]) => {
    const groups = excluded.filter((group) => group.reason === reason);
    return (
      groups.length > 0 &&
      html`<details class="reason"><summary>${title} <span class="tally">${groups.length}</span><small>${why}</small></summary>
<ul>${groups.map(excludedRow)}</ul></details>`
    );
  });
  return section("excluded", "Excluded", excluded.length > 0 ? html`${reasons}` : html`<p class="dim">Nothing.</p>`);
}

export function credentialsSection({ places }: CredentialReport): Markup {
  const rows = places.map(
    ({ where, values, record_ordinals }) =>
      html`<li>${where} <span class="tally">${values}</span><small>First in records ${ordinalList(record_ordinals)}</small></li>`,
  );
  const content = rows.length > 0 ? html`<ul>${rows}</ul>` : html`<p class="dim">None were found.</p>`;
  return section("credentials", "Credentials removed", content);
}

export function limitsSection({ limitations, result }: Evidence<Manifest>): Markup {
  const notes = [...limitations, ...result.unknowns.map(({ detail }) => detail)];
  return section(
    "limits",
    "What a recording cannot tell",
    html`<ul>${notes.map((note) => html`<li>${note}</li>`)}</ul>`,
  );
}
