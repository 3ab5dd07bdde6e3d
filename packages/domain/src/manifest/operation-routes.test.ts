import { expect, test } from "@jest/globals";
import { exchange } from "../testing/exchanges.ts";
import { project, type Recorded, toolsOf } from "./testing/project.ts";

const RPC = { template_rules: ["sibling-variance", "rpc-operation"] } as const;
const ITEMS = { query: "query Items { items { id } }" };
const ADD = { query: "mutation AddItem($name: String) { add(name: $name) }", variables: { name: "planted" } };
const graphql = (sent: unknown) => exchange("POST /graphql", { sent });
const citations = (recorded: Recorded[]) =>
  Object.fromEntries(toolsOf(recorded, RPC).map((tool) => [tool.name, tool.record_ordinals]));

test("one URL gives a tool for each operation, and a batch is cited by each of them once", () => {
  const recorded = [graphql(ITEMS), graphql(ADD), graphql([ITEMS, ADD, ITEMS])];
  const { result } = project(recorded, RPC);
  expect(result.tools).toMatchObject([
    {
      name: "add_item",
      path_template: "/graphql",
      operation: {
        protocol: "graphql",
        name: "AddItem",
        kind: "mutation",
        variables_shape: { properties: { name: "string" } },
      },
      record_ordinals: [1, 2],
    },
    { name: "items", operation: { kind: "query", variables_shape: null }, record_ordinals: [0, 2] },
  ]);
  expect(result.records).toHaveLength(3);
  expect(JSON.stringify(result)).not.toContain("planted");
  expect(toolsOf(recorded).map(({ name, operation }) => [name, operation])).toEqual([["post_graphql", undefined]]);
});

test("a record that names no operation stays with the route's own tool", () => {
  expect(citations([graphql(ITEMS), graphql({ query: "query {" })])).toEqual({ items: [0], post_graphql: [1] });
});

test("a persisted call joins the operation whose document came later", () => {
  const persisted = { operationName: "AddItem", extensions: { persistedQuery: { sha256Hash: "ab12" } } };
  expect(toolsOf([graphql(persisted), graphql({ ...persisted, ...ADD })], RPC)).toMatchObject([
    { operation: { kind: "mutation", variables_shape: { type: "object" } }, record_ordinals: [0, 1] },
  ]);
});

test("namesakes are told apart by kind, method and route", () => {
  const recorded = [
    graphql({ query: "{ user }" }),
    graphql({ query: "mutation { user }" }),
    "GET /graphql?query={user}",
  ];
  expect(citations(recorded)).toEqual({ query_graphql_user: [0], mutation_graphql_user: [1], get_graphql_user: [2] });
});

test("each tRPC procedure gets its own path back, whatever another rule made of it", () => {
  const recorded = ["GET /api/trpc/s3.list", "GET /api/trpc/s3.list,s3.size?batch=1&input={}"];
  expect(toolsOf(recorded, RPC)).toMatchObject([
    { name: "s3_list", path_template: "/api/trpc/s3.list", parameters: [], record_ordinals: [0, 1] },
    { name: "s3_size", path_template: "/api/trpc/s3.size", parameters: [], record_ordinals: [1] },
  ]);
});
