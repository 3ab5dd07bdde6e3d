import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { expect, test } from "@jest/globals";
import Sqlite from "better-sqlite3";
import { charadeJson, FIXTURE, MAIN, scratchFolder } from "./support/charade.ts";
import { harFile, manyRoutes } from "./support/har-file.ts";

const MIB = 2 ** 20;
const large = harFile(manyRoutes(30_000, { text: "lamp ".repeat(400) }));
const ingest = (file, store) => [MAIN, "inspect-web-network-capture", file, "--store", store, "--json"];
const listed = (store) => charadeJson(["evidence", "list", "--store", store]).evidence;

function storeWithFixture() {
  const store = join(scratchFolder(), "evidence.db");
  return { store, evidence: charadeJson(["inspect-web-network-capture", FIXTURE, "--store", store]) };
}

function expectOnlyFixture({ store, evidence }) {
  expect(listed(store)).toEqual([evidence]);
  expect(charadeJson(["manifest", evidence.evidence_id, "--store", store])).toEqual(charadeJson(["manifest", FIXTURE]));
  const database = new Sqlite(store);
  expect(database.pragma("integrity_check", { simple: true })).toBe("ok");
  expect(database.prepare("SELECT count(*) FROM payloads").pluck().get()).toBe(28);
  database.close();
}

test("kill -9 in mid-ingest leaves the store whole, with no half capture", async () => {
  const before = storeWithFixture();
  const child = spawn(process.execPath, ingest(large, before.store));
  const exit = once(child, "exit");
  const written = () => statSync(`${before.store}-wal`, { throwIfNoEntry: false })?.size ?? 0;
  while (written() < MIB && child.exitCode === null) await setTimeout(1);
  child.kill("SIGKILL");
  expect(await exit).toEqual([null, "SIGKILL"]);
  expectOnlyFixture(before);
});

test("a disk that fills in mid-ingest gives a typed error and leaves the store whole", () => {
  const before = storeWithFixture();
  const withSmallDisk = ["-c", 'ulimit -f 4096 && exec "$@"', "bash", process.execPath];
  const { stdout } = spawnSync("bash", [...withSmallDisk, ...ingest(large, before.store)], { encoding: "utf8" });
  expect(JSON.parse(stdout).error).toMatchObject({ code: "storage_failure", reason: "store_full" });
  expectOnlyFixture(before);
});

test("several processes can ingest at once, even into a store that does not exist yet", async () => {
  const store = join(scratchFolder(), "evidence.db");
  const files = [large, large, FIXTURE, harFile(manyRoutes(5)), harFile(manyRoutes(6))];
  const runs = await Promise.all(files.map((file) => promisify(execFile)(process.execPath, ingest(file, store))));
  expect(listed(store)).toHaveLength(4);
  expect(listed(store)).toEqual(expect.arrayContaining(runs.map(({ stdout }) => JSON.parse(stdout))));
});
