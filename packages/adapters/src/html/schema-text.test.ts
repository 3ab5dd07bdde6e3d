import { expect, test } from "@jest/globals";
import { schemaText } from "./schema-text.ts";

test("a schema reads as a type", () => {
  const schema = {
    type: "object",
    properties: {
      tags: { type: "array", items: { type: ["string", "null"] } },
      photo: { type: "string", contentMediaType: "application/octet-stream" },
      byId: { type: "object", additionalProperties: { type: "array", items: {} } },
    },
    required: ["tags"],
  };
  expect(schemaText(schema)).toBe(`{
  tags: (string | null)[]
  photo?: file
  byId?: {
    [key]: unknown[]
  }
}`);
});
