import { parseQuery } from "../capture/url-text.ts";
import { type Json, type JsonObject, member } from "../json/json.ts";
import { parseJson } from "../json/json-text.ts";
import { valuesByName } from "../lists/lists.ts";
import type { RoutedCall } from "../replay/call.ts";
import { bodyOf, uploadedNames } from "../replay/request-key.ts";
import { choiceIn } from "../replay/variants.ts";
import { allowsType, asAgentValue } from "./aliases.ts";
import type { ToolArgument, ToolRequest } from "./tool-definition.ts";
import { typedText } from "./tool-request.ts";

/** The texts sent under one name: a list where the schema wants one, or where there are several. */
function typedValues(values: readonly Json[], schema: Json | undefined): Json | undefined {
  const typed = values.map((value) =>
    typeof value === "string" ? typedText(value, member(schema, "items") ?? schema) : value,
  );
  return typed.length > 1 || (typed.length > 0 && allowsType(schema, "array")) ? typed : typed[0];
}

function sentBody(call: RoutedCall, schema?: Json): Json | undefined {
  if (!call.body) return undefined;
  const { value, fields } = bodyOf(call);
  if (!fields) return value ?? call.body;
  const filenames = uploadedNames(call.body);
  const sent = fields.map(([name, text]): [string, Json] => [
    name,
    typeof text === "symbol" ? { filename: filenames.shift() ?? "" } : (text ?? ""),
  ]);
  const typed = Array.from(valuesByName(sent), ([name, values]) => [
    name,
    typedValues(values, member(member(schema, "properties"), name)),
  ]);
  return Object.fromEntries(typed);
}

function sentValue(call: RoutedCall, { name, in: place, schema, as_json }: ToolArgument): Json | undefined {
  switch (place) {
    case "path":
      return typedText(call.pathValues.get(name) ?? "", schema);
    case "header":
      return (
        (name === "content-type" ? call.body && bodyOf(call).media_type : choiceIn(call.headers, name)) || undefined
      );
    case "body":
      return sentBody(call, schema);
    case "member": {
      const value = member(sentBody(call), name);
      return as_json && typeof value === "string" ? parseJson(value) : value;
    }
    case "query": {
      const texts = parseQuery(call.query).flatMap(([key, text]) => (key === name ? [text ?? ""] : []));
      return as_json ? parseJson(texts[0]) : typedValues(texts, schema);
    }
  }
}

/** The arguments with which an agent would make this call: the reverse of `toolCall`. */
export function toolArguments(tool: ToolRequest, call: RoutedCall): JsonObject {
  const entries = tool.arguments.flatMap((argument) => {
    const value = sentValue(call, argument) ?? undefined;
    return value === undefined || value === argument.fallback
      ? []
      : [[argument.key, asAgentValue(value, argument.schema)]];
  });
  return Object.fromEntries(entries);
}
