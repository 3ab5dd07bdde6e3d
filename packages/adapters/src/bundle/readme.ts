import type { Bundle } from "@charade/application";
import type { Layout } from "./layout.ts";
import { SERVER_PORT } from "./server-files.ts";

const INVISIBLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** In a fenced block nothing is markup, and an indented line of four spaces cannot close the fence. */
const textBlock = (lines: readonly string[]): string =>
  ["```text", ...lines.map((line) => `    ${line.replace(INVISIBLE, "\ufffd")}`), "```"].join("\n");

function toolLines({ data, support }: Bundle): string[] {
  const levels = new Map(support.map((each) => [each.tool, each.support]));
  return data.tools.map(
    ({ name, method, path_template }) => `${levels.get(name)?.padEnd(11)}  ${name}  (${method} ${path_template})`,
  );
}

function provenanceLines({ data: { origin, provenance, exchanges, replay_only } }: Bundle, version: string): string[] {
  const facts = {
    Origin: origin,
    "File SHA-256": provenance.capture_sha256,
    Capture: provenance.capture_id,
    Manifest: provenance.manifest_id,
    Records: `${exchanges.length} of ${provenance.total_records}`,
    Credentials: `${provenance.credentials_removed} removed`,
    Rules: provenance.template_rules.join(", ") || "none",
    Answers: replay_only ? "replay only" : "replay and state",
    Charade: version,
  };
  return Object.entries(facts).map(([name, value]) => `${name.padEnd(12)}  ${value}`);
}

const limitationsText = (limitations: readonly string[]): string =>
  limitations.length > 0 ? `\nThe manifest's own limitations:\n\n${textBlock(limitations)}\n` : "";

/** agentenv takes the first line as the description. */
export const readme = (bundle: Bundle, { serverFolder, verifierPath }: Layout, version: string): string =>
  `An offline stand-in for the app \`${bundle.data.name}\`, made by Charade from a browser's recording.

## Run it

With Node 20 or later, and nothing to install:

\`\`\`sh
node ${serverFolder}/runtime.mjs
\`\`\`

Or in a container:

\`\`\`sh
docker build --tag charade-environment ${serverFolder}
docker run --rm --publish 127.0.0.1:${SERVER_PORT}:${SERVER_PORT} charade-environment
\`\`\`

MCP is at \`http://127.0.0.1:${SERVER_PORT}/mcp\`, and the app's own routes are on the same port. Each prefix
\`/_charade/episodes/<name>\` gives them again, over a state of its own.

## Grade a task

\`${verifierPath}\` checks the tools and some recorded reads, and needs Python's \`mcp\` package. Write your task's
checks in its \`grade(state)\`.

## Tools

${textBlock(toolLines(bundle))}

## Provenance

${textBlock(provenanceLines(bundle, version))}

## What this environment does not establish

- That the real app would answer the same. Only a \`recorded\` answer came from it. A \`modelled\` one is worked out from
  the recording, and an \`unobserved\` one says that the recording cannot tell.
- Who may do what. Any credentials are accepted.
- Timing, concurrency, or effects outside the API.
- That the data is fit to publish. Credentials were removed; names, addresses and other recorded content were not.
${limitationsText(bundle.data.provenance.limitations)}`;
