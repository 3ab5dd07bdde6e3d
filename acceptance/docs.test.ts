import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@jest/globals";
import { charade, ENV, FIXTURE, MAIN, ROOT, scratchFolder } from "./support/charade.ts";

const pages = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(join(ROOT, page), "utf8");
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, "gms"))].map((match) => match[1]);

function folderWithRecordings() {
  const folder = scratchFolder();
  cpSync(FIXTURE, join(folder, "session.har"));
  cpSync(FIXTURE, join(folder, "fixtures/grafana.har"));
  writeFileSync(join(folder, "other.har"), readFileSync(FIXTURE, "utf8").replaceAll("/api/search", "/api/find"));
  return folder;
}

test.each(pages.filter((page) => blocks(page, "sh").length > 0))("the commands in %s run", (page) => {
  const cwd = folderWithRecordings();
  const script = [read("acceptance/support/doc-prelude.sh"), ...blocks(page, "sh")].join("\n");
  const env = { ...ENV, CHARADE_MAIN: MAIN, CHARADE_STORE: join(cwd, "evidence.db") };
  const { status, stderr } = spawnSync("bash", ["-c", script], { cwd, env, encoding: "utf8", timeout: 100_000 });
  expect({ status, stderr }).toEqual({ status: 0, stderr: status === 0 ? stderr : "" });
});

test("the README shows what its first command prints", () => {
  const words = blocks("README.md", "sh")[0].trim().split(" ").slice("npm start --".split(" ").length);
  expect(charade(words, { cwd: ROOT }).stdout).toBe(blocks("README.md", "text")[0]);
});

test("every link between pages leads to a file", () => {
  const targets = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map((match) => join(dirname(page), match[1])),
  );
  expect(targets.length).toBeGreaterThan(pages.length);
  expect(targets.filter((target) => !existsSync(join(ROOT, target)))).toEqual([]);
});
