import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { charade, charadeJson, FIXTURE } from "./support/charade.ts";
import { harFile, jsonEntry } from "./support/har-file.ts";

const before = harFile([jsonEntry("GET", "/notes/1", { id: 1, draft: true }), jsonEntry("GET", "/tags", [])]);
const after = harFile([jsonEntry("GET", "/notes/2?full=1", { id: "2" }), jsonEntry("GET", "/labels", [])]);

test("it says what differs, and calls nothing removed", () => {
  expect(charade(["diff", before, after])).toMatchObject({
    status: 0,
    stdout: `https://app.example: differences in 3 tools, 0 tools alike

Changed
  GET /notes/{id}  (get_notes_by_id)
    newly seen  query full
    not seen    response 200 $.draft
    changed     response 200 $.id: number -> string

Seen only in the second recording
  GET /labels  (get_labels)

Not seen in the second recording (they may still exist)
  GET /tags  (get_tags)
`,
  });
});

test("--fail-on-change fails on a difference, and still prints it", () => {
  const { status, stdout } = charade(["diff", before, after, "--fail-on-change", "--json"]);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ kind: "api-diff", changed: true });
  expect(charade(["diff", before, after, "--fail-on-change", "--include", "/other/**"]).status).toBe(0);
});

test("a pattern that matches nothing is named, so that a typo does not pass for no differences", () => {
  expect(charade(["diff", before, after, "--include", "/ntoes/**"]).stdout).toMatch(
    /Notes\n.*"\/ntoes\/\*\*" matches no/,
  );
  expect(charadeJson(["diff", before, after]).limitations).toEqual([]);
});

test("the retained fixture does not differ from its file in reverse", () => {
  const { evidence_id } = charadeJson(["inspect-web-network-capture", FIXTURE]);
  const reversed = harFile(JSON.parse(readFileSync(FIXTURE, "utf8")).log.entries.toReversed());
  const { status, stdout } = charade(["diff", evidence_id, reversed, "--fail-on-change"]);
  const { tools } = charadeJson(["manifest", FIXTURE, "--rules", "all"]).result;
  expect(stdout).toContain(`no differences, ${tools.length} tools alike`);
  expect(status).toBe(0);
});

test("a missing file is an error, not a difference", () => {
  expect(charadeJson(["diff", before, "missing.har"]).error.code).toBe("not_found");
});
