import { describe, expect, test } from "@jest/globals";
import Ajv from "ajv/dist/2020.js";
import fc from "fast-check";
import { exchange, numbered } from "../testing/exchanges.ts";
import { inferSignatures } from "./infer-signatures.ts";

function signature(exchanges, overrides = {}) {
  const records = numbered(exchanges);
  const tool = { name: "t", parameters: [], query_names: [], record_ordinals: records.map((each) => each.ordinal) };
  return inferSignatures([{ ...tool, ...overrides }], records)[0];
}

const answerSchema = (...answers) =>
  signature(answers.map((got) => exchange("GET /a", { got }))).responses[0].contents[0].schema;

const sentAs = (request_type, ...texts) =>
  signature(texts.map((request_body) => exchange("POST /a", { request_type, request_body }))).bodies;

describe("JSON bodies", () => {
  test("merge their types, and require what was always there", () => {
    expect(answerSchema({ id: 1, price: 2, tags: [], note: null }, { id: 2n ** 60n, price: 2.5, tags: ["a"] })).toEqual(
      {
        type: "object",
        properties: {
          id: { type: "integer" },
          note: { type: "null" },
          price: { type: "number" },
          tags: { type: "array", items: { type: "string" } },
        },
        required: ["id", "price", "tags"],
      },
    );
    expect(answerSchema("a", null)).toEqual({ type: ["string", "null"] });
  });

  test.each([
    ["ids", { 17: { n: 1 }, 18: { n: 2 } }],
    ["ids and one word", { adx4kq9zpt3gwe: { n: 1 }, general: { n: 2 } }],
    ["look-alike records", { ann: { n: 1 }, bob: { n: 1 }, cyd: { n: 1 }, dee: { n: 1 } }],
    ["too many words", Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`w${"abc"[n % 3]}${n}`, { n }]))],
  ])("keyed by %s become a map", (_name, got) => {
    const entry = { type: "object", properties: { n: { type: "integer" } }, required: ["n"] };
    expect(answerSchema(got)).toEqual({ type: "object", additionalProperties: entry });
  });

  test("keyed by their entries' own names become a map, but a wrapper does not", () => {
    expect(JSON.stringify(answerSchema({ ann: { login: "ann" } }))).not.toContain("ann");
    expect(answerSchema({ user: { type: "user", role: "user" } }).required).toEqual(["user"]);
  });

  test("keep the fields that stand beside data keys", () => {
    expect(answerSchema({ 1: { n: 1 }, total: 1 }).required).toEqual(["total"]);
  });

  test("keep __proto__ as a plain name", () => {
    expect(Object.keys(answerSchema(JSON.parse('{"__proto__": 1}')).properties)).toEqual(["__proto__"]);
  });

  test("stop at a bounded depth", () => {
    const [{ schema }] = sentAs("application/json", `${"[".repeat(100_000)}${"]".repeat(100_000)}`);
    expect(JSON.stringify(schema).match(/array/g)).toHaveLength(17);
  });

  const key = fc.constantFrom("id", "name", "ann", "bob", "cyd", "7", "a@b.example");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, true, 1, 1.5, "ann", "id"),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(key, tie("value"), { noNullPrototype: true }),
    ),
  }));

  test("always validate against their schema, which does not depend on their order", () => {
    const ajv = new Ajv({ strict: false });
    const holds = (values) => {
      const schema = answerSchema(...values);
      expect(values.filter((each) => !ajv.validate(schema, each))).toEqual([]);
      expect(answerSchema(...values.toReversed())).toEqual(schema);
    };
    fc.assert(fc.property(fc.array(value, { minLength: 1, maxLength: 5 }), holds));
  });
});

describe("other bodies", () => {
  test("a form gives its fields, without those named by data", () => {
    expect(sentAs("application/x-www-form-urlencoded", "n=1&tag=a&tag=b&ann%40a.example=1", "n=2")[0].schema).toEqual({
      type: "object",
      properties: { n: { type: "integer" }, tag: { type: "array", items: { type: "string" } } },
      required: ["n"],
    });
  });

  test("a multipart form tells files from fields", () => {
    const part = (disposition, content) =>
      `--x\r\nContent-Disposition: form-data; ${disposition}\r\n\r\n${content}\r\n`;
    const text = `${part('filename="me.png"; name="photo"', "..")}${part('name="size"', "3")}--x--\r\n`;
    expect(sentAs("multipart/form-data", text)[0].schema.properties).toEqual({
      photo: { type: "string", contentMediaType: "application/octet-stream" },
      size: { type: "integer" },
    });
  });

  test("NDJSON is an array of its lines, however few", () => {
    expect(sentAs("application/x-ndjson", "1\n2\n", "3")[0].schema).toEqual({
      type: "array",
      items: { type: "integer" },
    });
  });

  test("JSON is read under a wrong label, and a cut or unsaved body says nothing", () => {
    expect(sentAs("text/plain", "{}")).toEqual([{ media_type: "text/plain", schema: { type: "object" } }]);
    expect(sentAs("application/json", '{"a":', null)).toEqual([{ media_type: "application/json", schema: null }]);
  });
});

test("query and path arguments are typed by all their values", () => {
  const { query, path } = signature(
    [exchange("GET /a?page=1&zip=007&id=1&id=2&1798894410058"), exchange("GET /a?page=2.5")],
    {
      query_names: ["id", "page", "zip"],
      parameters: [{ name: "id", observed_values: ["1", "22"] }],
    },
  );
  expect(query).toEqual([
    { name: "id", schema: { type: "array", items: { type: "integer" } }, required: false },
    { name: "page", schema: { type: "number" }, required: true },
    { name: "zip", schema: { type: "string" }, required: false },
  ]);
  expect(path).toEqual([{ name: "id", schema: { type: "integer" }, required: true }]);
});

test("each status has its own contents, and a call with no answer has none", () => {
  const { responses } = signature([
    exchange("GET /a", { status: 404, got: "no" }),
    exchange("GET /a", { status: 204, bodiless: true, response_body: "" }),
    exchange("GET /a", { status: 0 }),
  ]);
  expect(responses).toEqual([
    { status: 204, contents: [] },
    { status: 404, contents: [{ media_type: "application/json", schema: { type: "string" } }] },
  ]);
});

test("the cached copy saved with a 304 describes the 200", () => {
  expect(signature([exchange("GET /a", { status: 304, got: 1 })]).responses).toEqual([
    { status: 200, contents: [{ media_type: "application/json", schema: { type: "integer" } }] },
    { status: 304, contents: [] },
  ]);
});
