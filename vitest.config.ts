import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // No test mocks a module, and those that fake the clock restore it, so a worker keeps its modules between files.
    isolate: false,
    // Each has its own workers: a server that has run in one paces its long reads by the real clock ever after.
    projects: [
      {
        extends: true,
        test: {
          name: "end-to-end",
          include: ["test/**/*.test.ts"],
          exclude: ["test/simulation", "**/node_modules"],
        },
      },
      {
        extends: true,
        test: {
          name: "in-process",
          include: ["{shared,server,client}/src/**/*.test.{ts,tsx}", "test/simulation/*.test.ts"],
        },
      },
    ],
    // Tests wait on conditions, so these only bound a failure. Most suites start servers or browsers of their own.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 50 } },
    // A suite spends much of its time waiting for a table's clock or a link to time out.
    maxWorkers: Math.min(8, 2 * availableParallelism()),
    reporters: ["default", "./test/support/no-skips-in-ci.ts"],
  },
});
