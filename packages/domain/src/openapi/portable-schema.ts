import { isJsonObject, type Json, type JsonObject } from "../json/json.ts";
import type { Schema } from "../signatures/signature.ts";

/** Many OpenAPI tools act on these keys wherever they stand, even as the name of a property. */
const REFERENCE_KEYWORD = /^\$(?:id|ref|anchor|dynamicRef|dynamicAnchor)$/;

function propertyKeywords(properties: JsonObject): [string, Json][] {
  const members = Object.entries(properties).map(([name, schema]) => [name, portableSchema(schema as Schema)] as const);
  const patterns = members.flatMap(([name, schema]) => (REFERENCE_KEYWORD.test(name) ? [[`^\\${name}$`, schema]] : []));
  const plain: [string, Json] = [
    "properties",
    Object.fromEntries(members.filter(([name]) => !REFERENCE_KEYWORD.test(name))),
  ];
  return patterns.length > 0 ? [plain, ["patternProperties", Object.fromEntries(patterns)]] : [plain];
}

/** The same schema, with members such as `$ref` named by a pattern. */
export const portableSchema = (schema: Schema): Schema =>
  Object.fromEntries(
    Object.entries(schema).flatMap(([keyword, value]): [string, Json][] => {
      if (keyword === "anyOf") return [[keyword, (value as Schema[]).map(portableSchema)]];
      if (!isJsonObject(value)) return [[keyword, value]];
      return keyword === "properties" ? propertyKeywords(value) : [[keyword, portableSchema(value)]];
    }),
  );
