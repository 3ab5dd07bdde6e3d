import { expect, test } from "@jest/globals";
import { exchange } from "../testing/exchanges.ts";
import { projectApiSurface, projectManifest } from "./index.ts";
import {
  EMPTY,
  exclusionsOf,
  HTML,
  inputOf,
  project,
  type Recorded,
  routesOf,
  SPELLING_RULES,
  TEXT,
  toolsOf,
} from "./testing/project.ts";

const B = { origin: "https://b.example" };
const originOf = (...recorded: Recorded[]) => project(recorded).result.origin;

test("rule 16: the primary origin has the most JSON groups, then the most such records, then came first", () => {
  const pages = [exchange("GET /p", HTML), exchange("GET /q", HTML)];
  const twoGroups = [exchange("GET /x", B), exchange("GET /y", B)];
  expect(originOf("GET /a/1", "GET /a/2", "GET /a/3", ...pages, ...twoGroups)).toBe(B.origin);
  expect(originOf("GET /a", ...pages, exchange("GET /x", B), exchange("GET /x", B))).toBe(B.origin);
  expect(originOf(exchange("GET /p", { ...B, ...HTML }), "GET /a", exchange("GET /x", B))).toBe(B.origin);
  expect(originOf("GET /a", exchange("GET /x", B))).toBe("https://app.example");
});

test.each([B.origin, "HTTPS://B.example:443/", "b.example"])("rule 16: the origin option %s overrides it", (origin) => {
  expect(project(["GET /a", "GET /b", "GET /b", exchange("GET /x", B)], { origin }).result).toMatchObject({
    name: "b-example",
    origin: B.origin,
    tools: [{ name: "get_x" }],
    other_api_origins: [{ origin: "https://app.example", json_groups: 2, json_records: 3 }],
  });
});

test("an origin that was not recorded is refused with a list of those that were", () => {
  expect(() => project(["GET /a", exchange("GET /x", B)], { origin: "https://c.example" })).toThrow(
    expect.objectContaining({
      code: "invalid_request",
      message: expect.stringContaining("https://app.example, https://b.example."),
    }),
  );
});

test("rule 17: a group that answered with JSON is a tool, and each other one is excluded with its reason", () => {
  const recorded = [
    "GET /a",
    exchange("GET /mislabelled", { content_type: "text/html" }),
    exchange("GET /", HTML),
    exchange("GET /csv/1", TEXT),
    exchange("GET /csv/2", { ...HTML, status: 404 }),
    exchange("GET /x", B),
  ];
  expect(routesOf(recorded)).toEqual(["GET /a", "GET /mislabelled"]);
  expect(exclusionsOf(recorded)).toEqual(["GET / ui-page-or-asset", "GET /csv/{id} non-json", "GET /x other-origin"]);
});

test("rule 17: a preflight is no tool, even under a JSON label, but an OPTIONS that sends JSON is", () => {
  const recorded = [exchange("OPTIONS /a", EMPTY), exchange("OPTIONS /b", { bodiless: true }), "OPTIONS /c"];
  expect(routesOf(recorded)).toEqual(["OPTIONS /c"]);
  expect(exclusionsOf(recorded)).toEqual(["OPTIONS /a non-json", "OPTIONS /b non-json"]);
});

test("rule 17: both views count the records that have no usable request line", () => {
  const input = { ...inputOf(["GET /a"]), totalRecords: 4 };
  for (const { limitations } of [projectManifest(input), projectApiSurface(input)]) {
    expect(limitations).toEqual([expect.stringContaining("3 records with no usable")]);
  }
});

test.each(["POST", "PUT", "PATCH", "DELETE"])("rule 18: a %s that succeeded with no body is a tool", (method) => {
  const attempts = [
    { ...EMPTY, ...HTML },
    { ...EMPTY, status: 403 },
    { ...TEXT, status: 0 },
  ];
  expect(routesOf(attempts.map((answer) => exchange(`${method} /a`, answer)))).toEqual([`${method} /a`]);
});

test.each([
  ["is a read", [exchange("GET /a", EMPTY)]],
  ["never succeeded", [exchange("POST /a", { ...EMPTY, status: 500 }), exchange("POST /a", { ...EMPTY, status: 302 })]],
  ["once had a body", [exchange("POST /a", EMPTY), exchange("POST /a", TEXT)]],
  ["merely lacks its text", [exchange("POST /a", { ...TEXT, response_body: null })]],
])("rule 18: a group that %s is no tool", (_, recorded) => {
  expect(project(recorded).result).toMatchObject({ tools: [], excluded: [{ reason: "non-json" }] });
});

test("rule 18: a bodiless write stays a tool when a rule merges it with an error page", () => {
  const recorded = [exchange("DELETE /a/uid/x", EMPTY), exchange("DELETE /a/uid/y", { ...HTML, status: 404 })];
  expect(toolsOf(recorded, { template_rules: SPELLING_RULES })).toMatchObject([{ statuses: [204, 404] }]);
});

test("rule 19: the unknowns are always the same three", () => {
  for (const recorded of [[], ["GET /a"]]) {
    const kinds = project(recorded).result.unknowns.map(({ kind }) => kind);
    expect(kinds).toEqual(["authorization-model", "response-semantics", "state-transition"]);
  }
});

test.each([
  [["GET /a", exchange("GET /", HTML)], "derived"],
  [["GET /a/1"], "inferred"],
  [["GET /a", exchange("GET /pages/1", HTML)], "inferred"],
  [["GET /a", exchange("GET /x/1", B)], "inferred"],
])(
  "rule 20: confidence is inferred only when a tool or an excluded group is templated (%#)",
  (recorded, confidence) => {
    expect(project(recorded).confidence).toBe(confidence);
    expect(projectApiSurface(inputOf(recorded)).confidence).toBe(confidence);
  },
);

test.each([
  [[], {}, "no HTTP(S) request"],
  [[exchange("GET /", HTML)], {}, "nothing answered with JSON"],
  [["GET /a", exchange("GET /", { ...B, ...HTML })], B, "other_api_origins"],
  [["GET /a"], { exclude: ["/a"] }, "include and exclude"],
])("an empty manifest says why (%#)", (recorded, options, why) => {
  expect(project(recorded, options)).toMatchObject({
    result: { tools: [] },
    limitations: [expect.stringContaining(why)],
  });
});
