import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "@jest/globals";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const MAIN = join(ROOT, "dist/main.js");
export const FIXTURE = join(ROOT, "fixtures/grafana.har");

const scratch = mkdtempSync(join(tmpdir(), "charade-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** A new empty folder, removed when the test file ends. */
export const scratchFolder = () => mkdtempSync(join(scratch, "case-"));

/** Keeps every test away from the user's own store. */
export const ENV = { ...process.env, CHARADE_STORE: join(scratch, "evidence.db") };

/** Runs the built CLI to its end. */
export function charade(args: string[], { input = "", env = {}, cwd = scratch } = {}) {
  const options = {
    input,
    cwd,
    env: { ...ENV, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: 100_000,
  } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, ...args], options);
  return { status, stdout, stderr };
}

export const charadeJson = (args: string[], options = {}) => JSON.parse(charade([...args, "--json"], options).stdout);
