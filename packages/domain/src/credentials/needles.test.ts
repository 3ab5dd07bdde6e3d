import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { createNeedles } from "./needles.ts";

test("finds exactly what a search for each needle finds", () => {
  const piece = fc.string({ unit: fc.constantFrom("a", "b", "é", "字"), minLength: 1, maxLength: 40, size: "max" });
  fc.assert(
    fc.property(fc.uniqueArray(piece, { minLength: 1 }), fc.array(fc.nat()), (pieces, order) => {
      const text = order.map((index) => pieces[index % pieces.length]).join("");
      const needles = createNeedles();
      for (const each of pieces) needles.add(each);
      const expected = pieces.flatMap((each) =>
        [...text].flatMap((_, at) => (text.startsWith(each, at) ? [`${at} ${each}`] : [])),
      );
      const found = needles.find(text).map(({ start, needle }) => `${start} ${needle}`);
      expect(new Set(found)).toEqual(new Set(expected));
    }),
  );
});

test("a long needle that repeats itself is found only where all of it stands", () => {
  const needle = `${"\\".repeat(300_000)}!`;
  const needles = createNeedles();
  needles.add(needle);
  expect(needles.find(`${needle.slice(0, -1)}${needle}`).map(({ start }) => start)).toEqual([300_000]);
});
