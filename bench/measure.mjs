import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const inBench = (path) => fileURLToPath(new URL(path, import.meta.url));

export const scratch = mkdtempSync(join(tmpdir(), "charade-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

const TIMEOUT_MS = 300_000;

/** Times one Node process from start to exit. `talk` drives it over stdio; without it, output goes to a file. */
export async function runOnce({ args, talk }) {
  const folder = mkdtempSync(join(scratch, "run-"));
  const [usageFile, outputFile] = [join(folder, "usage.json"), join(folder, "output")];
  const output = openSync(outputFile, "w");
  const started = performance.now();
  const child = spawn(process.execPath, ["--require", inBench("programs/report-usage.cjs"), ...args], {
    env: { ...process.env, BENCH_USAGE: usageFile, CHARADE_STORE: join(folder, "evidence.db") },
    stdio: talk ? ["pipe", "pipe", output] : ["ignore", output, output],
    timeout: TIMEOUT_MS,
  });
  const [[code, signal], problem] = await Promise.all([once(child, "exit"), talk?.(child)]);
  const seconds = (performance.now() - started) / 1000;
  closeSync(output);
  try {
    if (code !== 0 || problem) return { failure: problem ?? `${signal ?? code}: ${readFileSync(outputFile, "utf8")}` };
    const usage = JSON.parse(readFileSync(usageFile, "utf8"));
    return { seconds, cpu: (usage.userCPUTime + usage.systemCPUTime) / 1e6, mib: usage.maxRSS / 1024 };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** One MCP session with one tool call. It is written out by hand, so that no client's start-up is timed. */
export const callTool = (name, input) => async (child) => {
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "bench", version: "1" };
  send({ id: 1, method: "initialize", params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo } });
  for await (const line of createInterface({ input: child.stdout })) {
    const { id, result } = JSON.parse(line);
    if (id === 1) {
      send({ method: "notifications/initialized" });
      send({ id: 2, method: "tools/call", params: { name, arguments: input } });
    } else if (id === 2) {
      child.stdin.end();
      return result && !result.isError ? undefined : line;
    }
  }
  return "the server did not answer";
};

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs the programs in turns, so that a busy moment falls on all of them. Gives median times and the highest peak. */
export async function measure(programs, runs) {
  const samples = Object.fromEntries(Object.keys(programs).map((name) => [name, []]));
  for (let run = 0; run < runs; run++) {
    for (const [name, program] of Object.entries(programs)) {
      if (!samples[name].at(-1)?.failure) samples[name].push(await runOnce(program));
    }
  }
  const summary = (results) => {
    const all = (key) => results.map((result) => result[key]);
    const failed = results.find((result) => result.failure);
    return failed ?? { seconds: median(all("seconds")), cpu: median(all("cpu")), mib: Math.max(...all("mib")) };
  };
  return Object.fromEntries(Object.entries(samples).map(([name, results]) => [name, summary(results)]));
}
