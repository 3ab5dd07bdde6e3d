import { TEMPLATE_RULES } from "@charade/domain";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { inspectCapture, retainedEvidence } from "../evidence/index.ts";
import { FIXTURE, quietJob, realPorts } from "../testing/real-ports.ts";
import { inspectView } from "./inspect-view.ts";

const ports = realPorts();
const inspect = (request) => inspectCapture(ports.readCaptureFile, ports.store)(request, quietJob);
const parent = await inspect({ capture_path: FIXTURE });
const retained = { kind: "retained-evidence", evidence_id: parent.evidence_id };
const manifest = { kind: "environment-manifest", template_rules: [...TEMPLATE_RULES] };
const view = (source, kind = manifest, overrides = {}) =>
  inspectView({ ...ports, ...overrides })({ source, view: kind }, quietJob);
const refusal = (code, reason) => expect.objectContaining({ code, reason });

function inline(alter = () => {}) {
  const evidence = JSON.parse([...retainedEvidence(ports.store, ports.digest).export(parent.evidence_id)].join(""));
  alter(evidence);
  return { kind: "inline", evidence };
}

test("a file, a retained capture and inline Evidence give the same view", async () => {
  const expected = await view(retained);
  expect(expected.evidence_links).toEqual([parent.evidence_id]);
  expect(await view(inline())).toEqual(expected);
  expect(await view({ kind: "har-file", capture_path: FIXTURE })).toEqual(expected);
});

describe.each([manifest, { kind: "api-surface" }])("rule 3: $kind refuses a parent before it checks its id", (kind) => {
  test.each(["mitmproxy", "saz", "qlog"])("rule 1: a %s capture", async (format) => {
    const source = inline((evidence) => Object.assign(evidence.result, { format }));
    await expect(view(source, kind)).rejects.toEqual(refusal("unsupported", "capture_format"));
  });

  test("rule 1: Evidence of another operation", async () => {
    const source = { kind: "inline", evidence: await view(retained) };
    await expect(view(source, kind)).rejects.toEqual(refusal("unsupported", "parent_operation"));
  });

  test.each([1, "0", undefined])("rule 2: a sensitive_value_count of %p", async (sensitive_value_count) => {
    const source = inline((evidence) => Object.assign(evidence.parameters, { sensitive_value_count }));
    await expect(view(source, kind)).rejects.toEqual(refusal("unsupported", "sensitive_values_unretained"));
  });

  test("rule 2: a capture retained with sensitive values", async () => {
    const { evidence_id } = await inspect({ capture_path: FIXTURE, sensitive_values: ["folders"] });
    await expect(view({ ...retained, evidence_id }, kind)).rejects.toEqual(
      refusal("unsupported", "sensitive_values_unretained"),
    );
  });
});

test("rule 2: credentials that Charade removes by itself do not count", () => {
  expect(parent.result.credentials.removed).toBeGreaterThan(0);
  expect(parent.parameters.sensitive_value_count).toBe(0);
});

test("rule 6: a repeated rule is refused, and the order of rules changes nothing", async () => {
  const repeated = { ...manifest, template_rules: ["opaque-token", "opaque-token"] };
  await expect(view(retained, repeated)).rejects.toEqual(refusal("invalid_request", "request_shape"));
  expect(await view(retained, { ...manifest, template_rules: TEMPLATE_RULES.toReversed() })).toEqual(
    await view(retained),
  );
});

test("rule 20: the authority is the parent's", async () => {
  expect((await view(retained)).authority).toBe(parent.authority);
});

test.each([
  ["envelope", (evidence) => evidence.limitations.push("none")],
  ["request line", (evidence) => Object.assign(evidence.result.records[3], { path: "/other" })],
  ["body", (evidence) => Object.assign(evidence.result.records[3], { response_body: "[0]" })],
  ["list of records", (evidence) => evidence.result.records.pop()],
])("inline Evidence with an altered %s is refused", async (_, alter) => {
  await expect(view(inline(alter))).rejects.toEqual(refusal("invalid_request", "evidence_altered"));
});

test("Evidence without its records says how to get them", async () => {
  await expect(view({ kind: "inline", evidence: parent })).rejects.toThrow("evidence export");
});

test.each([
  "capture-copy",
  "inline-envelope",
  "pointer",
  "group",
  "route-part",
  "observed-value",
  "query-name",
  "body-shape-key",
  "body-parse",
])("rule 21: a budget with no room for a %s fails cleanly", async (kind) => {
  const [empty, full] = [ports.createBudget(0), ports.createBudget()];
  const pick = (asked) => (asked === kind ? empty : full);
  const budget = {
    admit: (asked, bytes) => pick(asked).admit(asked, bytes),
    borrow: (asked, bytes, work) => pick(asked).borrow(asked, bytes, work),
  };
  const expected = refusal("resource_constraint", kind.replaceAll("-", "_"));
  await expect(view(inline(), manifest, { createBudget: () => budget })).rejects.toEqual(expected);
});

test("rule 21: any budget gives the whole view or resource_constraint, never a part", async () => {
  const whole = await view(retained);
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 40, max: 200 }), async (tenthsOfBits) => {
      const createBudget = () => ports.createBudget(2 ** (tenthsOfBits / 10));
      const outcome = await view(retained, manifest, { createBudget }).catch((error) => error.code);
      expect([whole, "resource_constraint"]).toContainEqual(outcome);
      outcomes.add(typeof outcome);
    }),
  );
  expect(outcomes.size).toBe(2);
});
