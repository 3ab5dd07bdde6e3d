import { expect, test } from "@jest/globals";
import { FIXTURE, quietJob, realPorts } from "../../../application/src/testing/real-ports.ts";
import { projectApiSurface, projectManifest } from "./index.ts";
import { SPELLING_RULES } from "./testing/project.ts";

async function views() {
  const { readCaptureFile, createBudget } = realPorts();
  const capture = await readCaptureFile(FIXTURE, [], quietJob);
  const totalRecords = capture.evidence.result.total_records;
  const input = {
    lines: [...capture.lines()],
    totalRecords,
    readPayloads: capture.readPayloads,
    budget: createBudget(),
  };
  try {
    const ruled = projectManifest(input, { template_rules: SPELLING_RULES }).result;
    return { totalRecords, surface: projectApiSurface(input).result, plain: projectManifest(input).result, ruled };
  } finally {
    capture.close();
  }
}

test("rule 22: the fixture has 28 exchanges on two origins, and with no rules gives api-surface's templates", async () => {
  const { totalRecords, surface, plain } = await views();
  const spelled = (groups: readonly { method: string; path_template: string; record_ordinals: readonly number[] }[]) =>
    groups.map((group) => `${group.method} ${group.path_template} ${group.record_ordinals}`).sort();
  expect(totalRecords).toBe(28);
  expect(new Set(surface.groups.map(({ origin }) => origin)).size).toBe(2);
  expect(spelled([...plain.tools, ...plain.excluded])).toEqual(spelled(surface.groups));
});

test("rule 22: with the three rules the fixture gives Grafana's routes", async () => {
  const { tools } = (await views()).ruled;
  expect(tools.map((tool) => `${tool.method} ${tool.path_template}`)).toEqual([
    "GET /api/dashboards/uid/{uid}",
    "GET /api/datasources",
    "GET /api/datasources/uid/{uid}/health",
    "POST /api/ds/query",
    "GET /api/folders",
    "POST /api/folders",
    "DELETE /api/folders/{uid}",
    "GET /api/folders/{uid}",
    "PUT /api/folders/{uid}",
    "GET /api/plugins",
    "GET /api/plugins/{plugin_id}/settings",
    "GET /api/search",
    "GET /api/teams/{id}/members",
    "GET /api/user",
  ]);
  expect(tools.find(({ name }) => name === "get_api_folders_by_uid")?.parameters[0]?.observed_values).toContain(
    "general",
  );
});
