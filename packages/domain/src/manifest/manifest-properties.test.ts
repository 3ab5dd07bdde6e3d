import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { byteBudget } from "../../../adapters/src/memory/index.ts";
import { CharadeError } from "../errors/index.ts";
import { matchTemplate, parseTemplate, TEMPLATE_RULES } from "../routes/index.ts";
import { exchange } from "../testing/exchanges.ts";
import { type Manifest, projectApiSurface, projectManifest } from "./index.ts";
import { EMPTY, HTML, inputOf, project, refusal, TEXT } from "./testing/project.ts";

const PARTS = `items items orgs uid me general a1 b2 c:3 a-b a_b c-d e-f 1 2 2024-01-01 abcdef123456 ghijkl123456
  %E5%90%8D __proto__ 7.json ${"long".repeat(20)}`.split(/\s+/);
const RPC_BODIES = [{ query: "query A { a }" }, { query: "mutation A { a }" }, [{ jsonrpc: "2.0", method: "a" }]];

const anyExchange = fc
  .tuple(
    fc.constantFrom("GET", "GET", "POST", "DELETE"),
    fc.constantFrom("/api/items", "/api/items", "/api", ""),
    fc.array(fc.constantFrom("", ...PARTS), { minLength: 1, maxLength: 3 }),
    fc.constantFrom({}, {}, {}, HTML, TEXT, EMPTY, { ...HTML, status: 404 }, { origin: "https://b.example" }),
    fc.constantFrom<unknown>(undefined, { title: "x" }, ...RPC_BODIES),
  )
  .map(([method, prefix, parts, answer, sent]) =>
    exchange(`${method} ${prefix}/${parts.join("/")}`, { ...answer, sent }),
  );
const anyRecording = fc.array(anyExchange, { minLength: 1, maxLength: 40, size: "max" });
const anyOptions = fc.record({
  template_rules: fc.subarray([...TEMPLATE_RULES]),
  routes: fc.subarray(["GET /api/{kind}/a1", "/api/items/orgs/{rest*}"]),
  exclude: fc.subarray(["**/b2"]),
});

const holds = (check: (manifest: Manifest, paths: string[]) => void) =>
  fc.assert(
    fc.property(anyRecording, anyOptions, (recorded, options) =>
      check(
        project(recorded, options).result,
        recorded.map(({ path }) => path),
      ),
    ),
  );

test("rule 11: names are unique, and at most 60 of [a-z0-9_]", () => {
  holds(({ tools }) => {
    for (const { name } of tools) expect(name).toMatch(/^[a-z0-9_]{1,60}$/);
    expect(new Set(tools.map(({ name }) => name)).size).toBe(tools.length);
  });
});

test("rule 10: no two tools share method, template and operation, and a template fits the records it cites", () => {
  holds(({ tools }, paths) => {
    const keys = tools.map(({ method, path_template, operation: of }) => [
      method,
      path_template,
      of?.protocol,
      of?.name,
      of?.kind,
    ]);
    expect(new Set(keys.map(String)).size).toBe(tools.length);
    for (const { path_template, parameters, record_ordinals } of tools) {
      const matches = record_ordinals.map((ordinal) =>
        matchTemplate(parseTemplate(path_template), paths[ordinal] as string),
      );
      expect(matches).not.toContain(undefined);
      for (const { name, observed_values } of parameters) {
        expect(new Set(matches.map((match) => match?.get(name)))).toEqual(new Set(observed_values));
      }
    }
  });
});

test("rule 17: every record is cited or excluded, and never both", () => {
  holds(({ tools, records, excluded }, paths) => {
    const cited = records.map(({ ordinal }) => ordinal);
    expect(new Set(tools.flatMap((tool) => tool.record_ordinals))).toEqual(new Set(cited));
    const all = [...cited, ...excluded.flatMap((group) => group.record_ordinals)];
    expect(all.sort((a, b) => a - b)).toEqual([...paths.keys()]);
  });
});

test("rule 11: the order of the records changes no template and no name", () => {
  const twoOrders = anyRecording.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
  );
  fc.assert(
    fc.property(twoOrders, anyOptions, (orders, options) => {
      const [first, second] = orders.map((recorded) => {
        const { tools, excluded } = project(["GET /", ...recorded], { ...options, origin: "app.example" }).result;
        return [
          tools.map((tool) => [tool.name, tool.path_template, tool.parameters.map(({ rule }) => rule)]),
          excluded.map((group) => [group.path_template, group.reason]),
        ];
      });
      expect(second).toEqual(first);
    }),
  );
});

test("rule 14: no planted value appears in a manifest, not even one that poses as a name", () => {
  const anyValue = fc.oneof(
    fc.uuid(),
    fc.emailAddress(),
    fc.integer({ min: 1e6, max: 1e9 }).map(String),
    fc.stringMatching(/^[a-f]\d[\da-f]{14,30}$/),
    fc.stringMatching(/^(?:[a-z]{1,3}[A-Z]\d){4,8}$/),
  );
  fc.assert(
    fc.property(anyValue, (value) => {
      const text = encodeURIComponent(value);
      const keyed = { note: value, [value]: { [value]: value } };
      const headers = { "x-note": value, cookie: value };
      const recorded = [
        exchange(`POST /a?q=${text}&${text}&${text}=1`, {
          sent: keyed,
          got: keyed,
          request_headers: headers,
          response_headers: headers,
        }),
        exchange("POST /rpc", { sent: { jsonrpc: "2.0", id: value, method: value, params: keyed } }),
        exchange("POST /graphql", { sent: { query: `query ${value} { a(b: "${value}") }`, variables: keyed } }),
        exchange("POST /graphql", { sent: { operationName: value, documentId: value, variables: keyed } }),
      ];
      expect(JSON.stringify(project(recorded, { template_rules: TEMPLATE_RULES }))).not.toContain(value);
    }),
  );
});

test.each([projectApiSurface, projectManifest])("rule 21: %p charges for each further group", (view) => {
  const within = (count: number) => {
    const recorded = Array.from({ length: count }, (_, index) => `GET /route${index}`);
    return refusal(() => view({ ...inputOf(recorded), budget: byteBudget(20_000) }));
  };
  expect(within(10)).toBe("no refusal");
  expect(within(100)).toMatch(/^resource_constraint/);
});

test("rule 21: the bytes for parsing a body are released", () => {
  const recorded = [..."abcdefghij"].map((name) => exchange(`POST /${name}`, { sent: { method: "x".repeat(10_000) } }));
  const input = { ...inputOf(recorded), budget: byteBudget(60_000) };
  expect(projectManifest(input, { template_rules: ["rpc-operation"] }).result.tools).toHaveLength(10);
});

test("rule 21: any budget gives the whole view or resource_constraint, never a part", () => {
  fc.assert(
    fc.property(anyRecording, anyOptions, fc.nat(30_000), (recorded, options, limit) => {
      const whole = project(recorded, options);
      try {
        expect(projectManifest({ ...inputOf(recorded), budget: byteBudget(limit) }, options)).toEqual(whole);
      } catch (error) {
        if (!(error instanceof CharadeError && error.code === "resource_constraint")) throw error;
      }
    }),
  );
});
