import { expect, test } from "@jest/globals";
import { exchange } from "../testing/exchanges.ts";
import { HTML, project, type Recorded, SPELLING_RULES, toolsOf } from "./testing/project.ts";

const namesOf = (requests: Recorded[]) => toolsOf(requests, { template_rules: SPELLING_RULES }).map(({ name }) => name);
const shapeOf = (...requests: Recorded[]) => toolsOf(requests)[0]?.body_shape;

test.each([
  ["GET /", "get_root"],
  ["GET /api/folders/abcdef123456", "get_api_folders_by_uid"],
  ["GET /api/dashboards/uid/x", "get_api_dashboards_by_uid"],
  ["DELETE /orgs/1/users/2/", "delete_orgs_users_by_id"],
  ["GET /days/2024-01-01/7", "get_days_by_date_and_id"],
  ["POST /caf%C3%A9s/lineItems/parseHTMLText", "post_cafes_line_items_parse_html_text"],
  [`GET /${"section/".repeat(9)}recipients`, `get${"_section".repeat(5)}_recipients`],
  [`GET /${"x".repeat(80)}`, `get_${"x".repeat(56)}`],
])("rule 11: %s is named %s", (request, name) => expect(namesOf([request])).toEqual([name]));

test("rule 11: routes that want one name are told apart by their parameters, then by a fingerprint", () => {
  const requests = ["GET /orgs/users", "GET /orgs/1/users", "GET /line-items", "GET /line_items"];
  expect(namesOf(requests)).toEqual([
    expect.stringMatching(/^get_line_items_[\da-f]{8}$/),
    expect.stringMatching(/^get_line_items_[\da-f]{8}$/),
    "get_orgs_users",
    "get_orgs_by_id_users",
  ]);
  expect(new Set(namesOf(requests)).size).toBe(4);
  expect(namesOf(requests.toReversed())).toEqual(namesOf(requests));
});

test("rule 11: the shorter route keeps a contested name", () => {
  expect(namesOf(["GET /a/", "GET /a"])).toEqual(["get_a", "get_a_slash"]);
  expect(namesOf(["GET /a/1/b/2/c", "GET /a/1/b/c"])).toEqual(["get_a_by_a_id_b_by_id_c", "get_a_b_c"]);
});

test("rule 11: a route that spells another's fingerprinted name does not share it", () => {
  const rivals = ["GET /a-b", "GET /a_b"];
  const impostor = `GET /${namesOf(rivals)[0]?.slice("get_".length)}`;
  expect(new Set(namesOf([...rivals, impostor])).size).toBe(3);
});

test("rule 12: a tool lists observed values, query names, statuses and content types, each once", () => {
  const tools = toolsOf(
    [
      "GET /a/uid/b%2Fc?tag=x&tag=y&f%5Bcolour%5D=red",
      exchange("GET /a/uid/z?page=&pretty", { ...HTML, status: 404 }),
      exchange("GET /a/uid/z", { status: 304, content_type: null, answer: "other" }),
    ],
    { template_rules: ["after-uid-literal"] },
  );
  expect(tools).toMatchObject([
    {
      parameters: [{ name: "uid", observed_values: ["b/c", "z"] }],
      query_names: ["f[colour]", "page", "pretty", "tag"],
      statuses: [200, 304, 404],
      content_types: ["application/json", "text/html"],
    },
  ]);
});

test.each(["POST", "PUT", "PATCH"])("rule 13: a %s's shape is its earliest body's top level", (method) => {
  const sent = { s: "", n: 2n ** 64n, b: true, z: null, list: [{ deep: 1 }], map: { deep: 1 } };
  expect(shapeOf(exchange(`${method} /a`, { sent }), exchange(`${method} /a`, { sent: { later: 1 } }))).toEqual({
    type: "object",
    properties: { s: "string", n: "number", b: "boolean", z: "null", list: "array", map: "object" },
  });
});

test("rule 13: an array has a type and no keys, and __proto__ is a key like any other", () => {
  expect(shapeOf(exchange("POST /a", { sent: [{ a: 1 }] }))).toEqual({ type: "array" });
  const shape = shapeOf(exchange("POST /a", { sent: JSON.parse('{"__proto__":{}}') }));
  expect(JSON.stringify(shape)).toBe('{"type":"object","properties":{"__proto__":"object"}}');
});

test("rule 13: the shape is null for other methods, other types, broken JSON and a bodiless earliest record", () => {
  const sent = { a: 1 };
  expect(shapeOf(exchange("DELETE /a", { sent }))).toBeNull();
  expect(shapeOf(exchange("POST /a", { sent, request_type: "text/plain" }))).toBeNull();
  expect(shapeOf(exchange("POST /a", { sent, request_body: '{"a":' }))).toBeNull();
  expect(shapeOf("POST /a", exchange("POST /a", { sent }))).toBeNull();
});

test.each([
  "1798894410058",
  "0.4711",
  "_1798894410058",
  "k3x9z",
  "QmFzZQ==",
  "ann@example.com=1",
  "qty[4711]=2",
  '{"q":"x"}',
  "two+words",
  "/a/path",
  "=x",
])("rule 14: the query ?%s gives no name", (query) => {
  expect(toolsOf([`GET /a?${query}&page=1`])[0]?.query_names).toEqual(["page"]);
});

test("rule 14: body keys that are values are left out", () => {
  const sent = { title: "x", 42: 1, "ann@example.com": 1, "3f2b8c1e-9d4a-4b7e-8f10-2c6d5e4a3b21": 1, "Q3 plan": 1 };
  expect(shapeOf(exchange("POST /a", { sent }))).toEqual({ type: "object", properties: { title: "string" } });
});

test("rule 15: records holds one five-field pointer for each cited record", () => {
  const { records } = project(["GET /b/1?q=x", exchange("GET /", HTML), exchange("POST /a", { status: 201 })]).result;
  expect(records).toStrictEqual([
    { ordinal: 0, method: "GET", path: "/b/1", status: 200, content_type: "application/json" },
    { ordinal: 2, method: "POST", path: "/a", status: 201, content_type: "application/json" },
  ]);
});
