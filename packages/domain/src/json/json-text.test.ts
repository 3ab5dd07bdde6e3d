import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { canonicalJson, parseJson, stringifyJson } from "./json-text.ts";

test.each([
  '{"id":9007199254740993,"near":9007199254740991,"text":"bigint:9007199254740993"}',
  '{"__proto__":{"id":-9223372036854775807},"quote":"\\",9007199254740993"}',
  "[12345678901234567890,1.5]",
  "12345678901234567890",
])("%s survives a round trip exactly", (text) => {
  expect(stringifyJson(parseJson(text))).toBe(text);
});

test("a text that is not JSON gives undefined", () => {
  expect(parseJson('{"id":')).toBeUndefined();
});

test("any value reads back as it was written, beside a long integer", () => {
  fc.assert(
    fc.property(fc.json(), fc.bigInt({ min: 2n ** 53n, max: 2n ** 90n }), (json, long) => {
      const text = `[${JSON.stringify(JSON.parse(json))},${long}]`;
      expect(canonicalJson(parseJson(stringifyJson(parseJson(text))))).toBe(canonicalJson(parseJson(text)));
      expect(parseJson(text)[1]).toBe(long);
    }),
  );
});

test("canonical text ignores the order of keys", () => {
  expect(canonicalJson({ b: [{ d: 1, c: 2 }], a: null })).toBe('{"a":null,"b":[{"c":2,"d":1}]}');
});
