import { studySource } from "@charade/application";
import { expect, test } from "@jest/globals";
import { FIXTURE, quietJob, realPorts } from "../../../application/src/testing/real-ports.ts";
import { manifestOptions, sourceFrom } from "../options.ts";
import { manifestTable } from "./manifest-table.ts";

const study = studySource(realPorts());
const tableFor = (flags) =>
  study(sourceFrom(FIXTURE), manifestOptions(flags), quietJob, ({ evidence }) => manifestTable(evidence));

test("rule 22: the table shows the fixture's templates, what was excluded, and the other API", async () => {
  const table = await tableFor({ rules: ["after-uid-literal", "opaque-token", "sibling-variance"] });
  expect(table).toMatch(/GET +\/api\/folders\/\{uid\} +4 +200 404\n/);
  expect(table).toMatch(/GET +\/api\/plugins\/\{plugin_id\}\/settings +3 +200\n/);
  expect(table).toContain("4 routes for pages and assets (ui-page-or-asset, 4 records)");
  expect(table).toContain("--origin https://news.example.net");
});

test("a filter that leaves no tool says so, in place of an empty table", async () => {
  const table = await tableFor({ include: ["/nothing/**"] });
  expect(table).not.toContain("METHOD");
  expect(table).toContain("include and exclude left no API call");
});
