import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { canonicalPath, formatQuery, parseQuery } from "./url-text.ts";

test.each([
  ["/caf%c3%a9s", "/caf%C3%A9s"],
  ["/cafés", "/caf%C3%A9s"],
  ["/%69tems/a%2fb", "/items/a%2Fb"],
  ["/items;jsessionid=A1/", "/items/"],
  ["/100%/{x}", "/100%25/%7Bx%7D"],
  ["", "/"],
])("%s is spelled %s", (path, canonical) => {
  expect(canonicalPath(path)).toBe(canonical);
});

test("a canonical path stays as it is", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."/%;=a4F1é😀 ") }), (path) => {
      expect(canonicalPath(canonicalPath(path))).toBe(canonicalPath(path));
    }),
  );
});

test("a query keeps repeats, bare names and malformed escapes", () => {
  const pairs = parseQuery("a=1+2&a=%E9&flag&b%5B%5D=");
  expect(pairs).toEqual([
    ["a", "1 2"],
    ["a", "%E9"],
    ["flag", null],
    ["b[]", ""],
  ]);
  expect(parseQuery(formatQuery(pairs))).toEqual(pairs);
});
