import { afterEach, expect, it } from "vitest";
import { TABLE_SETTINGS } from "../support/host-changes.ts";
import { cleanUp } from "../support/processes.ts";
import { REDIS_SERVER } from "../support/redis.ts";
import { runChaos } from "./chaos.ts";

afterEach(cleanUp);

it.skipIf(!REDIS_SERVER).each([
  ["redis", 5, 4],
  ["cluster", 10, 11],
])(
  "loses no bet and changes no card through each kind of fault, on %s",
  { timeout: 240_000 },
  async (on, faults, kinds) => {
    const report = await runChaos({
      seed: "short",
      on,
      rooms: 3,
      bots: 30,
      faults,
      keepMs: 15_000,
      outageMs: [3_500, 4_000],
    });
    expect(Object.keys(report.faults)).toHaveLength(kinds);
    expect(report.slipsPaid).toBeGreaterThan(30);
    expect(report.tournamentsPlayed).toBeGreaterThan(0);
    expect([report.verdicts.verified > 0, report.verdicts.failed]).toEqual([true, undefined]);
    expect([report.settingsChanged, report.linesPruned > 0]).toEqual([TABLE_SETTINGS.length, true]);
  },
);
