import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { pagesOf } from "../json/index.ts";
import { joinPages } from "./join-pages.ts";

test("joining a document's pages gives the document", () => {
  const text = fc.string({ maxLength: 200, size: "max", unit: "binary" });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, text, fc.nat(), fc.constant(null), fc.array(tie("value")), tie("object")),
    object: fc.dictionary(fc.constantFrom("a", "b/c", "~1", "7", "", "__proto__"), tie("value")),
  }));
  fc.assert(
    fc.property(value, fc.integer({ min: 60, max: 600 }), (body, room) => {
      expect(JSON.stringify(joinPages(pagesOf({ body }, room)))).toBe(JSON.stringify({ body }));
    }),
  );
});
