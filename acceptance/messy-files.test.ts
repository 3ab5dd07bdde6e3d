import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { expect, test } from "@jest/globals";
import { charade, charadeJson, ENV, FIXTURE, MAIN, scratchFolder } from "./support/charade.ts";
import { harFile, jsonEntry } from "./support/har-file.ts";

const fixture = readFileSync(FIXTURE, "utf8");
const har = JSON.parse(fixture);
const toolsOf = (path) => charadeJson(["manifest", path, "--rules", "all"]).result.tools;
const expectedTools = toolsOf(FIXTURE);

function saved(bytes) {
  const path = join(scratchFolder(), "my sessión (1).har");
  writeFileSync(path, bytes);
  return path;
}

const reversedKeys = (_key, value) =>
  value?.constructor?.name === "Object" ? Object.fromEntries(Object.entries(value).reverse()) : value;
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

test.each([
  ["on one line", JSON.stringify(har)],
  ["with tabs, CRLF and a BOM", `\ufeff${JSON.stringify(har, null, "\t").replaceAll("\n", "\r\n")}`],
  ["with its keys reversed", JSON.stringify(har, reversedKeys)],
  ["with more escapes", fixture.replace(/[/&<>\u0080-\uffff]/g, escaped)],
  ["as UTF-16", Buffer.from(`\ufeff${fixture}`, "utf16le")],
  ["gzipped", gzipSync(fixture)],
])("the fixture saved %s gives the same tools", (_how, bytes) => {
  expect(expectedTools.length).toBeGreaterThan(5);
  expect(toolsOf(saved(bytes))).toEqual(expectedTools);
});

test("retained bodies are what the app sent, and no unpacked copy is written", () => {
  const body = '{"id":9007199254740993,"__proto__":{"name":"café"}}';
  const packed = jsonEntry("GET", "/api/items", null);
  Object.assign(packed.response.content, {
    text: brotliCompressSync(`)]}'\n${body}`).toString("base64"),
    encoding: "base64",
  });
  const path = saved(gzipSync(readFileSync(harFile([null, packed]))));
  const env = { TMPDIR: dirname(path) };
  const { evidence_id, limitations } = charadeJson(["inspect-web-network-capture", path], { env });
  expect(limitations).toContainEqual(expect.stringContaining("(ordinal 0) was skipped"));
  expect(charade(["evidence", "export", evidence_id]).stdout).toContain(JSON.stringify(body));
  expect(readdirSync(dirname(path))).toHaveLength(1);
});

test.each([
  ["an empty file", "", "invalid_capture", /is empty/],
  ["a cut-off file", Buffer.from(fixture).subarray(0, 5000), "invalid_capture", /cut off: it ends at byte 5000/],
  ["a web page", "\n<!doctype html>", "invalid_capture", /not a HAR.*at byte 1/],
  ["a mitmproxy file", "35:4:type;4:http;", "unsupported", /hardump/],
  ["a gzip bomb", Buffer.concat(Array(300).fill(gzipSync(" ".repeat(2 ** 20)))), "resource_constraint", /400 times/],
])("%s is refused with its cause and no stack trace", (_what, bytes, code, message) => {
  const { status, stdout, stderr } = charade(["manifest", saved(bytes), "--json"]);
  expect(status).toBe(1);
  expect(JSON.parse(stdout).error).toMatchObject({ code, message: expect.stringMatching(message) });
  expect(stdout + stderr).not.toMatch(/^\s+at /m);
});

test("a pipe gets the advice to save it to a file", () => {
  const command = ["-c", 'cat "$0" | "$1" "$2" manifest /dev/stdin', FIXTURE, process.execPath, MAIN];
  const { status, stderr } = spawnSync("sh", command, { env: ENV, encoding: "utf8" });
  expect(status).toBe(1);
  expect(stderr).toContain("Save the recording to a file");
});
