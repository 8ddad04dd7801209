import { cleanUp } from "../../support/processes.ts";
import { startRedis } from "../../support/redis.ts";
import { many, startOurs } from "../servers.ts";

const FAULTS = {
  SIGKILL: "Takeover after a kill",
  SIGSTOP: "Takeover after a stall",
  SIGTERM: "Handover after SIGTERM",
};

/** Two nodes share 20 tables. From the signal to one of them until every table has taken a command again. */
export async function failover(report) {
  for (const [signal, name] of Object.entries(FAULTS)) {
    const redis = (await startRedis()).url;
    const [leaving, staying] = await many(2, () => startOurs("SQLite", { redis }));
    const dealers = await many(20, () => staying.openTable());
    const advanceAll = () => Promise.all(dealers.map((dealer) => dealer.advance()));
    await advanceAll();
    const startedAt = performance.now();
    const exited = leaving.stop(signal);
    // Until it has gone, it could still answer these itself.
    if (signal !== "SIGSTOP") await exited;
    await advanceAll();
    report.add(`${name}, ms`, performance.now() - startedAt);
    await cleanUp();
  }
}
