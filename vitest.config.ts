import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** These mock a module, so each needs its modules loaded afresh. Elsewhere a worker keeps them between files. */
const MOCKING = ["server/src/table/chart.test.ts", "test/simulation/{screen,exchange,tournaments}.test.ts"];
/** Playwright hooks every promise of a worker that has run it, which slows a server there ever after. */
const IN_CHROMIUM = ["test/browser/*.test.ts", "test/cluster/compose.test.ts"];
/** Its nodes and shards time out if they are starved, as they are beside Chromium's cameras. So it starts first. */
const CHAOS = ["test/chaos/*.test.ts"];

const project = (name: string, include: string[], exclude: string[], isolate = false) => ({
  extends: true as const,
  test: { name, include, exclude: [...exclude, "**/node_modules"], isolate },
});

export default defineConfig({
  test: {
    // They start in the order of their names, so Node's long suites overlap the pages' and none is left to run alone.
    projects: [
      project("chaos", CHAOS, []),
      project("mocking", MOCKING, [], true),
      project(
        "node",
        ["{shared,server,client}/src/**/*.test.{ts,tsx}", "test/**/*.test.ts"],
        [...CHAOS, ...IN_CHROMIUM, ...MOCKING],
      ),
      project("pages", IN_CHROMIUM, []),
    ],
    // Tests wait on conditions, so these only bound a failure. Most suites start servers or browsers of their own.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 150 } },
    // A suite spends much of its time waiting for a table's clock or a link to time out.
    maxWorkers: Math.min(8, availableParallelism() + 2),
    execArgv: ["--min-semi-space-size=32"],
    server: { deps: { external: [/\/dist\/node\//] } },
    reporters: ["default", "./test/support/no-skips-in-ci.ts"],
  },
});
