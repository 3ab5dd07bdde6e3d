import { expect, test } from "@jest/globals";
import { canonicalPath } from "../capture/index.ts";
import type { TemplateRule } from "../routes/index.ts";
import { STOP_WORDS } from "../routes/stop-words.ts";
import { exchange } from "../testing/exchanges.ts";
import { projectApiSurface } from "./index.ts";
import { HTML, inputOf, project, refusal, routesOf, SPELLING_RULES, toolsOf } from "./testing/project.ts";

const UUID = "3F2B8C1E-9d4a-4b7e-8f10-2c6d5e4a3b21";
const ALL = { template_rules: SPELLING_RULES };
const gets = (paths: string[]) => paths.map((path) => `GET ${path}`);
const templates = (paths: string[], ...template_rules: TemplateRule[]) =>
  toolsOf(gets(paths), { template_rules }).map((tool) => tool.path_template);

test("rule 4: api-surface groups all origins by origin, method and template, and keeps a trailing slash", () => {
  const elsewhere = exchange("GET /items/3", { origin: "https://cdn.example", ...HTML });
  const respelled = `GET ${canonicalPath("/%69tems/2;session=a")}`;
  const input = inputOf(["GET /items/1", respelled, "GET /items/1/", "PUT /items/1", elsewhere]);
  expect(projectApiSurface(input).result.groups.map(Object.values)).toEqual([
    ["https://app.example", "GET", "/items/{id}", [0, 1]],
    ["https://app.example", "PUT", "/items/{id}", [3]],
    ["https://app.example", "GET", "/items/{id}/", [2]],
    ["https://cdn.example", "GET", "/items/{id}", [4]],
  ]);
});

test.each([
  ["007", "numeric"],
  ["1".repeat(30), "numeric"],
  [UUID, "uuid"],
  ["aB".repeat(12), "hex"],
  ["2024-02-29", "iso-date"],
])("rule 4: %s is a parameter by the %s rule", (value, rule) => {
  expect(toolsOf([`GET /a/${value}`])[0]?.parameters).toMatchObject([
    { rule, basis: "inferred", observed_values: [value] },
  ]);
});

test.each(["1.5", "-1", "7.json", "%D9%A3", "a".repeat(23), `${UUID}0`, "2023-02-29", "2024-13-01", "2024-1-001"])(
  "rule 4: %s stays a literal",
  (value) => expect(templates([`/a/${value}`])).toEqual([`/a/${value}`]),
);

test("rule 4: ids of several formats share a group, which reports the same rule in either order", () => {
  for (const requests of [gets(["/a/1", `/a/${UUID}`]), gets([`/a/${UUID}`, "/a/1"])]) {
    expect(toolsOf(requests)).toMatchObject([{ parameters: [{ rule: "uuid", observed_values: ["1", UUID] }] }]);
  }
});

test("rule 5: with no rules, each tool's template is its api-surface group's", () => {
  const requests = gets(["/a/uid/x", "/a/abcdef123456", "/a/b/c1", "/a/b/c2", "/a/1/b/2", "/a/2024-01-01"]);
  const groups = projectApiSurface(inputOf(requests)).result.groups;
  expect(groups).toHaveLength(6);
  expect(toolsOf(requests)).toMatchObject(groups.map(({ origin: _, ...group }) => group));
});

test("rule 6: a rule applies only when listed, once, and in the fixed order", () => {
  const paths = ["/a/uid/abcdef123456", "/b/abcdef123456"];
  expect(templates(paths, "after-uid-literal")).toEqual(["/a/uid/{uid}", "/b/abcdef123456"]);
  const { result } = project(gets(paths), { template_rules: ["opaque-token", "after-uid-literal"] });
  expect(result.template_rules).toEqual(["after-uid-literal", "opaque-token"]);
  expect(result.tools.map((tool) => tool.parameters[0]?.rule)).toEqual(["after-uid-literal", "opaque-token"]);
  expect(refusal(() => templates(paths, "opaque-token", "opaque-token"))).toBe("invalid_request template_rules");
});

test("rule 6: after-uid-literal takes the one literal after uid", () => {
  expect(templates(["/a/uid/X-y/z", "/b/uid/", "/c/uids/x"], "after-uid-literal")).toEqual([
    "/a/uid/{uid}/z",
    "/b/uid/",
    "/c/uids/x",
  ]);
});

test.each(["abcdef12345", "abcdefghijkl", "Abcdef123456", "abcdef-123456", "v20240101beta1", "v10p12alpha34"])(
  "rule 6: opaque-token leaves %s",
  (value) => expect(templates([`/${value}`, "/abcdef123456"], "opaque-token")).toEqual([`/${value}`, "/{uid}"]),
);

test.each([
  [["/api/policies/a1", "/api/policies/b2"], ["/api/policies/{policy_id}"]],
  [["/api/boxes/a:b/x", "/api/boxes/c%3Ad/x"], ["/api/boxes/{box_id}/x"]],
  [["/api/plugins/a-b", "/api/plugins/c-d", "/api/plugins/e-f"], ["/api/plugins/{plugin_id}"]],
  [
    ["/a/orgs/a1/users/x1", "/a/orgs/a1/users/x2", "/a/orgs/b2/users/x1", "/a/orgs/b2/users/x3"],
    ["/a/orgs/{org_id}/users/{user_id}"],
  ],
  [["/api/a/b1/c1", "/api/a/b1/c2", "/api/a/b2/c1"], ["/api/a/{a_id}/{a_id_2}"]],
])("rule 6: sibling-variance merges %j", (paths, merged) => {
  expect(templates(paths, "sibling-variance")).toEqual(merged);
});

test.each([
  ["the second segment", ["/api/a1", "/api/b2"]],
  ["one value with a digit", ["/api/items/a1", "/api/items/b"]],
  ["digits that are only escapes", ["/api/items/caf%C3%A9", "/api/items/th%C3%A9"]],
  ["two hyphenated names", ["/api/items/a-b", "/api/items/c-d"]],
  ["hyphenated names under a singular", ["/api/status/a-b", "/api/status/c-d", "/api/status/e-f"]],
  ["routes that differ twice", ["/api/items/a1/x", "/api/items/b2/y"]],
])("rule 6: sibling-variance leaves %s", (_, paths) => expect(templates(paths, "sibling-variance")).toEqual(paths));

test("rule 7: a literal folds into a sibling's opt-in parameter, whichever came first", () => {
  const requests = gets(["/api/folders/general", "/api/folders/abcdef123456"]);
  for (const order of [requests, requests.toReversed()]) {
    expect(toolsOf(order, ALL)).toMatchObject([
      {
        path_template: "/api/folders/{uid}",
        parameters: [{ rule: "opaque-token", observed_values: ["abcdef123456", "general"] }],
        record_ordinals: [0, 1],
      },
    ]);
  }
  expect(routesOf(requests, { template_rules: ["opaque-token"] })).toHaveLength(2);
});

test("rule 7: folding needs one method, an otherwise equal route and the third segment or later", () => {
  const apart = ["GET /api/abcdef123456", "GET /api/general", "PUT /api/f/general", "GET /api/f/general/x"];
  expect(routesOf([...apart, "GET /api/f/abcdef123456", "GET /api/f/"], ALL)).toHaveLength(6);
});

test("rule 7: a page beside a tool's parameter is not folded into the tool", () => {
  const { result } = project(["GET /app/folders/abcdef123456", exchange("GET /app/folders/overview", HTML)], ALL);
  expect(result.tools).toMatchObject([{ record_ordinals: [0] }]);
  expect(result.excluded).toMatchObject([{ path_template: "/app/folders/overview" }]);
});

test("rule 8: no literal folds into a format-rule parameter", () => {
  const paths = ["/api/items/1", "/api/items/2", "/api/items/a3", "/api/items/first"];
  expect(templates(paths, ...SPELLING_RULES)).toEqual(["/api/items/a3", "/api/items/first", "/api/items/{id}"]);
  expect(templates([...paths, "/api/items/abcdef123456"], ...SPELLING_RULES)).toEqual([
    "/api/items/{id}",
    "/api/items/{uid}",
  ]);
});

test("rule 8: no stop word is templated or folded", () => {
  const required = "search settings health list members versions errors usage me".split(" ");
  for (const word of new Set([...required, ...STOP_WORDS])) {
    const paths = [`/api/a/${word}`, "/api/a/b1", "/api/a/c2", `/api/b/uid/${word}`];
    expect(templates(paths, ...SPELLING_RULES)).toEqual([`/api/a/${word}`, "/api/a/{a_id}", `/api/b/uid/${word}`]);
  }
});

test("rule 9: sibling-variance compares routes of 32 segments, and names that limit for longer ones", () => {
  const pair = (length: number) => gets(["a1", "b2"].map((last) => `${"/x".repeat(length - 1)}/${last}`));
  expect(project(pair(32), ALL)).toMatchObject({ result: { tools: { length: 1 } }, limitations: [] });
  expect(project(pair(33), ALL)).toMatchObject({
    result: { tools: { length: 2 } },
    limitations: [expect.stringContaining("at most 32 segments")],
  });
  expect(project(pair(33)).limitations).toEqual([]);
});

test.each([
  ["/orgs/1/users/2", "/orgs/{org_id}/users/{id}"],
  ["/1/2/3", "/{id}/{id_2}/{id_3}"],
  ["/line-items/1/2fa/2/x/3", "/line-items/{line_item_id}/2fa/{_2fa_id}/x/{id}"],
  ["/from/2024-01-01/to/2024-02-01", "/from/{from_date}/to/{date}"],
  ["/folders/abcdef123456/rules/ghijkl123456", "/folders/{folder_uid}/rules/{uid}"],
])("rule 10: %s gets unique, readable parameter names", (path, template) => {
  expect(templates([path], ...SPELLING_RULES)).toEqual([template]);
});

test("rule 10: routes that two rules spell alike are one tool", () => {
  const requests = gets(["/api/orgs/1/users/5", "/api/orgs/a1/users/5", "/api/orgs/b2/users/6"]);
  expect(toolsOf(requests, ALL)).toMatchObject([
    { path_template: "/api/orgs/{org_id}/users/{id}", parameters: [{ rule: "sibling-variance" }, { rule: "numeric" }] },
  ]);
});
