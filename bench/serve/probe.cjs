// Loaded into each server, so that the benchmark can ask what it has used.
process.on("message", (collect) => {
  if (collect) globalThis.gc();
  const [{ user, system }, { rss, heapUsed }] = [process.cpuUsage(), process.memoryUsage()];
  process.send({ cpu: (user + system) / 1e6, mib: rss / 2 ** 20, heapMib: heapUsed / 2 ** 20 });
});
process.on("disconnect", () => process.exit());
