import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { createEntryFramer } from "./entry-framer.ts";
import { LIMITS } from "./limits.ts";

function framed(bytes, chunkSizes = [bytes.length], limits = {}) {
  const entries = [];
  const framer = createEntryFramer(
    (frame) => {
      expect(frame.bytes.equals(bytes.subarray(frame.position, frame.position + frame.bytes.length))).toBe(true);
      entries.push(JSON.parse(frame.bytes.toString()));
    },
    { ...LIMITS, ...limits },
  );
  for (let at = 0, turn = 0; at < bytes.length; ) {
    const next = at + chunkSizes[turn++ % chunkSizes.length];
    framer.push(bytes.subarray(at, next));
    at = next;
  }
  framer.end();
  return entries;
}

const pieces = ['"', "\\", "\\\\", "{", "}", "[", "]", ",", "\n", "é", "😀", '"entries":[', "x".repeat(23), "y"];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(""));
const key = fc.oneof(text, fc.constantFrom("entries", "log", "_custom"));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, fc.integer(), fc.constantFrom(null, true)),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(key, tie("value"), { maxKeys: 3 }),
  ),
}));
const around = (name, inner) => {
  const others = fc.dictionary(
    key.filter((other) => other !== name),
    value,
    { maxKeys: 2 },
  );
  return fc.tuple(others, inner, others).map(([before, held, after]) => ({ ...before, [name]: held, ...after }));
};
const harText = fc
  .tuple(
    around("log", around("entries", fc.array(value, { maxLength: 5 }))),
    fc.constantFrom("", "\t", "  "),
    fc.boolean(),
  )
  .map(([har, indent, escaped]) => {
    const written = JSON.stringify(har, null, indent);
    return escaped ? written.replaceAll("\n", "\r\n").replaceAll("entries", "\\u0065ntries") : written;
  });

test("the framer agrees with JSON.parse, whatever the chunk boundaries, escapes and key order", () => {
  const chunkSizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 });
  fc.assert(
    fc.property(harText, chunkSizes, (written, sizes) => {
      expect(framed(Buffer.from(written), sizes)).toEqual(JSON.parse(written).log.entries);
    }),
    { numRuns: 500 },
  );
});

test("a file cut off anywhere is refused with its length", () => {
  fc.assert(
    fc.property(harText, fc.nat(), (written, cut) => {
      const length = 1 + (cut % (Buffer.byteLength(written) - 1));
      expect(() => framed(Buffer.from(written).subarray(0, length), [7])).toThrow(`it ends at byte ${length},`);
    }),
    { numRuns: 300 },
  );
});

test.each([
  ["<!doctype html>", "'{' at byte 0"],
  ['{"log":{"entries":[{} {}]}}', "',' at byte 22"],
  ['{"log":{"entries":[,]}}', "a value at byte 19"],
  ["{log:{}}", "a key at byte 1"],
  ['{"log":{"entries":[]}}\n{"log":{"entries":[]}}', "the end of the file at byte 23"],
  ['{"entries":[{}]}', "no log.entries"],
  ['{"log":{"entries":{}}}', "no log.entries"],
])("%s is refused: %s", (written, message) => {
  expect(() => framed(Buffer.from(written))).toThrow(message);
});

test("an entry past a limit is refused before its end arrives", () => {
  const start = '{"log":{"entries":[';
  expect(() => framed(Buffer.from(`${start}"${"a".repeat(500)}`), [16], { entryBytes: 100 })).toThrow(
    expect.objectContaining({ code: "resource_constraint", reason: "entry_size" }),
  );
  expect(() => framed(Buffer.from(`${start}[${"{},".repeat(50)}`), [16], { entryParts: 20 })).toThrow(
    "more than 20 keys",
  );
  expect(() => framed(Buffer.from(start + "[".repeat(LIMITS.depth + 1)))).toThrow(
    expect.objectContaining({ code: "resource_constraint", reason: "nesting_depth" }),
  );
});
