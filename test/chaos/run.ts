import { parseArgs } from "node:util";
import { cleanUp } from "../support/processes.ts";
import { runChaos } from "./chaos.ts";

const option = (value) => ({ type: "string", default: value });
const { values } = parseArgs({
  options: { seed: option("1"), on: option("cluster"), rooms: option("8"), bots: option("200"), faults: option("100") },
});

try {
  console.log(
    await runChaos({
      seed: values.seed,
      on: values.on,
      rooms: Number(values.rooms),
      bots: Number(values.bots),
      faults: Number(values.faults),
      log: console.log,
    }),
  );
} finally {
  await cleanUp();
}
