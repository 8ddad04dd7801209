import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** These mock a module, so each needs its modules loaded afresh. Elsewhere a worker keeps them between files. */
const MOCKING = ["server/src/table/chart.test.ts", "test/simulation/screen.test.ts"];
const IN_PROCESS = ["{shared,server,client}/src/**/*.test.{ts,tsx}", "test/simulation/*.test.ts"];

const project = (name: string, include: string[], exclude: string[], isolate = false) => ({
  extends: true as const,
  test: { name, include, exclude: [...exclude, "**/node_modules"], isolate },
});

export default defineConfig({
  test: {
    // Each has its own workers: one that has run a server paces long reads by the real clock ever after.
    projects: [
      project("end-to-end", ["test/**/*.test.ts"], IN_PROCESS),
      project("in-process", IN_PROCESS, MOCKING),
      project("mocking", MOCKING, [], true),
    ],
    // Tests wait on conditions, so these only bound a failure. Most suites start servers or browsers of their own.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 100 } },
    // A suite spends much of its time waiting for a table's clock or a link to time out.
    maxWorkers: Math.min(8, availableParallelism() + 1),
    reporters: ["default", "./test/support/no-skips-in-ci.ts"],
  },
});
