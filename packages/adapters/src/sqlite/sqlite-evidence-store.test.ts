import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test } from "@jest/globals";
import Sqlite from "better-sqlite3";
import { sqliteEvidenceStore } from "./sqlite-evidence-store.ts";

const scratch = mkdtempSync(join(tmpdir(), "charade-store-"));
afterAll(() => rmSync(scratch, { recursive: true }));

let path = "";
let store = sqliteEvidenceStore(path);
beforeEach(() => {
  path = join(mkdtempSync(join(scratch, "case-")), "evidence.db");
  store = sqliteEvidenceStore(path);
});

const job = { checkpoint: () => new Promise((resolve) => setImmediate(resolve)) };
const failure = (reason) => expect.objectContaining({ code: "storage_failure", reason });
const payload = (ordinal) => ({
  ordinal,
  request_headers: { accept: "application/json" },
  response_headers: {},
  auth: [],
  request_body: null,
  response_body: `{"note":"café \0 '); DROP TABLE captures; -- ${ordinal}"}`,
  response_encoding: "text",
});

function capture(evidence_id, count = 3) {
  const lines = Array.from({ length: count }, (_, ordinal) => ({ ordinal, path: `/items/${ordinal}` }));
  return {
    evidence: { evidence_id },
    lines: () => lines,
    readPayloads: (ordinals) => ordinals.map(payload),
    close() {},
  };
}

test("a capture reads back whole and in order", async () => {
  const original = capture("ev_a", 1234);
  await store.retain(original, job);
  const opened = store.open("ev_a");
  expect([...opened.lines()]).toEqual(original.lines());
  expect([...opened.readPayloads([0, 1233])]).toEqual([payload(0), payload(1233)]);
  opened.close();
});

test("the same capture twice, even at once, is one record", async () => {
  await Promise.all([store.retain(capture("ev_a"), job), store.retain(capture("ev_a"), job)]);
  expect(store.list()).toEqual([{ evidence_id: "ev_a" }]);
});

test("a cancelled write leaves nothing, and loses nothing", async () => {
  await store.retain(capture("ev_a"), job);
  const cancelled = { checkpoint: () => Promise.reject(new Error("cancelled")) };
  await expect(store.retain(capture("ev_b"), cancelled)).rejects.toThrow("cancelled");
  expect(store.list()).toEqual([{ evidence_id: "ev_a" }]);
});

test("a removed capture leaves no trace in the file, and an open view of it stays whole", async () => {
  await store.retain(capture("ev_a"), job);
  const opened = store.open("ev_a");
  expect(store.remove("ev_a")).toBe(true);
  expect([...opened.lines()]).toHaveLength(3);
  opened.close();
  expect(store.remove("ev_a")).toBe(false);
  expect(readFileSync(path, "latin1")).not.toContain("DROP TABLE");
});

test("reading makes no store, and writing makes one for its owner alone", async () => {
  expect([store.list(), store.open("ev_a"), existsSync(path)]).toEqual([[], undefined, false]);
  await store.retain(capture("ev_a"), job);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("a locked store is named as such", async () => {
  await store.retain(capture("ev_a"), job);
  const other = new Sqlite(path).exec("BEGIN EXCLUSIVE");
  await expect(store.retain(capture("ev_b"), job)).rejects.toEqual(failure("store_locked"));
  other.close();
});

test.each([
  ["a file of other bytes", "store_corrupt", () => writeFileSync(path, "not a database ".repeat(99))],
  ["another program's database", "store_corrupt", () => new Sqlite(path).exec("CREATE TABLE notes (text)").close()],
  ["a newer store", "store_newer", () => new Sqlite(path).exec("PRAGMA user_version = 99").close()],
])("%s is refused and left as it is", async (_, reason, prepare) => {
  prepare();
  const before = readFileSync(path);
  expect(() => store.list()).toThrow(failure(reason));
  await expect(store.retain(capture("ev_a"), job)).rejects.toEqual(failure(reason));
  expect(readFileSync(path).equals(before)).toBe(true);
});
