import { join } from "node:path";
import { BIN, ROOT, run } from "../../support/processes.ts";

const SHOES = 1_000_000;

async function timed(report, name, args) {
  const startedAt = performance.now();
  const { code, stdout, stderr } = await run(process.execPath, [
    "--import",
    join(ROOT, "test/bench/peak-memory.js"),
    ...args,
  ]);
  if (code !== 0) throw new Error(stderr);
  report.add(`${name} (s)`, (performance.now() - startedAt) / 1_000);
  report.add(`${name}: peak memory (MiB)`, Number(/\d+/.exec(stderr)[0]) / 1_024);
  console.error(`  ${JSON.parse(stdout).rounds} rounds`);
}

export async function lab(report) {
  const simulate = (system, shoes) => [BIN, "simulate", "--system", system, "--shoes", String(shoes), "--json"];
  await timed(report, "A bare loop, a million shoes", [join(ROOT, "test/bench/peers/bare-shoes.js"), String(SHOES)]);
  await timed(report, "Flat, a million shoes", simulate("flat", SHOES));
  report.ratio("Flat against the bare loop", "Flat, a million shoes (s)", "A bare loop, a million shoes (s)");
  await timed(report, "Labouchère, a million shoes", simulate("labouchere", SHOES));
  await timed(report, "Flat, 100,000 shoes", simulate("flat", SHOES / 10));
}
