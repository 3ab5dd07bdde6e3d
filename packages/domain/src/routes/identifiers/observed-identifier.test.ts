import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { byteBudget } from "../../../../adapters/src/memory/index.ts";
import { projectManifest } from "../../manifest/index.ts";
import { inputOf, refusal, routesOf, SPELLING_RULES } from "../../manifest/testing/project.ts";
import { exchange } from "../../testing/exchanges.ts";
import { groupLines } from "../grouping.ts";
import { matchTemplate, parseTemplate } from "../index.ts";
import { applyObservedIdentifier } from "./observed-identifier.ts";
import { API_STYLES } from "./testing/api-styles.ts";
import { each, type MarkedCall, manifestOf, misjudged, recordingOf } from "./testing/marked-calls.ts";
import { SHORT_SESSIONS } from "./testing/short-sessions.ts";

const BIRCH: MarkedCall = ["GET /users/{birch}", { login: "birch", bio: "keeps bees" }];

const templatesOf = (calls: readonly MarkedCall[]) =>
  manifestOf(calls).tools.map(({ method, path_template }) => `${method} ${path_template}`);

describe("evidence", () => {
  test.each<[string, MarkedCall[]]>([
    ["its own answer", [BIRCH]],
    [
      "an enveloped list",
      [
        ["GET /pools", { data: { items: [{ name: "gpu" }] } }],
        ["DELETE /pools/{gpu}", 204],
      ],
    ],
    [
      "a search beside it",
      [
        ["POST /pools/filter", [{ name: "gpu" }]],
        ["DELETE /pools/{gpu}", 204],
      ],
    ],
    [
      "a map's key",
      [
        ["GET /pools", { gpu: { size: 1 }, cpu: { size: 2 } }],
        ["DELETE /pools/{gpu}", 204],
      ],
    ],
    [
      "a list of strings",
      [
        ["GET /pools", ["gpu", "cpu"]],
        ["DELETE /pools/{gpu}", 204],
      ],
    ],
    [
      "a create's request",
      [
        ["POST /pools", 204, { sent: { name: "gpu" } }],
        ["DELETE /pools/{gpu}", 204],
      ],
    ],
    [
      "a create's Location",
      [
        ["POST /pools", 201, { response_headers: { location: "/pools/gpu/" } }],
        ["DELETE /pools/{gpu}", 204],
      ],
    ],
    ["an address", [["GET /subscribers/{birch@example.test}"]]],
  ])("a value is an identifier by %s", (_, calls) => {
    expect(misjudged(calls)).toEqual([]);
  });

  test.each<[string, MarkedCall[]]>([
    ["a failed answer", [["GET /users/birch", { login: "birch" }, { status: 500 }]]],
    [
      "a value that items share",
      [
        ["GET /tasks", [{ lane: "done" }, { lane: "done" }]],
        ["GET /tasks/done", []],
      ],
    ],
    ["a filter in a request", [["POST /pools/filter", [], { sent: { fields: ["size"] } }], ["GET /pools/size"]]],
    ["one word in an unrelated list", [["GET /scopes", [{ name: "profile" }]], ["GET /users/profile"]]],
  ])("%s shows no identifier", (_, calls) => {
    expect(misjudged(calls)).toEqual([]);
  });
});

describe("a place", () => {
  test("one DELETE, a 404 and an all-digit id join the parameter, which reports this rule", () => {
    const { tools } = manifestOf([
      BIRCH,
      ["GET /users/{alder}", { login: "alder" }],
      ["GET /users/{nobody}", 404],
      ["GET /users/{2048}/keys", []],
      ["DELETE /users/{hazel}", 204],
    ]);
    expect(tools.map(({ path_template, parameters }) => [path_template, parameters[0]?.rule]).sort()).toEqual([
      ["/users/{login}", "observed-identifier"],
      ["/users/{login}", "observed-identifier"],
      ["/users/{login}/keys", "observed-identifier"],
    ]);
  });

  test("stop words, aliases, operations and other lists stay literals", () => {
    const calls: MarkedCall[] = [
      BIRCH,
      ["GET /users/me", { login: "me" }],
      ["GET /users/newest", { login: "birch", bio: "" }],
      ["POST /users/invite"],
      ["GET /users/online", [{ login: "birch" }]],
    ];
    expect(misjudged(calls)).toEqual([]);
  });

  test("a spelling rule keeps a parameter to which the recording adds nothing", () => {
    const { tools } = manifestOf([["GET /users/7", { id: 7 }]]);
    expect(tools[0]?.parameters).toMatchObject([{ name: "id", rule: "numeric" }]);
  });

  test("a merge of operations is undone, and one of values that answer alike is kept", () => {
    const calls: MarkedCall[] = [
      ...["log-metric", "set-tag", "log-batch"].map((verb): MarkedCall => [`POST /api/runs/${verb}`]),
      ...["pie-chart", "heat-map", "geo-map"].map((name): MarkedCall => [`GET /api/panels/{${name}}`, { on: true }]),
    ];
    expect(routesOf(recordingOf(calls), { template_rules: SPELLING_RULES })).toHaveLength(2);
    expect(misjudged(calls)).toEqual([]);
  });

  test("a merge of words that spell members of the parent's answer is undone", () => {
    const sections = ["stop-words", "sort-keys", "rank-rules"].map(
      (word): MarkedCall => [`GET /api/options/${word}`, []],
    );
    expect(templatesOf(sections)).toHaveLength(1);
    expect(misjudged([["GET /api/options", { stopWords: [], sortKeys: [], limit: 1 }], ...sections])).toEqual([]);
    expect(misjudged([["GET /api/options/", { data: { stop_words: [], limit: 1 } }], ...sections])).toEqual([]);
  });

  test("listed names are mounts when each has routes of its own, and items when they share them", () => {
    const list: MarkedCall = ["GET /sys/gate", ["badge", "phone"]];
    const badge = ["GET /gate/badge/readers", "POST /gate/badge/scan", "POST /gate/badge/open"];
    const calls = (...requests: string[]) => [list, ...requests.map((request): MarkedCall => [request])];
    expect(misjudged(calls(...badge, "GET /gate/phone/numbers", "POST /gate/phone/open"))).toEqual([]);
    expect(templatesOf(calls(...badge, "POST /gate/phone/open"))).toContain("POST /gate/{id}/open");
  });

  test("an item of one place is an item where it stands alone, unless it is a route word too", () => {
    const key: MarkedCall = ["GET /safe/keys/{letters}", { name: "letters" }];
    expect(misjudged([key, ["POST /safe/seal/{letters}"], ["GET /links/from/{letters}/all", []]])).toEqual([]);
    expect(misjudged([key, ["GET /outbox/letters", []], ["GET /outbox/parcels", []]])).toEqual([]);
    expect(misjudged([key, ["GET /api/letters", []], ["GET /print/letters", []]])).toEqual([]);
    expect(misjudged([key, ["GET /desks/{4}/letters", []]])).toEqual([]);
  });

  test("an item of another place joins, though it only ends a POST", () => {
    const calls: MarkedCall[] = [
      ["GET /hubs/{north}", { name: "north" }],
      ["GET /hubs/{south}", { name: "south" }],
      ["PUT /lanes/{mail}", 201],
      ["POST /wiring/{north}/to/{mail}", 201],
      ["GET /wiring/{south}/to/{post.eu}", { name: "post.eu" }],
      ["POST /wiring/{south}/to/{post.eu}", 201],
    ];
    expect(misjudged(calls)).toEqual([]);
  });

  test("a value after a way of looking up needs no mention", () => {
    const calls: MarkedCall[] = [
      ["GET /sources/name/{scratch}"],
      ["GET /shelf/by-title/{atlas}"],
      ["GET /users/login/callback"],
    ];
    expect(misjudged(calls)).toEqual([]);
  });

  test.each(["", "/api"])("a collection at '%s/' that holds its own name is no item", (mount) => {
    const calls: MarkedCall[] = [
      [`GET ${mount}/columns`, { data: each("column", "title columns views", { width: 1 }) }],
      [`GET ${mount}/views`, { data: [] }],
      [`GET ${mount}/hooks`, { data: [{ count: 0 }] }],
    ];
    expect(misjudged(calls)).toEqual([]);
  });

  test("a listed word joins items at the root only if its own calls agree", () => {
    const calls: MarkedCall[] = [
      ["GET /_stores", each("name", "pantry cellar attic backups")],
      ["GET /{pantry}", { name: "pantry", size: 2 }],
      ["GET /{cellar}", { size: 0 }],
      ["GET /{attic}/_changes", []],
      ["GET /backups/schedule", { hour: 3 }],
    ];
    expect(misjudged(calls)).toEqual([]);
  });

  test("an empty answer is not like an item's, and carries no name", () => {
    const calls: MarkedCall[] = [
      ["GET /modules/{clock}", { name: "clock", version: 1 }],
      ["GET /modules/captions", {}],
      ["GET /themes/captions", {}],
    ];
    expect(misjudged(calls)).toEqual([]);
  });

  test.each([[[]], [[{ count: 3 }]]])("an envelope around %j does not make it like an item", (data) => {
    const calls: MarkedCall[] = [
      ["GET /tables", { data: each("name", "orders") }],
      ["GET /tables/{orders}", { data: [{ total: 1 }], meta: {} }],
      ["GET /tables/footprint", { data, meta: {} }],
    ];
    expect(misjudged(calls)).toEqual([]);
  });

  test("API groups stay apart, though each describes itself", () => {
    const calls = ["boards.example", "notes.example"].flatMap((name): MarkedCall[] => [
      [`GET /apis/${name}/`, { name, versions: [] }],
      [`GET /apis/${name}/v1`, { resources: [] }],
      [`GET /apis/${name}/v1/search`, { hits: [] }],
    ]);
    expect(misjudged(calls)).toEqual([]);
  });

  test("a version is a literal only while it never varies", () => {
    expect(misjudged([["GET /rest/api/2/issues"], ["GET /rest/api/2/users"]])).toEqual([]);
    expect(misjudged([["GET /rest/api/{2}/issues"], ["GET /rest/api/{3}/issues"]])).toEqual([]);
  });

  test("a value that spans segments leaves sub-routes and route words out", () => {
    const templates = templatesOf([
      ["GET /files/notes", { path: "notes" }],
      ["GET /files/notes/2024/a.md", { path: "notes/2024/a.md" }],
      ["GET /files/notes/missing.md", 404],
      ["POST /files/notes/2024/a.md/locks"],
      ["GET /files/quota", { free: 1 }],
    ]);
    expect(templates.sort()).toEqual(["GET /files/quota", "GET /files/{path*}", "POST /files/{path*}/locks"]);
  });

  test("a marked word that is not its answer's own name stays out of a spanning value, even where it is written or missing", () => {
    const templates = templatesOf([
      ["GET /files/notes/2024/a.md", { path: "notes/2024/a.md" }],
      ["GET /files/_drafts", { path: "_drafts" }],
      ["GET /indexes", [{ name: "_index" }, { name: "recent" }]],
      ["GET /files/_index", { total: 2, rows: [] }],
      ["GET /files/_changes", 404],
      ["PUT /files/_access"],
    ]);
    expect(templates.sort()).toEqual([
      "GET /files/_changes",
      "GET /files/_index",
      "GET /files/{path*}",
      "GET /indexes",
      "PUT /files/_access",
    ]);
  });

  test("an id leaves its suffix out, even where siblings were merged whole", () => {
    const templates = templatesOf([["GET /api/items/1.json"], ["GET /api/items/2.json"], ["POST /api/items/1:cancel"]]);
    expect(templates.sort()).toEqual(["GET /api/items/{id}.json", "POST /api/items/{id}:cancel"]);
  });
});

describe("the result", () => {
  test("a parameter cites a few of the records behind it, and no body value is copied", () => {
    const users = [..."abcdefgh"].map((login): MarkedCall => [`GET /users/${login}`, { login, bio: "keeps bees" }]);
    const manifest = manifestOf([["GET /health"], ...users]);
    expect(manifest.tools.flatMap(({ parameters }) => parameters)).toMatchObject([
      { name: "login", evidence_ordinals: [1, 2, 3, 4, 5] },
    ]);
    expect(JSON.stringify(manifest)).not.toContain("bees");
  });

  const anyCalls = fc
    .constantFrom(...Object.values(API_STYLES), ...Object.values(SHORT_SESSIONS))
    .chain((all) => fc.subarray(all, { minLength: 1 }));

  test("the order of the records changes no template", () => {
    const twoOrders = anyCalls.chain((calls) =>
      fc.tuple(fc.constant(calls), fc.shuffledSubarray(calls, { minLength: calls.length })),
    );
    fc.assert(fc.property(twoOrders, ([a, b]) => void expect(templatesOf(b)).toEqual(templatesOf(a))));
  });

  test("every template fits the records that it cites", () => {
    fc.assert(
      fc.property(anyCalls, (calls) => {
        const recording = recordingOf(calls);
        for (const { path_template, record_ordinals } of manifestOf(calls).tools) {
          const paths = record_ordinals.map((ordinal) => recording[ordinal]?.path as string);
          expect(paths.filter((path) => !matchTemplate(parseTemplate(path_template), path))).toEqual([]);
        }
      }),
    );
  });
});

describe("cost", () => {
  test("a thousand calls to one route are judged by a few bodies, read at once", () => {
    const input = inputOf(Array.from({ length: 1000 }, (_, id) => exchange(`GET /items/${id}`)));
    const reads: number[] = [];
    applyObservedIdentifier(groupLines(input.lines, input.budget), {
      budget: input.budget,
      readPayloads: (ordinals) => {
        reads.push(ordinals.length);
        return input.readPayloads(ordinals);
      },
    });
    expect(reads).toEqual([6]);
  });

  test("parsing is charged to the budget, then released", () => {
    const recorded = [..."abcdefghij"].map((name) => exchange(`GET /${name}`, { got: ["x".repeat(10_000)] }));
    const within = (bytes: number) =>
      refusal(() =>
        projectManifest(
          { ...inputOf(recorded), budget: byteBudget(bytes) },
          { template_rules: ["observed-identifier"] },
        ),
      );
    expect(within(60_000)).toBe("no refusal");
    expect(within(25_000)).toMatch(/^resource_constraint/);
  });

  test("deep bodies, deep paths and keys such as __proto__ are plain data", () => {
    const deep = `{"__proto__":{"name":"birch"},"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
    const calls: MarkedCall[] = [["GET /users/{birch}", {}, { response_body: deep }], [`GET ${"/a".repeat(20_000)}`]];
    expect(misjudged(calls)).toEqual([]);
  });
});
