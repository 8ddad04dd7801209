import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{shared,server,client}/src/**/*.test.{ts,tsx}", "test/**/*.test.ts"],
    // Tests wait on conditions, so these only bound a failure. Most suites start servers or browsers of their own.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 20 } },
    maxWorkers: 2,
    reporters: ["default", "./test/support/no-skips-in-ci.ts"],
  },
});
