import type { Argument, Content, ParameterRule, Signature, Tool, ToolParameter } from "@charade/domain";
import { html, type Markup } from "./markup.ts";
import { schemaText } from "./schema-text.ts";

const VALUES_SHOWN = 12;
const ORDINALS_SHOWN = 20;

const WHY_A_PARAMETER: Record<ParameterRule, string> = {
  numeric: "it is all digits",
  uuid: "it is a UUID",
  hex: "it is a long run of hex digits",
  "iso-date": "it is a date",
  "after-uid-literal": "it follows the word uid",
  "opaque-token": "it looks generated",
  "sibling-variance": "like routes differ only here",
  "observed-identifier": "the recording shows it to be an identifier",
  pinned: "you pinned this route",
};

export interface ToolEntry extends Tool {
  /** Its place in the manifest, by which the timeline links to it. */
  readonly index: number;
  readonly signature: Signature;
}

export const methodBadge = (method: string): Markup =>
  html`<span class="method" data-method="${method}">${method}</span>`;

const statusBadge = (status: number): Markup =>
  html`<span class="status${status >= 400 || status === 0 ? " failed" : ""}">${status ? String(status) : "none"}</span>`;

export const ordinalList = (ordinals: readonly number[]): Markup =>
  html`${ordinals.slice(0, ORDINALS_SHOWN).join(", ")}${ordinals.length > ORDINALS_SHOWN && ", …"}`;

export const templateMarkup = (template: string): Markup[] =>
  template.split(/(\{[^{}]*\})/).map((part, index) => (index % 2 ? html`<var>${part}</var>` : html`${part}`));

function parameterFacts({ name, rule, observed_values, evidence_ordinals }: ToolParameter): Markup {
  const rest = observed_values.slice(VALUES_SHOWN);
  return html`<dt><var>{${name}}</var></dt><dd>
<p><b>${rule}</b>: ${WHY_A_PARAMETER[rule]}${!!evidence_ordinals?.length && html` (records ${ordinalList(evidence_ordinals)})`}</p>
<p>${observed_values.slice(0, VALUES_SHOWN).map((value) => html`<code class="chip">${value}</code> `)}</p>
${rest.length > 0 && html`<details><summary>${rest.length} more</summary><pre tabindex="0">${rest.join("\n")}</pre></details>`}</dd>`;
}

const queryChip = ({ name, schema, required }: Argument): Markup =>
  html`<code class="chip">${name}${!required && "?"}: ${schemaText(schema)}</code> `;

const contentFacts = ({ media_type, schema }: Content): Markup =>
  html`<p>${media_type}</p>${!!schema && html`<pre tabindex="0">${schemaText(schema)}</pre>`}`;

const fact = (term: Markup | string, parts: readonly Markup[]): Markup | false =>
  parts.length > 0 && html`<dt>${term}</dt><dd>${parts}</dd>`;

function toolFacts({ name, parameters, record_ordinals, signature }: ToolEntry): Markup {
  const { query, bodies, variables, responses, auth } = signature;
  return html`<dl>${[
    fact("Tool", [html`<code>${name}</code>`]),
    parameters.map(parameterFacts),
    fact("Query", query.map(queryChip)),
    fact(
      "Credentials",
      auth.map((scheme) => html`<code class="chip">${scheme.kind} ${scheme.name}</code> `),
    ),
    variables
      ? fact("Variables", [html`<pre tabindex="0">${schemaText(variables)}</pre>`])
      : fact("Sends", bodies.map(contentFacts)),
    responses.map(({ status, contents }) =>
      fact(
        html`Answers ${statusBadge(status)}`,
        contents.length > 0 ? contents.map(contentFacts) : [html`<p>no body</p>`],
      ),
    ),
    fact("Records", [html`<p>${ordinalList(record_ordinals)}</p>`]),
  ]}</dl>`;
}

/** What a search looks through. */
const searchText = (tool: Tool): string =>
  [
    [tool.method, tool.path_template, tool.name, tool.operation?.name ?? ""],
    tool.statuses,
    tool.query_names,
    tool.parameters.flatMap(({ rule, observed_values }) => [rule, observed_values.join(" ")]),
  ]
    .flat()
    .join(" ");

/** The part of the path that its branch already shows is dimmed. */
export const toolRow = (tool: ToolEntry, prefix: string): Markup =>
  html`<details class="tool" id="tool-${String(tool.index)}" data-search="${searchText(tool)}"><summary>${[
    methodBadge(tool.method),
    html`<code class="path"><span class="dim">${templateMarkup(prefix)}</span><wbr>${templateMarkup(tool.path_template.slice(prefix.length))}${
      tool.operation && html` <b>${tool.operation.name}</b>`
    }</code>`,
    html`<span class="statuses">${tool.statuses.map(statusBadge)}</span>`,
    html`<span class="count">${tool.record_ordinals.length}×</span>`,
  ]}</summary>${toolFacts(tool)}</details>`;
