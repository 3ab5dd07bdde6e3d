import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { charade, charadeJson, ENV, FIXTURE, MAIN, scratchFolder } from "./support/charade.ts";
import { harFile, jsonEntry, manyRoutes } from "./support/har-file.ts";

const THREE_RULES = ["after-uid-literal", "opaque-token", "sibling-variance"];

describe("manifest", () => {
  test("rule 22: the three rules give the fixture's templates", () => {
    const { tools } = charadeJson(["manifest", FIXTURE, "--rules", THREE_RULES.join()]).result;
    expect(tools.map((tool) => tool.path_template)).toEqual(
      expect.arrayContaining([
        "/api/dashboards/uid/{uid}",
        "/api/folders/{uid}",
        "/api/plugins/{plugin_id}/settings",
        "/api/datasources/uid/{uid}/health",
      ]),
    );
  });

  test("the table says what was excluded, and what all the rules would leave", () => {
    const { stdout } = charade(["manifest", FIXTURE], { env: { NO_COLOR: "1" } });
    const { tools } = charadeJson(["manifest", FIXTURE, "--rules", "all"]).result;
    expect(stdout).toMatch(/other-origin/);
    expect(stdout).toMatch(/ui-page-or-asset/);
    expect(stdout).toContain(`--rules all would leave ${tools.length} tools`);
    expect(stdout).not.toContain("\x1b");
  });

  test("JSON keeps a value that would steer or reorder a terminal, as escapes", () => {
    const path = harFile([jsonEntry("GET", "/files/%1B%C2%9B%E2%80%AE", {})]);
    const { stdout } = charade(["manifest", path, "--route", "/files/{name}", "--json"]);
    expect(stdout).toContain(String.raw`"\u001b\u009b\u202e"`);
  });

  test("the table names each operation, and tells a query from a mutation", () => {
    const entries = ["query Notes { notes }", "mutation AddNote { add }"].map((query) => {
      const { request, response } = jsonEntry("POST", "/graphql", {});
      const postData = { mimeType: "application/json", text: JSON.stringify({ query }) };
      return { request: { ...request, postData }, response };
    });
    const { stdout } = charade(["manifest", harFile(entries), "--rules", "all"]);
    expect(stdout).toContain("/graphql (query Notes)");
    expect(stdout).toContain("/graphql (mutation AddNote)");
  });

  test("it leaves nothing behind", () => {
    const cwd = scratchFolder();
    expect(charade(["manifest", FIXTURE], { cwd, env: { CHARADE_STORE: join(cwd, "e.db"), TMPDIR: cwd } }).status).toBe(
      0,
    );
    expect(readdirSync(cwd)).toEqual([]);
  });

  test("a closed pipe ends it quietly", () => {
    const script = '"$0" "$1" manifest "$2" --json | head -c 1';
    const args = ["-o", "pipefail", "-c", script, process.execPath, MAIN, harFile(manyRoutes(2000))];
    expect(spawnSync("bash", args, { env: ENV, encoding: "utf8" })).toMatchObject({
      status: 0,
      stdout: "{",
      stderr: "",
    });
  });
});

test("a capture is retained once, viewed, exported, viewed inline and removed", () => {
  const store = ["--store", join(scratchFolder(), "new folder", "evidence.db")];
  const evidence = charadeJson(["inspect-web-network-capture", FIXTURE, ...store]);
  const { evidence_id } = evidence;
  expect(evidence.result).toMatchObject({ format: "har", total_records: 28 });
  expect(charadeJson(["inspect-web-network-capture", FIXTURE, ...store])).toEqual(evidence);
  expect(charadeJson(["evidence", "list", ...store])).toEqual({ evidence: [evidence] });

  const manifest = charadeJson(["manifest", FIXTURE]);
  expect(charadeJson(["manifest", evidence_id, ...store])).toEqual(manifest);

  const source = { kind: "inline", evidence: charadeJson(["evidence", "export", evidence_id, ...store]) };
  const request = JSON.stringify({ source, view: { kind: "environment-manifest" } });
  expect(charadeJson(["inspect-analysis-view", "-"], { input: request })).toEqual(manifest);

  const savedByPowerShell = join(scratchFolder(), "request.json");
  writeFileSync(savedByPowerShell, `\ufeff${request}`, "utf16le");
  expect(charadeJson(["inspect-analysis-view", savedByPowerShell])).toEqual(manifest);

  expect(charadeJson(["evidence", "remove", evidence_id, ...store])).toEqual({ removed: evidence_id });
  expect(charadeJson(["manifest", evidence_id, ...store]).error.code).toBe("not_found");
});

test("a cut-off file names its byte position and leaves the store unchanged", () => {
  const cut = join(scratchFolder(), "cut.har");
  writeFileSync(cut, readFileSync(FIXTURE).subarray(0, 9000));
  charade(["inspect-web-network-capture", FIXTURE]);
  const before = readFileSync(ENV.CHARADE_STORE);
  const { error } = charadeJson(["inspect-web-network-capture", cut]);
  expect(error).toMatchObject({ code: "invalid_capture", message: expect.stringMatching(/9,?000/) });
  expect(readFileSync(ENV.CHARADE_STORE).equals(before)).toBe(true);
});

test.each([
  [["manifest", "missing.har"], 1, "not_found", /missing\.har/],
  [["evidence", "export", "ev_0"], 1, "not_found", /ev_0/],
  [["evidence", "list", "--store", FIXTURE], 1, "storage_failure", /not a Charade store/],
  [["inspect-analysis-view", "-"], 1, "invalid_request", /not JSON/],
  [["inspect-analysis-view", "missing.json"], 1, "not_found", /missing\.json/],
  [["manifest", FIXTURE, "--rules", "opaque"], 2, "invalid_request", /after-uid-literal, opaque-token/],
  [["manifest", FIXTURE, "--format", "xml"], 2, "invalid_request", /table, json, openapi, html/],
  [["manifset"], 2, "invalid_request", /commands are: manifest, serve/],
  [["evidence", "show"], 2, "invalid_request", /list, export, remove/],
  [["manifest"], 2, "invalid_request", /source/],
])("%j fails with exit %i and a typed error", (args, status, code, message) => {
  expect(charadeJson(args).error).toMatchObject({ code, message: expect.stringMatching(message) });
  const plain = charade(args);
  expect(plain).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
  expect(plain.stderr.trim().split("\n")).toHaveLength(1);
});

test.each([
  "manifest",
  "serve",
  "export",
  "verify",
  "diff",
  "evidence",
  "mcp",
  "inspect-web-network-capture",
  "inspect-analysis-view",
])("the help for %s has an example", (command) => {
  expect(charade([command, "--help"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Examples:\n  charade ${command}`),
  });
});
