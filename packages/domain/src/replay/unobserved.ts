import { formatQuery, parseQuery } from "../capture/url-text.ts";
import type { Tool } from "../manifest/manifest.ts";
import type { Answer, Call, Incidentals, RecordedCall, RoutedCall } from "./call.ts";
import { choiceIn } from "./variants.ts";
import { pairsWithoutCredentials, pathWithoutCredentials } from "./without-credentials.ts";

export const UNOBSERVED_STATUS = 501;
const MOST_LISTED = 20;
const LONGEST_TEXT = 500;

const shortened = (text: string): string => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

export const requestLine = ({ method, path, query }: Call): string =>
  shortened(`${method} ${path}${query === "" ? "" : `?${query}`}`);

/** What decides a call's answer, short of its body. A caller's own credentials are never echoed. */
export function decidingLine(call: RoutedCall, headers: Iterable<string>, incidentals: Incidentals): string {
  const pairs = pairsWithoutCredentials(parseQuery(call.query), incidentals);
  const query = formatQuery(pairs.filter((pair) => !incidentals.isCacheBuster(pair)));
  const choices = Array.from(headers, (name) => [name, choiceIn(call.headers, name)]).filter(([, choice]) => choice);
  return shortened(
    requestLine({ ...call, path: pathWithoutCredentials(call.path, call.tool), query }) +
      choices.map((choice) => ` (${choice.join(": ")})`).join(""),
  );
}

/** The first few distinct requests, each with its body. */
export function observedRequests(
  groups: Iterable<readonly RecordedCall[]>,
  lineOf: (call: RoutedCall) => string,
): string[] {
  const observed = new Set<string>();
  for (const repeats of groups) {
    const body = repeats[0]?.call.body;
    // Repeats differ only in their headers, if at all.
    for (const { call } of repeats.slice(0, MOST_LISTED))
      observed.add(lineOf(call) + (body ? ` ${shortened(body)}` : ""));
    if (observed.size >= MOST_LISTED) break;
  }
  return [...observed].slice(0, MOST_LISTED);
}

function sharedPrefixLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

export const nearestRoutes = ({ path, tool: own }: RoutedCall, tools: readonly Tool[]): string[] =>
  tools
    .filter((tool) => tool !== own)
    .map((tool) => ({ tool, shared: sharedPrefixLength(path, tool.path_template) }))
    .sort((a, b) => b.shared - a.shared)
    .slice(0, MOST_LISTED)
    .map(({ tool }) => `${tool.method} ${tool.path_template}${tool.operation ? ` ${tool.operation.name}` : ""}`);

interface Unobserved {
  readonly message: string;
  readonly request: string;
  readonly tool: string | undefined;
  readonly observed: readonly string[];
}

export const unobservedAnswer = (details: Unobserved): Answer => ({
  basis: "unobserved",
  status: UNOBSERVED_STATUS,
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ error: "unobserved", ...details }),
  encoding: "text",
});
