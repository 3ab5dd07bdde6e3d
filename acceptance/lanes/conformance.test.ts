import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { served } from "../serve/served.ts";
import { FIXTURE, ROOT, scratchFolder } from "../support/charade.ts";

const LANES = join(ROOT, "acceptance/lanes");
const HOOKS = new URL("conformance-hooks.mjs", import.meta.url).href;
const BOTH_REVISIONS = ["tools-list", "dns-rebinding-protection"];
// Under 2025-11-25, server-sse-multiple-streams checks nothing unless the server issues session ids.
const SCENARIOS = {
  "2025-11-25": [...BOTH_REVISIONS, "server-initialize", "ping"],
  "2026-07-28": [
    ...BOTH_REVISIONS,
    "server-sse-multiple-streams",
    "http-header-validation",
    "server-stateless",
    "caching",
  ],
};

const { url } = await served([FIXTURE]);

test.each(Object.entries(SCENARIOS).flatMap(([revision, names]) => names.map((name) => [name, revision])))(
  "the MCP conformance scenario %s passes under %s",
  (scenario, revision) => {
    const suite = join(LANES, "node_modules/@modelcontextprotocol/conformance/dist/index.js");
    const target = ["--url", `${url}/mcp`, "--scenario", scenario, "--spec-version", revision];
    const excused = ["--expected-failures", join(LANES, "conformance-excused.yml")];
    const run = spawnSync(process.execPath, ["--import", HOOKS, suite, "server", ...target, ...excused], {
      cwd: scratchFolder(),
      encoding: "utf8",
    });
    expect([run.status, run.stdout + run.stderr]).toEqual([0, expect.stringMatching(/Passed: [1-9]/)]);
  },
);
