import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { projectManifest } from "../manifest/index.ts";
import { TEMPLATE_RULES } from "../routes/route.ts";
import { exchange, projectionInput } from "../testing/exchanges.ts";
import { diffRecordings } from "./diff-recordings.ts";

function diff(before, after) {
  const [first, second] = [before, after]
    .map(projectionInput)
    .map((input) => ({ ...input, origin: projectManifest(input, {}).result.origin }));
  return diffRecordings(first, second, { template_rules: TEMPLATE_RULES }, first.budget);
}

const changes = (before, after) => diff(before, after).tools.flatMap((tool) => tool.changes);
const answers = (...values) => values.map((got) => exchange("GET /a", { got }));
const gets = (...paths) => paths.map((path) => exchange(`GET ${path}`));

test("a tool in one recording only is not seen, or newly seen", () => {
  expect(diff(gets("/a", "/users/1"), gets("/a", "/users/me"))).toMatchObject({
    changed: true,
    unchanged: 1,
    tools: [
      { verdict: "newly-seen", path_template: "/users/me" },
      { verdict: "not-seen", path_template: "/users/{id}" },
    ],
  });
});

test("parameters, statuses and shapes are compared", () => {
  const before = [exchange("POST /a?page=1", { sent: { n: 1 }, got: { items: [{ id: 1, owner: { name: "a" } }] } })];
  const after = [
    exchange("POST /a?cursor=x", { sent: { n: 1, tag: "a" }, got: { items: [{ id: "1" }] } }),
    exchange("POST /a", { status: 422 }),
  ];
  expect(changes(before, after)).toEqual([
    { verdict: "not-seen", where: "query page" },
    { verdict: "newly-seen", where: "query cursor" },
    { verdict: "newly-seen", where: "request $.tag" },
    { verdict: "changed", where: "response 200 $.items[].id", before: "number", after: "string" },
    { verdict: "not-seen", where: "response 200 $.items[].owner" },
    { verdict: "newly-seen", where: "status 422" },
  ]);
});

test("one of several types that a recording did not meet is not seen", () => {
  expect(changes(answers("a", 1), answers(1))).toEqual([{ verdict: "not-seen", where: "response 200 $ as string" }]);
});

test("a version that a rule takes for a parameter still shows", () => {
  expect(diff(gets("/api/shop/v1/items"), gets("/api/shop/v2/items")).changed).toBe(true);
});

test("ids of another type are a change", () => {
  const uuids = ["1", "2"].map((digit) => `/users/${digit.repeat(8)}-aaaa-4aaa-aaaa-aaaaaaaaaaaa`);
  expect(changes(gets("/users/1", "/users/2"), gets(...uuids))).toEqual([
    { verdict: "changed", where: "path {id}", before: "integer", after: "string" },
  ]);
});

test("RPC operations are compared one by one, however they were batched", () => {
  const call = (method, id, params) => ({ jsonrpc: "2.0", id, method, params });
  const [sum, echo] = [call("sum", 1, { n: 1 }), call("echo", 2, { text: "a" })];
  const [summed, echoed] = [
    { id: 1, result: 1 },
    { id: 2, result: "a" },
  ];
  const batched = [exchange("POST /rpc", { sent: [sum, echo], got: [echoed, summed] })];
  const alone = (sent) => [
    exchange("POST /rpc", { sent, got: summed }),
    exchange("POST /rpc", { sent: echo, got: echoed }),
  ];
  expect(changes(batched, alone(sum))).toEqual([]);
  expect(changes(batched, alone(call("sum", 1, { n: "1" })))).toEqual([
    { verdict: "changed", where: "variables $.n", before: "number", after: "string" },
  ]);
});

test.each([
  ["other ids", gets("/users/1"), gets("/users/22")],
  ["a template that only one side can learn", gets("/api/hosts/web1", "/api/hosts/web2"), gets("/api/hosts/db3")],
  ["a template that neither side can learn alone", gets("/api/hosts/web1"), gets("/api/hosts/db3")],
  ["a name that is all digits", gets("/uid/1", "/uid/2"), gets("/uid/3", "/uid/main")],
  ["a query value of another type", gets("/a?q=1"), gets("/a?q=one")],
  ["a null or a fraction", answers({ a: null, b: 1, c: "x" }), answers({ a: { n: 1 }, b: 1.5, c: null })],
  ["an empty list", answers([{ id: 1 }]), answers([])],
  ["a member that is sometimes missing", answers({ a: 1 }), answers({ a: 1 }, {})],
  ["other keys of a map", answers({ 1: { n: 1 } }), answers({ general: { n: 1 } })],
  ["a cached answer", gets("/a"), [exchange("GET /a", { status: 304, response_body: null })]],
  ["a body that was not saved", answers({ a: 1 }), [exchange("GET /a", { response_body: null })]],
  ["another deployment", gets("/a"), [exchange("GET /a", { origin: "https://staging.example" })]],
])("%s is no change", (_name, before, after) => {
  expect(diff(before, after)).toMatchObject({ changed: false, unchanged: 1 });
  expect(diff(after, before)).toMatchObject({ changed: false, unchanged: 1 });
});

test("a recording does not differ from itself in any order", () => {
  const anyExchange = fc
    .record({
      method: fc.constantFrom("GET", "POST"),
      segments: fc.array(fc.constantFrom("api", "users", "7", "web1", "db2", "me"), { maxLength: 4 }),
      origin: fc.constantFrom("https://a.example", "https://b.example"),
      status: fc.constantFrom(200, 404),
      got: fc.jsonValue({ maxDepth: 2 }),
    })
    .map(({ method, segments, ...rest }) => exchange(`${method} /${segments.join("/")}`, rest));
  const pairs = fc
    .array(anyExchange, { maxLength: 12 })
    .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));
  fc.assert(fc.property(pairs, ([all, shuffled]) => void expect(diff(all, shuffled).tools).toEqual([])));
});
