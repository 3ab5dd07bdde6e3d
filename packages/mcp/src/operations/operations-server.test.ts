import { inspectCapture, inspectView, retainedEvidence } from "@charade/application";
import { afterAll, expect, test } from "@jest/globals";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { FIXTURE, quietJob, realPorts } from "../../../application/src/testing/real-ports.ts";
import { operationsOf } from "./operations.ts";
import { operationsServer } from "./operations-server.ts";

const ports = realPorts();
const useCases = {
  inspectCapture: inspectCapture(ports.readCaptureFile, ports.store),
  inspectView: inspectView(ports),
  retained: retainedEvidence(ports.store, ports.digest),
};
const [near, far] = InMemoryTransport.createLinkedPair();
const client = new Client({ name: "test", version: "1" });
await operationsServer(operationsOf(useCases), "1")().connect(far);
await client.connect(near);
afterAll(() => client.close());

const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;
const { evidence_id } = await call("inspect_web_network_capture", { capture_path: FIXTURE });
const retained = { kind: "retained-evidence", evidence_id };
const manifest = (source, template_rules) =>
  call("inspect_analysis_view", { source, view: { kind: "environment-manifest", template_rules } });

test("rule 22: the three rules fold the fixture's general folder into its route", async () => {
  const { result } = await manifest(retained, ["sibling-variance", "opaque-token", "after-uid-literal"]);
  const folder = result.tools.find((tool) => tool.name === "get_api_folders_by_uid");
  expect(folder.path_template).toBe("/api/folders/{uid}");
  expect(folder.parameters[0].observed_values).toContain("general");
});

test("rule 6: a repeated rule is an invalid request", async () => {
  expect((await manifest(retained, ["opaque-token", "opaque-token"])).error.code).toBe("invalid_request");
});

test("exported Evidence serves as an inline source, until it is altered", async () => {
  const evidence = await call("export_evidence", { evidence_id });
  expect(await manifest({ kind: "inline", evidence }, [])).toEqual(await manifest(retained, []));
  evidence.result.records[0].status = 418;
  expect((await manifest({ kind: "inline", evidence }, [])).error.reason).toBe("evidence_altered");
});

test("an export that is too long for pages is refused", async () => {
  const capture = await ports.readCaptureFile(FIXTURE, ["general"], quietJob);
  const response_body = "x".repeat(1_500_000);
  const readPayloads = (ordinals) => [...capture.readPayloads(ordinals)].map((each) => ({ ...each, response_body }));
  await ports.store.retain({ ...capture, readPayloads }, quietJob);
  capture.close();
  const { error } = await call("export_evidence", { evidence_id: capture.evidence.evidence_id });
  expect(error).toMatchObject({ code: "resource_constraint", reason: "export_too_long" });
});

test("the listing refuses a filter that it would otherwise ignore", async () => {
  expect((await call("list_evidence", { evidence_id })).error.code).toBe("invalid_request");
});
