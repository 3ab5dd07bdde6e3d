import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { pagesOf } from "./pages.ts";

const scalarsOf = (value) =>
  typeof value === "object" && value !== null ? Object.values(value).flatMap(scalarsOf) : [JSON.stringify(value)];

test("a short document is one page, unchanged", () => {
  expect(pagesOf({ tools: [1, 2] }, 100)).toEqual([{ startsAt: "", content: { tools: [1, 2] } }]);
});

test("a long list goes on where the page before it stopped", () => {
  const tools = ["a", "b", "c"].map((letter) => ({ name: letter.repeat(30) }));
  expect(pagesOf({ id: 1, result: { tools } }, 120)).toEqual([
    { startsAt: "/id", content: { id: 1, result: { tools: tools.slice(0, 2) } } },
    { startsAt: "/result/tools/2", content: { result: { tools: tools.slice(2) } } },
  ]);
});

test("a text longer than a page is cut, and joins up again", () => {
  const text = '"é'.repeat(500);
  expect(
    pagesOf({ text }, 200)
      .map((page) => page.content.text)
      .join(""),
  ).toBe(text);
});

test("pages stay within their room, and together hold every value once, in order", () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue({ maxDepth: 3 }), { minLength: 20, maxLength: 60 }), (items) => {
      const pages = pagesOf({ items }, 300);
      expect(pages.flatMap((page) => scalarsOf(page.content))).toEqual(scalarsOf(items));
      for (const page of pages) expect(JSON.stringify(page.content).length).toBeLessThanOrEqual(302);
    }),
  );
});
