import { cpus, totalmem } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { installIfStale } from "../../scripts/install.js";
import { cleanUp, ROOT } from "../support/processes.ts";
import { Report } from "./report.ts";
import { age, pruning, storage } from "./scenarios/age.ts";
import { bets } from "./scenarios/bets.ts";
import { busy, crowd, settling, spectators, tables } from "./scenarios/crowd.ts";
import { exchange } from "./scenarios/exchange.ts";
import { failover } from "./scenarios/failover.ts";
import { frame } from "./scenarios/frame.ts";
import { greedy } from "./scenarios/greedy.ts";
import { lab } from "./scenarios/lab.ts";
import { phones } from "./scenarios/phones.ts";
import { round } from "./scenarios/round.ts";
import { idle, memory, readers, standings } from "./scenarios/scale.ts";
import { shards } from "./scenarios/shards.ts";
import { smoothness } from "./scenarios/smoothness.ts";
import { tournament } from "./scenarios/tournament.ts";
import { video } from "./scenarios/video.ts";

const SCENARIOS = {
  frame,
  round,
  bets,
  shards,
  exchange,
  settling,
  age,
  crowd,
  tables,
  spectators,
  failover,
  busy,
  storage,
  pruning,
  standings,
  idle,
  readers,
  phones,
  greedy,
  tournament,
  memory,
  video,
  smoothness,
  lab,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" } },
});
const unknown = positionals.find((name) => !Object.hasOwn(SCENARIOS, name));
if (unknown)
  throw new Error(`There is no benchmark called ${unknown}; choose from ${Object.keys(SCENARIOS).join(", ")}`);

installIfStale(join(ROOT, "test/bench/peers"));

const report = new Report();
for (let run = 1; run <= Number(values.runs); run++) {
  for (const name of positionals.length > 0 ? positionals : Object.keys(SCENARIOS)) {
    console.error(`${name}, run ${run}`);
    const startedAt = performance.now();
    // One that fails must not cost the others their figures.
    await SCENARIOS[name](report).catch((error) => {
      console.error(`${name} failed:`, error);
      process.exitCode = 1;
    });
    await cleanUp();
    console.error(`  ${name} took ${Math.round((performance.now() - startedAt) / 1_000)} s`);
  }
}
const gibibytes = Math.round(totalmem() / 2 ** 30);
console.log(
  `${cpus().length} × ${cpus()[0].model}, ${gibibytes} GiB, Node ${process.version}, ${values.runs} runs\n\n${report}`,
);
