import { expect, test } from "@jest/globals";
import { formatQuery } from "../capture/index.ts";
import { exchange } from "../testing/exchanges.ts";
import { operationCalls } from "./operation-calls.ts";

const get = (path: string, fields: Record<string, string>) =>
  exchange(`GET ${path}?${formatQuery(Object.entries(fields))}`);
const post = (target: string, sent: unknown) => exchange(`POST ${target}`, { sent });
const typed = (request_type: string, request_body: string) => exchange("POST /graphql", { request_type, request_body });
const PERSISTED = { persistedQuery: { version: 1, sha256Hash: "ecf4edb46db40b51" } };
const TWO = "# both\nquery A { a } mutation B { ...F } fragment F on M { b }";

test.each([
  ["a named query", post("/api", { query: "query Items { items }", variables: { n: 1 } }), "query Items", { n: 1 }],
  ["the chosen one of two", post("/graphql", { query: TWO, operationName: "B" }), "mutation B", undefined],
  ["an anonymous query", post("/api", { query: "{ u7: user items __typename }" }), "query items_user", undefined],
  ["a subscription", post("/graphql", { query: "subscription { ticks }" }), "subscription ticks", undefined],
  ["a name made from an id", post("/graphql", { query: "query q1798894410058 { user }" }), "query user", undefined],
  ["a GET", get("/graphql", { query: "query A { a }", variables: '{"n":1}' }), "query A", { n: 1 }],
  ["a bare document", typed("application/graphql", "mutation A { a }"), "mutation A", undefined],
  ["a form", typed("application/x-www-form-urlencoded", "query=query+A{a}&variables=%7B%7D"), "query A", {}],
  ["a persisted POST", post("/api", { operationName: "A", extensions: PERSISTED }), "unknown A", undefined],
  ["a persisted GET", get("/api", { operationName: "A", extensions: JSON.stringify(PERSISTED) }), "query A", undefined],
  ["a name with no document", post("/api", { operationName: "A", variables: {} }), "unknown A", {}],
])("GraphQL: %s", (_, request, expected, variables) => {
  const [kind, name] = expected.split(" ");
  expect(operationCalls(request)).toEqual([{ protocol: "graphql", kind, name, variables }]);
});

test("a stored document with no name is named by a fingerprint of its id", () => {
  const nameOf = (sent: unknown) => operationCalls(post("/graphql", sent))[0]?.name;
  const names = [{ extensions: PERSISTED }, { doc_id: "1", variables: {} }, { documentId: "2" }].map(nameOf);
  for (const name of names) expect(name).toMatch(/^persisted_[\da-f]{8}$/);
  expect(new Set(names).size).toBe(3);
  expect(nameOf({ extensions: PERSISTED, query: "{ a }" })).toBe(names[0]);
});

test("JSON-RPC: a batch gives its calls in order, and version 1.0 is read too", () => {
  const batch = [
    { jsonrpc: "2.0", id: 1, method: "tools/call", params: { a: 1 } },
    { jsonrpc: "2.0", method: "ping" },
    { id: 2, method: "core.get", params: [] },
  ];
  expect(operationCalls(post("/rpc", batch))).toEqual(
    batch.map(({ method, params }) => ({ protocol: "json-rpc", kind: "unknown", name: method, variables: params })),
  );
});

test.each([
  [get("/trpc/a.list", { input: '{"n":1}' }), [["query", "a.list", { n: 1 }]]],
  [post("/api/trpc/a.add", { n: 1 }), [["mutation", "a.add", { n: 1 }]]],
  [
    get("/trpc/a,b", { batch: "1", input: '{"1":7}' }),
    [
      ["query", "a", undefined],
      ["query", "b", 7],
    ],
  ],
  [
    post("/rpc/a%2Cb?batch=1", { 0: 1, 1: 2 }),
    [
      ["mutation", "a", 1],
      ["mutation", "b", 2],
    ],
  ],
])("tRPC: the procedures come from the path (%#)", (request, calls) => {
  expect(operationCalls(request)).toEqual(
    calls.map(([kind, name, variables]) => ({ protocol: "trpc", kind, name, variables })),
  );
});

test.each([
  ["a text search", post("/search", { query: "query plans" })],
  ["a search for braces", get("/search", { query: "{name}", page: "1" })],
  ["PromQL", get("/api/v1/query", { query: '{job="api"}' })],
  ["two operations and no choice", post("/graphql", { query: TWO })],
  ["a payment method", post("/pay", { id: 1, method: "card", amount: 3 })],
  ["a template's variables", post("/render", { id: "welcome", variables: {} })],
  ["a batch flag on a plain route", post("/items?batch=1", { title: "x" })],
  ["a batch with a stranger in it", post("/rpc", [{ jsonrpc: "2.0", method: "a" }, 7])],
  ["a method that is a value", post("/rpc", { jsonrpc: "2.0", method: "ann@example.com" })],
  ["a document nested too deeply", post("/graphql", { query: "{a".repeat(50_000) })],
  ["a PUT", exchange("PUT /saved", { sent: { query: "query A { a }" } })],
])("%s is no operation", (_, request) => expect(operationCalls(request)).toEqual([]));
