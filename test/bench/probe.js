// Preloaded into every server under test, so that the benchmark can read its CPU time and memory.
process.on("message", ({ probe }) => {
  if (!probe) return;
  if (probe === "memory") globalThis.gc();
  const { user, system } = process.cpuUsage();
  process.send({ cpuMs: (user + system) / 1000, ...(probe === "memory" && process.memoryUsage()) });
});
process.on("disconnect", () => process.exit());
