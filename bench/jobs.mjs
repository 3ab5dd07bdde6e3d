import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inputFile } from "./inputs.mjs";
import { callTool, inBench, measure, scratch } from "./measure.mjs";

const MAIN = inBench("../dist/main.js");
const STANDARD_INPUTS = ["browser:30", "browser:2000", "api:20000"];
/** Both peers read the file into one string, which Node caps at this size. */
const PEER_LIMIT_BYTES = 2 ** 29;
const GROWTH = 10;
/** "About ten times", with room for sorting and for noise. */
const GROWTH_ALLOWED = 15;

const charade = (...args) => ({ args: [MAIN, ...args] });

const PROGRAMS = {
  "manifest --json": (file) => charade("manifest", file, "--json"),
  "manifest --rules all": (file) => charade("manifest", file, "--rules", "all", "--json"),
  "manifest --format openapi": (file) => charade("manifest", file, "--format", "openapi"),
  "inspect, CLI": (file) => charade("inspect-web-network-capture", file, "--json"),
  "inspect, MCP": (file) => ({
    ...charade("mcp"),
    talk: callTool("inspect_web_network_capture", { capture_path: file }),
  }),
  "@mswjs/source": (file) => ({ args: [inBench("programs/msw-source.mjs"), file] }),
  "har-to-openapi": (file) => ({ args: [inBench("programs/har-to-openapi.mjs"), file] }),
  "read and hash": (file) => ({ args: [inBench("programs/read-and-hash.mjs"), file] }),
};

const programsFor = (names, file) => Object.fromEntries(names.map((name) => [name, PROGRAMS[name](file)]));

// A target gives its wording, the measured figure, and whether it is met.
const faster = (peer, times) => ({
  peer,
  judge: (ours, theirs) => {
    const ratio = theirs.seconds / ours.seconds;
    return [`${times}x faster than ${peer}`, `${ratio.toFixed(1)}x`, ratio >= times];
  },
});
const within = (peer, times) => ({
  peer,
  judge: (ours, theirs) => {
    const ratio = ours.seconds / theirs.seconds;
    return [`within ${times}x of ${peer}`, `${ratio.toFixed(1)}x`, ratio <= times];
  },
});
const peak = (mib) => ({ judge: (ours) => [`at most ${mib} MiB`, `${ours.mib.toFixed(0)} MiB`, ours.mib <= mib] });

/** For each job: its programs, their targets where the peers can read the file, and their targets where they cannot. */
const RACES = {
  manifest: [
    ["manifest --json"],
    [faster("@mswjs/source", 2), faster("har-to-openapi", 5)],
    [within("read and hash", 4), peak(160)],
  ],
  inspect: [["inspect, CLI", "inspect, MCP"], [faster("har-to-openapi", 3)], [peak(200)]],
  rules: [["manifest --rules all"], [faster("har-to-openapi", 3)], []],
  openapi: [["manifest --format openapi"], [faster("har-to-openapi", 3)], []],
};

async function race(jobs, { inputs = [...STANDARD_INPUTS, "browser:20000"], seed, runs }, report) {
  for (const input of inputs) {
    const file = inputFile(input, seed);
    const { size } = statSync(file);
    const contests = jobs.flatMap((job) => {
      const [names, usual, huge] = RACES[job];
      return names.flatMap((name) => (size < PEER_LIMIT_BYTES ? usual : huge).map((target) => ({ name, ...target })));
    });
    const names = [...contests.map(({ name }) => name), ...contests.flatMap(({ peer }) => peer ?? [])];
    const results = await measure(programsFor(names, file), runs);
    const label = `${input} (${(size / 1e6).toFixed(0)} MB)`;
    for (const [name, result] of Object.entries(results)) report.timing(name, label, result);
    for (const { name, peer, judge } of contests) report.target(name, input, [results[name], results[peer]], judge);
  }
}

async function views({ inputs = ["api:100000"], seed, runs }, report) {
  for (const input of inputs) {
    const store = ["--store", join(scratch, "views.db"), "--json"];
    const inspect = [MAIN, "inspect-web-network-capture", inputFile(input, seed), ...store];
    const { evidence_id } = JSON.parse(execFileSync(process.execPath, inspect, { encoding: "utf8" }));
    for (const kind of ["api-surface", "environment-manifest"]) {
      const request = join(scratch, "view.json");
      writeFileSync(request, JSON.stringify({ source: { kind: "retained-evidence", evidence_id }, view: { kind } }));
      const { view } = await measure({ view: charade("inspect-analysis-view", request, ...store) }, runs);
      report.timing(`view ${kind}`, input, view);
      // A view past its budget fails, so a time at all means that it stayed inside.
      const judge = ({ seconds }) => ["inside the 96 MiB budget, in 2 s", `${seconds.toFixed(2)} s`, seconds <= 2];
      report.target(`view ${kind}`, input, [view], judge);
    }
  }
}

/** Start-up, measured on one entry, is taken off both times: it would hide a bad ratio. */
function judgeGrowth(base, small, large) {
  const ratio = (large.seconds - base.seconds) / (small.seconds - base.seconds);
  return [
    `${GROWTH}x the input in at most ${GROWTH_ALLOWED}x the time`,
    `${ratio.toFixed(1)}x`,
    ratio > 0 && ratio <= GROWTH_ALLOWED,
  ];
}

async function growth({ inputs = ["api:4000", "routes:4000", "names:4000", "credentials:4000"], seed, runs }, report) {
  for (const input of inputs) {
    const [kind, count] = input.split(":");
    const sizes = [1, Number(count), count * GROWTH].map((size) => `${kind}:${size}`);
    for (const name of ["manifest --rules all", "inspect, CLI"]) {
      const programs = Object.fromEntries(sizes.map((size) => [size, PROGRAMS[name](inputFile(size, seed))]));
      const results = await measure(programs, runs);
      for (const size of sizes.slice(1)) report.timing(name, size, results[size]);
      report.target(name, `${sizes[1]} to ${sizes[2]}`, Object.values(results), judgeGrowth);
    }
  }
}

export const JOBS = [...Object.keys(RACES), "views", "growth"];

export async function runJobs(jobs, options, report) {
  const races = jobs.filter((job) => Object.hasOwn(RACES, job));
  if (races.length > 0) await race(races, options, report);
  if (jobs.includes("views")) await views(options, report);
  if (jobs.includes("growth")) await growth(options, report);
}
