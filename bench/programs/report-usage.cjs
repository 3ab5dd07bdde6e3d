// Preloaded into every measured process, ours and the peers' alike.
process.on("exit", () =>
  require("node:fs").writeFileSync(process.env.BENCH_USAGE, JSON.stringify(process.resourceUsage())),
);
