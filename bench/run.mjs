import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { JOBS, runJobs } from "./jobs.mjs";
import { inBench } from "./measure.mjs";

const ALL_JOBS = [...JOBS, "serve"];
const USAGE = `Usage: npm run bench -- [--jobs a,b] [--inputs kind:count,...] [--runs N] [--seed N]

  --jobs    Of ${ALL_JOBS.join(", ")}. All by default.
  --inputs  Replaces each job's own inputs, as in browser:2000,api:20000.
            The kinds are browser, api, routes, names and credentials.
  --runs    Runs of each program; the median counts. 5 by default.
  --seed    Repeats an earlier run's files. Fresh by default.

Exits 1 when a target is missed.`;

const text = { type: "string" };
const { values } = parseArgs({
  options: { jobs: text, inputs: text, runs: text, seed: text, help: { type: "boolean" } },
});
const jobs = values.jobs?.split(",") ?? ALL_JOBS;
const options = {
  inputs: values.inputs?.split(","),
  runs: Number(values.runs ?? 5),
  seed: Number(values.seed ?? randomInt(2 ** 31)),
};
if (values.help || jobs.some((job) => !ALL_JOBS.includes(job)) || !(options.runs >= 1 && options.seed >= 0)) {
  console.error(USAGE);
  process.exit(values.help ? 0 : 2);
}

if (!existsSync(inBench("node_modules"))) {
  const install = spawnSync("npm ci --ignore-scripts --loglevel=error", {
    cwd: inBench("."),
    shell: true,
    stdio: [0, 2, 2],
  });
  if (install.status !== 0) process.exit(1);
}

const timings = [];
const targets = [];
const report = {
  timing(name, input, { failure, seconds, cpu, mib }) {
    console.error(`${name}, ${input}: ${failure?.slice(0, 400) ?? `${seconds.toFixed(2)} s`}`);
    timings.push([
      input,
      name,
      ...(failure ? ["failed", "", ""] : [seconds.toFixed(3), cpu.toFixed(3), mib.toFixed(0)]),
    ]);
  },
  target(name, input, results, judge) {
    const failed = results.some((result) => result?.failure);
    const [target, measured, met] = failed ? ["every program finishes", "one failed", false] : judge(...results);
    targets.push([name, input, target, measured, met ? "yes" : "NO"]);
  },
};

function printTable(heads, rows) {
  if (rows.length === 0) return;
  console.log(`\n${[heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`);
}

await runJobs(jobs, options, report);
const machine = `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`;
console.log(`${machine}. Whole-process medians of ${options.runs} runs, seed ${options.seed}.`);
printTable(["Input", "Program", "Seconds", "CPU seconds", "Peak MiB"], timings);
printTable(["Job", "Input", "Target", "Measured", "Met"], targets);

const served =
  !jobs.includes("serve") || spawnSync(process.execPath, [inBench("serve.mjs")], { stdio: "inherit" }).status === 0;
process.exitCode = served && targets.every((row) => row.at(-1) === "yes") ? 0 : 1;
