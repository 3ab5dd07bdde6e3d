import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { STOP_WORDS } from "../packages/domain/src/routes/stop-words.ts";
import { charade, charadeJson, FIXTURE, ROOT } from "./support/charade.ts";

const RULES = "after-uid-literal,opaque-token,sibling-variance";
const doc = (name: string) => readFileSync(join(ROOT, "docs", name), "utf8");

test("rule 23: the fixture gives the published contract example, byte for byte", () => {
  const { status, stdout } = charade(["manifest", FIXTURE, "--rules", RULES, "--json"]);
  expect(status).toBe(0);
  expect(stdout).toBe(doc("contract-example.json"));
});

test("rule 20: the example has its parent's authority, and the retained capture gives the same example", () => {
  const parent = charadeJson(["inspect-web-network-capture", FIXTURE]);
  expect(JSON.parse(doc("contract-example.json"))).toMatchObject({
    authority: parent.authority,
    evidence_links: [parent.evidence_id],
  });
  expect(charade(["manifest", parent.evidence_id, "--rules", RULES, "--json"]).stdout).toBe(
    doc("contract-example.json"),
  );
});

test("rule 8: the reference lists the stop words", () => {
  expect(doc("manifest.md")).toContain(`\n${Array.from(STOP_WORDS, (word) => `\`${word}\``).join(" ")}\n`);
});
