import type { Tool } from "../manifest/manifest.ts";
import type { Answer, Call, RecordedCall, RoutedCall } from "./call.ts";

export const UNOBSERVED_STATUS = 501;
export const MOST_LISTED = 20;
const LONGEST_TEXT = 500;

const shortened = (text: string): string => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

export const requestLine = ({ method, path, query }: Call): string =>
  shortened(`${method} ${path}${query === "" ? "" : `?${query}`}`);

export const describeCall = ({ call }: RecordedCall): string =>
  call.body ? `${requestLine(call)} ${shortened(call.body)}` : requestLine(call);

function sharedPrefixLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

export const nearestRoutes = (path: string, tools: readonly Tool[]): string[] =>
  tools
    .map((tool) => ({ tool, shared: sharedPrefixLength(path, tool.path_template) }))
    .sort((a, b) => b.shared - a.shared)
    .slice(0, MOST_LISTED)
    .map(({ tool }) => `${tool.method} ${tool.path_template}${tool.operation ? ` ${tool.operation.name}` : ""}`);

export const unobservedAnswer = (call: RoutedCall, reason: string, observed: readonly string[]): Answer => ({
  basis: "unobserved",
  status: UNOBSERVED_STATUS,
  headers: { "content-type": "application/json" },
  body: JSON.stringify({
    error: "unobserved",
    message: reason,
    request: requestLine(call),
    tool: call.tool?.name,
    observed,
  }),
  encoding: "text",
});
