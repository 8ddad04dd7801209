import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      // These mock no module and no clock, so a worker can keep its modules from one file to the next.
      {
        extends: true,
        test: {
          name: "end-to-end",
          include: ["test/**/*.test.ts"],
          exclude: ["test/simulation", "**/node_modules"],
          isolate: false,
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
    maxWorkers: Math.min(8, availableParallelism() + 1),
    reporters: ["default", "./test/support/no-skips-in-ci.ts"],
  },
});
