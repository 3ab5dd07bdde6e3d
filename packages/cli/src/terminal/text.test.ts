import { expect, test } from "@jest/globals";
import { progressBar } from "./progress.ts";
import { printable, table } from "./text.ts";

test("recorded text cannot steer the terminal", () => {
  expect(printable("a\x1b[2J\r\n\u009b\u202eé")).toBe("a\\u001b[2J\\u000d\\u000a\\u009b\\u202eé");
});

test("columns line up, and one long cell does not widen every row", () => {
  const lines = table([
    ["PATH", "CALLS"],
    ["/a", "1"],
    ["x".repeat(500), "2"],
  ]).split("\n");
  expect(lines[1]).toBe(`${"/a".padEnd(64)}  1`);
});

test("the progress bar shows the stage and its share", () => {
  expect(progressBar({ stage: "Reading", done: 1, total: 2 })).toBe(`Reading [${"#".repeat(15)}${"-".repeat(15)}] 50%`);
});
