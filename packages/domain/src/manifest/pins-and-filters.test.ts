import { expect, test } from "@jest/globals";
import { TEMPLATE_RULES } from "../routes/index.ts";
import { exchange } from "../testing/exchanges.ts";
import { exclusionsOf, HTML, project, refusal, routesOf, SPELLING_RULES, toolsOf } from "./testing/project.ts";

test("a pin outranks every rule, and takes only its own method", () => {
  const recorded = ["GET /files/a/b%20c.txt", "GET /files/7", "GET /files/search", "PUT /files/7", "GET /files/"];
  const tools = toolsOf(recorded, { routes: ["get /files/{path*}"], template_rules: TEMPLATE_RULES });
  expect(tools.map(({ name }) => name)).toEqual(["get_files", "put_files_by_id", "get_files_by_path"]);
  expect(tools[2]).toMatchObject({
    path_template: "/files/{path*}",
    parameters: [{ name: "path", rule: "pinned", basis: "pinned", observed_values: ["7", "a/b c.txt", "search"] }],
  });
});

test("the most specific pin wins, a pin can keep a number literal, and one with no method takes all", () => {
  const routes = ["/v/{rest*}", "/v/{name}", "GET /v/2"];
  expect(routesOf(["GET /v/2", "GET /v/3", "PUT /v/2", "GET /v/a/b"], { routes })).toEqual([
    "GET /v/2",
    "GET /v/{name}",
    "PUT /v/{name}",
    "GET /v/{rest*}",
  ]);
});

test("a pin gives a template, and does not make a page a tool", () => {
  expect(exclusionsOf([exchange("GET /d/a", HTML)], { routes: ["GET /d/{slug}"] })).toEqual([
    "GET /d/{slug} ui-page-or-asset",
  ]);
});

test("a pinned route is not split by operation", () => {
  const recorded = [exchange("POST /graphql", { sent: { query: "query A { a }" } })];
  expect(toolsOf(recorded, { routes: ["POST /graphql"], template_rules: ["rpc-operation"] })).toMatchObject([
    { name: "post_graphql" },
  ]);
});

test.each(["GET", "GET files", "GET /a?b=1", "GET /a/{", "GET /{a}/{a}", "GET /{a*}/{b*}", "GET /x{a}", "GET /{1}"])(
  "the pin %s is refused",
  (route) => expect(refusal(() => project([], { routes: [route] }))).toBe("invalid_request malformed_route"),
);

const PATHS = ["/api", "/api/a.json", "/api/a/b", "/caf%C3%A9", "/x/b"];

test.each([
  ["/api", ["/api"]],
  ["/api/*", ["/api/a.json"]],
  ["/api/**", ["/api", "/api/a.json", "/api/a/b"]],
  ["**/b", ["/api/a/b", "/x/b"]],
  ["/**/*.json", ["/api/a.json"]],
  ["/api/{name}/b", ["/api/a/b"]],
  ["/café", ["/caf%C3%A9"]],
])("the pattern %s matches %j", (pattern, matched) => {
  const recorded = PATHS.map((path) => `GET ${path}`);
  expect(routesOf(recorded, { include: [pattern] })).toEqual(matched.map((path) => `GET ${path}`));
  expect(exclusionsOf(recorded, { exclude: [pattern] })).toEqual(matched.map((path) => `GET ${path} filtered`));
});

test("exclude outranks include, and neither changes what the rules infer", () => {
  const recorded = ["GET /api/items/a1", "GET /api/items/b2", "GET /other"];
  const { result } = project(recorded, { include: ["/api/**"], exclude: ["**/b2"], template_rules: SPELLING_RULES });
  expect(result.tools).toMatchObject([
    { path_template: "/api/items/{item_id}", parameters: [{ observed_values: ["a1"] }] },
  ]);
  expect(result.excluded.flatMap((group) => group.record_ordinals)).toEqual([1, 2]);
});

test("an excluded procedure does not come back through a batch", () => {
  const recorded = ["GET /trpc/items.list", "GET /trpc/items.list,admin.keys?batch=1"];
  const options = { exclude: ["/trpc/admin.*"], template_rules: TEMPLATE_RULES };
  expect(toolsOf(recorded, options)).toMatchObject([{ name: "items_list", record_ordinals: [0] }]);
});

test("a pin or pattern that matches nothing is named in a limitation", () => {
  expect(project(["GET /a"], { routes: ["PUT /a"], include: ["/a"], exclude: ["/b"] }).limitations).toEqual([
    expect.stringContaining('"PUT /a" matches no record'),
    expect.stringContaining('"/b" matches no record'),
  ]);
});

test.each(["api/**", "/api**", "/a/***", "/a/[bc]", "/a/{b,c}", "/a?b=1"])("the pattern %s is refused", (pattern) => {
  expect(refusal(() => project([], { exclude: [pattern] }))).toBe("invalid_request malformed_pattern");
});
