import { afterEach, expect, it } from "vitest";
import { TABLE_SETTINGS } from "../support/host-changes.ts";
import { cleanUp } from "../support/processes.ts";
import { REDIS_SERVER } from "../support/redis.ts";
import { runChaos } from "./chaos.ts";

afterEach(cleanUp);

it.skipIf(!REDIS_SERVER)(
  "loses no bet and changes no card through kills, freezes and a Redis restart",
  { timeout: 240_000 },
  async () => {
    const report = await runChaos({ seed: "short", bots: 30, faults: 5, keepMs: 10_000 });
    expect(Object.keys(report.faults)).toHaveLength(4);
    expect(report.slipsPaid).toBeGreaterThan(30);
    expect([report.settingsChanged, report.linesPruned > 0]).toEqual([TABLE_SETTINGS.length, true]);
  },
);
