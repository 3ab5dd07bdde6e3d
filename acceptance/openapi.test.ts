import { expect, test } from "@jest/globals";
import { Validator } from "@seriousme/openapi-schema-validator";
import { charade, charadeJson, FIXTURE } from "./support/charade.ts";
import { harFile, jsonEntry } from "./support/har-file.ts";

const openApi = (source: string, ...flags: string[]) => charade(["manifest", source, "--format", "openapi", ...flags]);

test("the fixture's document is valid, and has one operation for each tool", async () => {
  const document = JSON.parse(openApi(FIXTURE, "--rules", "all").stdout);
  const { tools } = charadeJson(["manifest", FIXTURE, "--rules", "all"]).result;
  const ids = Object.values(document.paths).flatMap((item) => Object.values(item).map((each) => each.operationId));
  expect(ids.sort()).toEqual(tools.map((tool) => tool.name).sort());
  expect(await new Validator().validate(document)).toEqual({ valid: true });
});

test("a retained capture gives the same bytes as its file", () => {
  const { evidence_id } = charadeJson(["inspect-web-network-capture", FIXTURE]);
  const fromStore = openApi(evidence_id);
  expect(fromStore.status).toBe(0);
  expect(fromStore.stdout).toBe(openApi(FIXTURE).stdout);
});

test("it names the security scheme, and repeats no credential or value", () => {
  const entry = jsonEntry("GET", "/notes?q=merger", { byAuthor: { "ann@example.com": "Quarterly plan" } });
  const headers = [{ name: "Authorization", value: "Bearer s3cr3t-t0ken-4711" }];
  const { stdout } = openApi(harFile([{ ...entry, request: { ...entry.request, headers } }]));
  expect(Object.values(JSON.parse(stdout).components.securitySchemes)).toEqual([{ type: "http", scheme: "bearer" }]);
  expect(stdout).not.toMatch(/s3cr3t|merger|ann@|Quarterly/);
});
