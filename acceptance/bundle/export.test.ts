import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { served } from "../serve/served.ts";
import { charade, charadeJson, FIXTURE, ROOT, scratchFolder } from "../support/charade.ts";
import { harFile, jsonEntry } from "../support/har-file.ts";
import { awkwardHar, exported, filesIn } from "./exported.ts";

const [agentenv, harbor] = [exported(), exported(FIXTURE, "--target", "harbor")];
const SERVER_FILES = ["Dockerfile", "charade.json", "data.jsonl", "runtime.mjs"];

const digestsIn = (folder) =>
  Object.entries(filesIn(folder)).map(([path, text]) => [path, createHash("sha256").update(text).digest("hex")]);

test("an agentenv bundle has the framework's layout", () => {
  const files = filesIn(agentenv);
  const server = [...SERVER_FILES, "env.toml"].map((name) => `envs/app/${name}`);
  expect(Object.keys(files)).toEqual(["README.md", "artifacts/check/verify.py", ...server, "tasks/smoke.json"].sort());
  expect(files["envs/app/env.toml"]).toBe('environment_name = "app"\n');
  expect(JSON.parse(files["tasks/smoke.json"])).toMatchObject([
    { type: "deploy_env", env_id: "app" },
    { type: "env_outcome_verifier", env_id: "app", file_artifact_id: "check" },
  ]);
  expect(files["README.md"]).toContain(charadeJson(["manifest", FIXTURE, "--rules", "all"]).evidence_id);
});

test("a Harbor task has the same server as its sidecar", () => {
  const [ours, theirs] = [filesIn(join(harbor, "environment/mcp-server")), filesIn(join(agentenv, "envs/app"))];
  expect(Object.keys(ours)).toEqual(SERVER_FILES);
  for (const name of SERVER_FILES) expect(ours[name] === theirs[name]).toBe(true);
});

test("a copy of the recording, and its Evidence id, give the same bytes", () => {
  const copy = join(scratchFolder(), "renamed.har");
  cpSync(FIXTURE, copy);
  expect(digestsIn(exported(copy, "--target", "harbor"))).toEqual(digestsIn(harbor));
  const { evidence_id } = charadeJson(["inspect-web-network-capture", FIXTURE]);
  expect(digestsIn(exported(evidence_id))).toEqual(digestsIn(agentenv));
});

test("no file holds a credential, a local path or a module that must be installed", () => {
  const text = Object.values({ ...filesIn(agentenv), ...filesIn(harbor) }).join("\n");
  const credentials = ["5f1c0de5e55104a7b3e9d2c86f40a1b7", "madeUpTokenQ7vN2xLp9RkT4wZb8YhC3mJd6"];
  expect(credentials.filter((each) => readFileSync(FIXTURE, "utf8").includes(each))).toEqual(credentials);
  const banned = [...credentials, ROOT, join(tmpdir(), "charade-"), ".pnpm", "better-sqlite3"];
  expect(banned.filter((each) => text.includes(each))).toEqual([]);
});

test("recorded text is in the README only as lines of a text block", () => {
  const readme = filesIn(exported(awkwardHar()))["README.md"];
  expect(readme).toContain("$(id)");
  expect(readme.replace(/^```text\n(?: {4}.*\n)+```$/gm, "")).not.toContain("$(id)");
});

test("serve and verify take either kind, after a move", async () => {
  for (const bundle of [agentenv, harbor]) {
    const moved = join(scratchFolder(), "moved here");
    renameSync(bundle, moved);
    expect(charadeJson(["verify", moved, "--min", "1"])).toMatchObject({ name: "app", passed: true });
    expect((await (await served([moved])).send("GET /api/user")).json).toMatchObject({ login: "admin" });
    renameSync(moved, bundle);
  }
});

test("a bundle keeps its filters and --replay-only", () => {
  const supports = (bundle) => new Map(charadeJson(["verify", bundle]).tools.map((each) => [each.tool, each.support]));
  const narrow = supports(exported(FIXTURE, "--include", "/api/folders/**", "--replay-only"));
  expect([...narrow].filter(([tool, support]) => !tool.includes("folders") || support !== "replayed")).toEqual([]);
  expect(narrow.has("get_api_folders_by_uid")).toBe(true);
  expect(supports(agentenv).get("get_api_folders_by_uid")).toBe("modelled");
});

test("export never overwrites a folder, a file or a link", () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "file"), "mine");
  symlinkSync("nowhere", join(folder, "link"));
  for (const target of [folder, join(folder, "file"), join(folder, "link")]) {
    expect(charadeJson(["export", FIXTURE, target]).error.reason).toBe("destination_exists");
  }
  expect([readdirSync(folder), readFileSync(join(folder, "file"), "utf8")]).toEqual([["file", "link"], "mine"]);
});

test.each([
  [[FIXTURE, "--name", "../up"], "request_shape"],
  [[FIXTURE, "--name", 'a"\nRUN id'], "request_shape"],
  [[FIXTURE, "--name", "gateway"], "request_shape"],
  [[FIXTURE, "--include", "/nothing"], "no_tools"],
])("a refused export writes nothing (%#)", ([source, ...flags], reason) => {
  const parent = join(scratchFolder(), "new");
  expect(charadeJson(["export", source, join(parent, "bundle"), ...flags]).error.reason).toBe(reason);
  expect(existsSync(parent)).toBe(false);
});

test("a host with a reserved name still gives a valid one", () => {
  const entry = { ...jsonEntry("GET", "/", {}), request: { method: "GET", url: "http://gateway/items" } };
  expect(charadeJson(["export", harFile([entry]), join(scratchFolder(), "a/b")]).name).toBe("gateway-app");
});

function changed(name, change) {
  const folder = join(scratchFolder(), "bundle");
  cpSync(agentenv, folder, { recursive: true });
  const path = join(folder, "envs/app", name);
  if (change) writeFileSync(path, change(readFileSync(path, "utf8")));
  else rmSync(path);
  return folder;
}

test.each([
  ["newer", "charade.json", (text) => text.replace(/(?<="format_version": )\d+/, "999"), "unsupported", "bundle_newer"],
  ["unlabelled", "charade.json", () => "{", "invalid_capture", "bundle_damaged"],
  ["cut short", "data.jsonl", (text) => text.slice(0, -50), "invalid_capture", "bundle_damaged"],
  ["edited", "data.jsonl", (text) => text.replace("admin", "nimda"), "invalid_capture", "bundle_damaged"],
  ["missing", "data.jsonl", undefined, "not_found", "bundle_incomplete"],
])("data that is %s gets a typed error", (_what, name, change, code, reason) => {
  expect(charadeJson(["verify", changed(name, change)]).error).toMatchObject({ code, reason });
});

test("Windows line endings are no damage, and a plain folder is no bundle", () => {
  expect(charade(["verify", changed("data.jsonl", (text) => text.replaceAll("\n", "\r\n"))]).status).toBe(0);
  expect(charadeJson(["serve", scratchFolder()]).error.reason).toBe("not_a_bundle");
});
