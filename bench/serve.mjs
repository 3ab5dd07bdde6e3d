// Usage: node bench/serve.mjs [--seconds 2] [--soak 60] [--large 100000]. Exits 1 when a target is missed.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { inBench, scratch } from "./measure.mjs";
import { KINDS, pathOf, recording } from "./serve/app.mjs";
import { load, request, start } from "./serve/load.mjs";

const option = (fallback) => ({ type: "string", default: fallback });
const { values } = parseArgs({ options: { seconds: option("2"), soak: option("60"), large: option("100000") } });
const [SECONDS, SOAK, LARGE] = [values.seconds, values.soak, values.large].map(Number);
const [RECORDS, ROUNDS, EPISODES] = [200, 3, 1000];
const MAIN = inBench("../dist/main.js");

function harOf(count) {
  const path = join(scratch, `${count}.har`);
  writeFileSync(path, recording(count));
  return path;
}

const charade = (source, ...flags) => start(MAIN, ["serve", source, "--port", "0", "--json", ...flags]);
const peer = (name) => start(inBench("serve/peers.mjs"), [name, String(RECORDS), scratch]);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function toolCall(index, revision) {
  const name = `get_${KINDS[index % KINDS.length]}_by_id`;
  const headers = { accept: "application/json, text/event-stream", "mcp-protocol-version": revision };
  const params = { name, arguments: { id: 1 } };
  if (revision === "2026-07-28") {
    Object.assign(headers, { "mcp-method": "tools/call", "mcp-name": name });
    params._meta = {
      "io.modelcontextprotocol/protocolVersion": revision,
      "io.modelcontextprotocol/clientCapabilities": {},
    };
  }
  return request("POST", "/mcp", JSON.stringify({ jsonrpc: "2.0", id: index, method: "tools/call", params }), headers);
}

const reads = (count) => ({ requests: times(count, (index) => request("GET", pathOf(index))), expected: "Item " });
const toolCalls = (revision) => ({
  requests: times(KINDS.length, (index) => toolCall(index, revision)),
  expected: "Item ",
});
const inEpisodes = (method, path, body, expected) => ({
  requests: times(EPISODES, (index) => request(method, `/_charade/episodes/e${index}${path}`, body)),
  expected,
});
const updates = inEpisodes("PATCH", pathOf(0), '{"name":"Renamed"}', "Renamed");
const resets = inEpisodes("POST", "/agentenv", '{"jsonrpc":"2.0","id":1,"method":"data/reset"}', "result");
const updatesAndResets = { requests: [...updates.requests, ...resets.requests], expected: "{" };

const [rates, targets] = [[], []];
const target = (name, wanted, measured, met) => targets.push([name, wanted, measured, met ? "yes" : "NO"]);

/** The servers take turns, so that a busy moment falls on all of them. Gives median calls per server CPU second. */
async function compare(job, contenders) {
  const samples = contenders.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, [, server, work]] of contenders.entries())
      samples[index].push(await load(server, work, SECONDS));
  }
  return contenders.map(([name], index) => {
    const median = (key) =>
      samples[index]
        .slice(1)
        .map((sample) => sample[key])
        .sort((a, b) => a - b)[ROUNDS >> 1];
    rates.push([job, name, median("perSecond").toFixed(0), median("perCpuSecond").toFixed(0)]);
    return median("perCpuSecond");
  });
}

const atLeast = (name, wanted, ratio) => target(name, `${wanted}x`, `${ratio.toFixed(2)}x`, ratio >= wanted);

const har = harOf(RECORDS);
const [stateful, replay] = [await charade(har), await charade(har, "--replay-only")];
const [bare, talkback, sdk] = [await peer("bare"), await peer("talkback"), await peer("sdk")];

async function againstPeer(job, work, peers) {
  const contenders = [["Charade", stateful], ["Charade, replay only", replay], ...peers];
  const [withState, without, theirs] = await compare(
    job,
    contenders.map((each) => [...each, work]),
  );
  atLeast(`${job} against ${peers[0][0]}`, 2, withState / theirs);
  atLeast(`${job} against ${peers[0][0]}, replay only`, 2, without / theirs);
}

await againstPeer("HTTP", reads(RECORDS), [
  ["talkback", talkback],
  ["bare node:http", bare],
]);
for (const revision of ["2026-07-28", "2025-11-25"])
  await againstPeer(`MCP ${revision}`, toolCalls(revision), [["McpServer", sdk]]);
for (const server of [replay, bare, talkback, sdk]) server.stop();

const large = await charade(harOf(LARGE));
console.log(`Ready in ${large.readySeconds.toFixed(1)} s from a HAR of ${LARGE} records.`);
const sizes = (small, big) => [
  [`${RECORDS} records`, stateful, small],
  [`${LARGE} records`, large, big],
];
for (const [job, small, big] of [
  ["HTTP", reads(RECORDS), reads(LARGE)],
  ["Write and reset", updatesAndResets, updatesAndResets],
]) {
  const [few, many] = await compare(job, sizes(small, big));
  atLeast(`${job} with ${LARGE} records against ${RECORDS}`, 0.8, many / few);
}
large.stop();

await load(stateful, updates);
await load(stateful, inEpisodes("GET", pathOf(1), "", "Item "), SECONDS);
const { mib, heapMib } = await stateful.usage(true);
target(`${EPISODES} live episodes, each after a write`, "256 MiB", `${mib.toFixed(0)} MiB`, mib <= 256);

const mixed = {
  requests: [reads(RECORDS), toolCalls("2026-07-28"), toolCalls("2025-11-25")].flatMap((each) => each.requests),
  expected: "Item ",
};
await load(stateful, mixed, SOAK);
const growth = (await stateful.usage(true)).heapMib - heapMib;
target(`Heap growth over a ${SOAK} s soak`, "under 2 MiB", `${growth.toFixed(1)} MiB`, growth < 2);
stateful.stop();

const bundle = join(scratch, "bundle");
execFileSync(process.execPath, [MAIN, "export", harOf(500), bundle], { stdio: "ignore" });
const bundled = await charade(bundle);
target(
  "Ready from a bundle of 500 records",
  "0.5 s",
  `${bundled.readySeconds.toFixed(2)} s`,
  bundled.readySeconds <= 0.5,
);
bundled.stop();

for (const [heads, rows] of [
  [["Job", "Server", "Calls a second", "Calls a CPU second"], rates],
  [["Target", "Wanted", "Measured", "Met"], targets],
]) {
  console.log(`\n${[heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`);
}
process.exitCode = targets.every((row) => row.at(-1) === "yes") ? 0 : 1;
