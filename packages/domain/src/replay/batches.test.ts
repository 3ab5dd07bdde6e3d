import { expect, test } from "@jest/globals";
import { exchange } from "../testing/exchanges.ts";
import { replaying } from "./testing/recording.ts";

const rpc = (id: unknown, method: string) => ({ jsonrpc: "2.0", id, method, params: {} });
const reply = (id: unknown, result: unknown) => ({ jsonrpc: "2.0", id, result });

test("a JSON-RPC batch answers its calls singly, under the caller's ids", () => {
  const ask = replaying(
    exchange("POST /rpc", { sent: [rpc(1, "list"), rpc(2, "count")], got: [reply(2, 1), reply(1, ["a"])] }),
  );
  expect(ask("POST /rpc", rpc("x", "count")).json).toEqual(reply("x", 1));
  expect(ask("POST /rpc", [rpc(8, "count"), rpc(9, "list")]).json).toEqual([reply(8, 1), reply(9, ["a"])]);
});

test("single GraphQL calls answer a batch, however the document is spaced", () => {
  const ask = replaying(
    exchange("POST /graphql", {
      sent: { query: "query A { a }", operationName: "A", variables: {} },
      got: { data: 1 },
    }),
    exchange("POST /graphql", { sent: { query: "query B { b }" }, got: { data: 2 } }),
  );
  expect(ask("POST /graphql", [{ query: "query B{b}" }, { query: "query A {\n a\n}" }]).json).toEqual([
    { data: 2 },
    { data: 1 },
  ]);
  expect(ask("POST /graphql", [{ query: "query B{b}" }, { query: "query A { a other }" }])).toMatchObject({
    basis: "unobserved",
    status: 501,
    json: [{ data: 2 }, { error: "unobserved" }],
  });
});

test("a tRPC batch answers its procedures singly, and in another batch", () => {
  const failure = { error: { data: { httpStatus: 404 } } };
  const ask = replaying(
    exchange('GET /trpc/items.list,items.byId?batch=1&input={"1":{"id":5}}', {
      status: 207,
      got: [{ result: 1 }, failure],
    }),
  );
  expect(ask("GET /trpc/items.list")).toMatchObject({ status: 200, json: { result: 1 } });
  expect(ask('GET /trpc/items.byId?input={"id":5}')).toMatchObject({ status: 404, json: failure });
  expect(ask('GET /trpc/items.byId,items.list?batch=1&input={"0":{"id":5}}')).toMatchObject({
    status: 207,
    json: [failure, { result: 1 }],
  });
  expect(ask('GET /trpc/items.byId?input={"id":6}').basis).toBe("unobserved");
});
