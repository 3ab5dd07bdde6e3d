import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { formatQuery } from "../capture/index.ts";
import { createReplay } from "../replay/index.ts";
import { exchange } from "../testing/exchanges.ts";
import { toolArguments, toolCall } from "./index.ts";
import { dataOf } from "./testing/environments.ts";
import { inputSchema } from "./tool-definition.ts";

const onlyTool = (...exchanges) => dataOf(exchanges).tools[0];

/** Each recorded call, turned into arguments, sent as JSON and turned back, must find itself. */
function expectRoundTrip(...exchanges) {
  const data = dataOf(exchanges);
  const replay = createReplay(data.tools, data.exchanges);
  expect(replay.calls.length).toBeGreaterThanOrEqual(exchanges.length);
  for (const recorded of replay.calls) {
    const tool = data.tools.find((each) => each === recorded.call.tool);
    const given = JSON.parse(JSON.stringify(toolArguments(tool, recorded.call)));
    expect(replay.matches(toolCall(tool, given))).toContain(recorded);
  }
}

test("any query and JSON body survive the trip through a tool's arguments", () => {
  const name = fc.constantFrom("id", "body", "_sort", "sort", "$top", "f[a]", "f[b]", "continuation", "__proto__");
  const query = fc.array(fc.tuple(name, fc.oneof(fc.string(), fc.nat().map(String))), { maxLength: 4 });
  const body = fc.dictionary(
    name,
    fc.oneof(
      fc.jsonValue({ maxDepth: 2 }).filter((value) => !/\d{16}/.test(JSON.stringify(value))),
      fc.dictionary(name, fc.nat()),
    ),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(query, body), { minLength: 1, maxLength: 3 }), (requests) => {
      expectRoundTrip(
        ...requests.map(([pairs, sent], id) => exchange(`PUT /items/${id}?${formatQuery(pairs)}`, { sent })),
      );
    }),
  );
});

const sending = (request_type: string, request_body: string) => exchange("POST /items", { request_type, request_body });
const rpc = (id: number, params: unknown) => ({ jsonrpc: "2.0", id, method: "items.get", params });

test.each([
  ["a form", [sending("application/x-www-form-urlencoded", "item%5Bname%5D=a+b&tag=1&tag=2")]],
  [
    "an upload",
    [
      sending(
        "multipart/form-data",
        '--x\r\nContent-Disposition: form-data; name="f"; filename="a.png"\r\n\r\n\r\n--x--',
      ),
    ],
  ],
  [
    "a form beside JSON",
    [exchange("POST /items", { sent: { a: 1 } }), sending("application/x-www-form-urlencoded", "a=2")],
  ],
  [
    "a path value that clients escape differently",
    [exchange("GET /items/a@b+c"), exchange("GET /items", { got: [{ id: "a@b+c" }] })],
  ],
  ["text", [sending("text/plain", "hello")]],
  ["JSON lines", [sending("application/x-ndjson", '{"a":1}\n{"a":2}\n')]],
  ["a list", [exchange("POST /items", { sent: [1, 2] })]],
  ["long ids", [exchange("PUT /items/9007199254740993", { sent: { id: 9007199254740993n } })]],
  ["JSON-RPC", [exchange("POST /rpc", { sent: rpc(1, [5]) }), exchange("POST /rpc", { sent: rpc(2, [6]) })]],
  ["GraphQL over GET", [exchange('GET /graphql?query=query+A{a}&variables={"id":1}')]],
  [
    "a bare GraphQL document",
    [exchange("POST /graphql", { request_type: "application/graphql", request_body: "query A { a }" })],
  ],
  [
    "two GraphQL documents of one name",
    ["a", "b"].map((field) =>
      exchange("POST /graphql", { sent: { query: `query A { ${field} }`, variables: { id: 1 } } }),
    ),
  ],
  ["a tRPC batch", [exchange("POST /trpc/a.add,a.drop?batch=1", { sent: { 0: { n: 1 }, 1: { id: 2 } }, got: [1, 2] })]],
  [
    "a version header",
    ["1", "2"].map((got) => exchange("GET /items", { request_headers: { "api-version": got }, got })),
  ],
])("%s survives the trip", (_what, exchanges) => expectRoundTrip(...exchanges));

test("keys that clients reject get aliases, and clashing names stay apart", () => {
  const tool = onlyTool(
    exchange("PUT /items/1?filter[status]=a&_sort=b&$top=1&id=2", { sent: { "@type": "x", _id: 1 } }),
  );
  const { properties, required } = inputSchema(tool);
  expect(Object.keys(properties)).toEqual(["id", "body", "top", "sort", "filter_status", "id_2", "continuation"]);
  expect(required).toEqual(["id"]);
  expect(Object.keys(properties.body.properties)).toEqual(["type", "_id"]);
  expect(toolCall(tool, { id: "a/b", top: 5, body: '{"type":"y"}' })).toMatchObject({
    path: "/items/a%2Fb",
    query: "%24top=5",
    body: '{"@type":"y"}',
  });
});

test("no argument asks for a credential or a cache-buster", () => {
  expect(onlyTool(exchange("GET /items?access_token=&_=1700000000000&page=1")).arguments.map(({ key }) => key)).toEqual(
    ["page"],
  );
});

test.each([
  [{ id: 1, colour: "red" }, /Unknown argument: colour.*id \(required\), body\./],
  [{}, /id is missing/],
  [{ id: 2 ** 53 }, /string of digits/],
  [{ id: 1, body: { a: 2 ** 53 } }, /string of digits/],
  [{ id: {} }, /id takes integer, not object/],
  [{ id: 1, body: 5 }, /body takes object, not number/],
])("%j is refused", (given, message) => {
  expect(() => toolCall(onlyTool(exchange("PUT /items/1", { sent: { a: 1 } })), given)).toThrow(message);
});

test("a description says what the tool does, returns and takes", () => {
  expect(
    onlyTool(exchange("GET /api/v1/items/7/notes", { got: { total: 1, notes: [{ id: 1 }] } })).description,
  ).toMatch(
    /^Reads items notes, by (\w+) \(GET \/api\/v1\/items\/\{\1\}\/notes\)\. Returns \{notes: \[\{id\}\], total\}\. Example: \{"\1":7\}$/,
  );
});

test.each([
  ["GET /items", 200, [true, false, true]],
  ["POST /items/search", 200, [true, false, true]],
  ["POST /items/get-or-create", 200, [false, true, false]],
  ["POST /filter", 201, [false, false, false]],
  ["DELETE /items/1", 200, [false, true, true]],
])("%s answering %d is read-only, destructive, idempotent: %j", (line, status, hints) => {
  const { readOnlyHint, destructiveHint, idempotentHint } = onlyTool(exchange(line, { status })).annotations;
  expect([readOnlyHint, destructiveHint, idempotentHint]).toEqual(hints);
});

test("a description names the type of an answer that has no members", () => {
  expect(onlyTool(exchange("GET /items/count", { got: 3 })).description).toContain("Returns a JSON integer.");
});
