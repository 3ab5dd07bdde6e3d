import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "@jest/globals";
import { writeFolder } from "./write-folder.ts";

let parent: string;
let target: string;
beforeEach(() => {
  parent = mkdtempSync(join(tmpdir(), "charade-"));
  target = join(parent, "bundle");
});
afterEach(() => rmSync(parent, { recursive: true }));

const FIRST = { path: "a/first.txt", content: "1" };

test("nothing is at the target until the last file is written", () => {
  function* content() {
    yield String(readdirSync(parent).includes("bundle"));
  }
  writeFolder(target, [FIRST, { path: "seen.txt", content: content() }]);
  expect(readFileSync(join(target, "seen.txt"), "utf8")).toBe("false");
  expect(readdirSync(parent)).toEqual(["bundle"]);
});

test("a failure half way leaves nothing behind", () => {
  const beneathAFile = { path: "a/first.txt/second.txt", content: "2" };
  expect(() => writeFolder(target, [FIRST, beneathAFile])).toThrow(
    expect.objectContaining({ code: "storage_failure" }),
  );
  expect(readdirSync(parent)).toEqual([]);
});

test("a folder that appears meanwhile is not overwritten", () => {
  function* content() {
    mkdirSync(target);
    writeFileSync(join(target, "theirs.txt"), "");
    yield "ours";
  }
  expect(() => writeFolder(target, [{ path: "ours.txt", content: content() }])).toThrow(/never overwrites/);
  expect(readdirSync(parent, { recursive: true })).toEqual(["bundle", "bundle/theirs.txt"]);
});

test("an empty private folder is filled, and stays private", () => {
  mkdirSync(target, { mode: 0o700 });
  writeFolder(target, [FIRST]);
  expect([readdirSync(target), statSync(target).mode & 0o777]).toEqual([["a"], 0o700]);
});
