import { createHash } from "node:crypto";
import type { ManifestReport } from "@charade/application";
import { html, type Markup } from "./markup.ts";
import { routesSection } from "./routes-section.ts";
import { credentialsSection, excludedSection, limitsSection } from "./side-sections.ts";
import { timelineSection } from "./timeline-section.ts";

export interface PageAssets {
  readonly style: string;
  readonly scripts: readonly string[];
}

const hashSource = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** Only these very scripts and this style may run, and nothing may be fetched. */
const policy = ({ style, scripts }: PageAssets): string =>
  [
    "default-src 'none'",
    `script-src ${scripts.map(hashSource).join(" ")}`,
    `style-src ${hashSource(style)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");

function pageHeader({ evidence, capture }: ManifestReport): Markup {
  const { name, origin, template_rules, tools, records, excluded } = evidence.result;
  const rules = template_rules.map((rule) => html`<span class="chip">${rule}</span> `);
  const figure = (target: string, count: number, label: string): Markup =>
    html`<a href="#${target}"><b>${count}</b>${label}</a>`;
  return html`<header><div><p class="brand">Charade manifest</p><h1>${origin ?? name}</h1>
<p class="dim">Rules ${rules.length > 0 ? rules : html`none. <code>--rules all</code> folds more values into parameters.`}</p></div>
<nav aria-label="Sections">${[
    figure("routes", tools.length, "Tools"),
    figure("timeline", records.length, "Tool calls"),
    figure("excluded", excluded.length, "Routes excluded"),
    figure("credentials", capture.result.credentials.removed, "Credentials removed"),
  ]}</nav></header>`;
}

export const reportPage = (report: ManifestReport, assets: PageAssets): string =>
  html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy(assets)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${report.evidence.result.name} · Charade manifest</title>
<style>${{ markup: assets.style }}</style></head>
<body>${pageHeader(report)}
<main>${timelineSection(report)}${routesSection(report)}
<aside>${credentialsSection(report.capture.result.credentials)}${excludedSection(report.evidence.result.excluded)}${limitsSection(report.evidence)}</aside></main>
<footer>Inferred from one recording of ${report.capture.result.total_records} records. <code>${report.evidence.evidence_id}</code></footer>
${assets.scripts.map((script) => html`<script type="module">${{ markup: script }}</script>`)}
</body></html>`.markup;
