import { formatQuery, type QueryPair } from "../capture/url-text.ts";
import { CharadeError } from "../errors/charade-error.ts";
import { isJsonArray, type Json, type JsonObject, jsonType, member } from "../json/json.ts";
import { parseJson, stringifyJson } from "../json/json-text.ts";
import type { RoutedCall } from "../replay/call.ts";
import { fillTemplate, parseTemplate } from "../routes/template.ts";
import { allowsType, asAppValue, holdsRoundedInteger } from "./aliases.ts";
import { bodyText, isForm, repeated, valueText } from "./body-text.ts";
import { CONTINUATION, type EnvironmentTool, isRequired, type ToolArgument } from "./tool-definition.ts";

function refusal(tool: EnvironmentTool, problem: string): CharadeError {
  const valid = tool.arguments.map((each) => each.key + (isRequired(each) ? " (required)" : "")).join(", ");
  return new CharadeError(
    "invalid_request",
    "tool_arguments",
    `${problem} The arguments of ${tool.name}: ${valid || "none"}.`,
  );
}

const isScalar = (value: Json): boolean => typeof value !== "object";

/** Text arguments take any scalar: clients differ on whether an id is a number, and some parse what looks like JSON. */
function fits(value: Json, { in: place, schema, as_json }: ToolArgument): boolean {
  if (place === "path" || place === "header") return isScalar(value) && value !== "";
  if (place === "query" && !as_json) {
    return allowsType(schema, "string") || isScalar(value) || (isJsonArray(value) && value.every(isScalar));
  }
  const wantsContainer = [schema.type].flat().every((type) => type === "object" || type === "array");
  return !wantsContainer || !isScalar(value);
}

function checkedValue(tool: EnvironmentTool, argument: ToolArgument, given: Json | undefined): Json | undefined {
  if (given === undefined || given === null) {
    if (isRequired(argument)) throw refusal(tool, `The argument ${argument.key} is missing.`);
    return argument.fallback;
  }
  if (holdsRoundedInteger(given, argument.schema)) {
    const problem = `The argument ${argument.key} holds an integer that is too long for a JSON number.`;
    throw refusal(tool, `${problem} Give it as a string of digits.`);
  }
  // Models often write an object as JSON text.
  const value = typeof given === "string" && !fits(given, argument) ? (parseJson(given) ?? given) : given;
  if (fits(value, argument)) return asAppValue(value, argument.schema);
  const wanted = [argument.schema.type].flat().join(" or ");
  throw refusal(
    tool,
    `The argument ${argument.key} takes ${wanted}, not ${given === "" ? "an empty text" : jsonType(given)}.`,
  );
}

function queryPairs({ name, schema, as_json }: ToolArgument, value: Json): QueryPair[] {
  if (as_json) return [[name, stringifyJson(value)]];
  const isOneText = allowsType(schema, "string");
  return (isOneText ? [[name, value] as const] : repeated(name, value)).map(([, item]) => [name, valueText(item)]);
}

/** The request that a tool's arguments stand for. It always goes to that tool, whatever the path values spell. */
export function toolCall(tool: EnvironmentTool, given: JsonObject): RoutedCall {
  const unknown = Object.keys(given).filter(
    (key) => key !== CONTINUATION && !tool.arguments.some((each) => each.key === key),
  );
  if (unknown.length > 0) throw refusal(tool, `Unknown argument: ${unknown.slice(0, 5).join(", ").slice(0, 300)}.`);
  const pathValues = new Map<string, string>();
  const query = [...tool.fixed_query];
  const headers: Record<string, string> = {};
  let body: Json | undefined = tool.fixed_members ?? undefined;
  for (const argument of tool.arguments) {
    const value = checkedValue(tool, argument, member(given, argument.key));
    if (value === undefined) continue;
    if (argument.in === "path") pathValues.set(argument.name, valueText(value));
    else if (argument.in === "query") query.push(...queryPairs(argument, value));
    else if (argument.in === "header") headers[argument.name] = valueText(value);
    else if (argument.in === "body") body = value;
    else body = { ...(body as JsonObject), [argument.name]: isForm(tool.media_type ?? "") ? valueText(value) : value };
  }
  const sent =
    body === undefined ? undefined : bodyText(body, headers["content-type"] ?? tool.media_type ?? "application/json");
  if (sent) headers["content-type"] = sent.label;
  const path = fillTemplate(parseTemplate(tool.path_template), pathValues);
  return { method: tool.method, path, query: formatQuery(query), headers, body: sent?.text ?? null, tool, pathValues };
}
