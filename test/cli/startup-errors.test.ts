import { afterEach, expect, it } from "vitest";
import { ON_WINDOWS_ARM } from "../support/other-machines.ts";
import { BIN, cleanUp, run, tempDir } from "../support/processes.ts";

afterEach(cleanUp);

it.each([
  ["where the embedded store has no build", ON_WINDOWS_ARM, [], "has no build that runs on"],
  ["under a path of its own", [], ["--public-url", "http://host/tables"], "cannot begin with /tables"],
  ["under a path that needs escaping", [], ["--public-url", "http://host/a b"], "only ASCII letters"],
])("says in one line why it cannot start %s", async (_, nodeArgs, flags, message) => {
  const { code, stderr } = await run(process.execPath, [
    ...nodeArgs,
    BIN,
    "serve",
    "--port",
    "0",
    "--data",
    tempDir(),
    ...flags,
  ]);
  expect([code, stderr.trim().split("\n")]).toEqual([1, [expect.stringContaining(message)]]);
});
