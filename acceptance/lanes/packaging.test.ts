import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@jest/globals";
import { charade, ENV, FIXTURE, ROOT, scratchFolder } from "../support/charade.ts";

// The SQLite addon may have to be compiled.
const INSTALL_MS = 20 * 60_000;

const env = Object.fromEntries(
  Object.entries(ENV).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)),
);
const npm = (cwd, ...args) => execFileSync("npm", args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();

function install(...args) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "package.json"), "{}");
  npm(folder, "install", ...args);
  return (...words) =>
    spawnSync(join(folder, "node_modules/.bin/charade"), words, { cwd: folder, env, encoding: "utf8" });
}

test(
  "the tarball runs the main job even with install scripts blocked, and says what the store then needs",
  () => {
    const folder = scratchFolder();
    const tarball = npm(ROOT, "pack", "--ignore-scripts", "--pack-destination", folder).split("\n").at(-1);
    const installed = install(join(folder, tarball), "--ignore-scripts");
    expect(installed("manifest", FIXTURE).stdout).toBe(charade(["manifest", FIXTURE]).stdout);
    expect(installed("inspect-web-network-capture", FIXTURE).stderr).toContain("--allow-scripts=better-sqlite3");
  },
  INSTALL_MS,
);

test(
  "an install from git builds itself, and runs the main job and the store",
  () => {
    const installed = install(`git+${pathToFileURL(ROOT)}`);
    expect(installed("manifest", FIXTURE).stdout).toContain("get_api_folders");
    expect(JSON.parse(installed("inspect-web-network-capture", FIXTURE).stdout).result.total_records).toBe(28);
  },
  INSTALL_MS,
);
