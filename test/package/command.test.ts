import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, expect, it } from "vitest";
import { cleanUp, launch, ROOT, run, tempDir } from "../support/processes.ts";
import { ADMIN_KEY, withCalls } from "../support/server-calls.ts";

afterEach(cleanUp);

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const { bin, scripts } = JSON.parse(read("package.json"));
const COMMAND = join(ROOT, bin.baccarat);
/** So that the command's first line finds the Node that runs these tests. */
const PATH = `${dirname(process.execPath)}:${process.env.PATH}`;

/** Runs the command as a shell would. `flags` are those of the Node that serves. */
async function serve(data, nodeOptions = "") {
  const teller = join(tempDir(), "tell.cjs");
  writeFileSync(teller, 'if (require("node:worker_threads").isMainThread) console.log("flags:" + process.execArgv);');
  const started = launch(COMMAND, ["serve", "--port", "0", "--data", data], {
    env: { PATH, BACCARAT_ADMIN_KEY: ADMIN_KEY, NODE_OPTIONS: `--require ${teller} ${nodeOptions}` },
  });
  const [, url] = await started.printed(/Lobby +(\S+)\/\n/);
  const flags = started.output.stdout.match(/(?<=^flags:).*/gm).at(-1);
  return withCalls({ ...started, url, flags, location: { data } });
}

it("is what npm's scripts and the image run, and needs no more of `env` than BusyBox has", () => {
  for (const name of ["start", "share", "demo"]) expect(scripts[name]).toContain(`node ${bin.baccarat} serve`);
  expect(read("Dockerfile")).toContain(`ENTRYPOINT ["node", "${bin.baccarat}"]`);
  expect(read(bin.baccarat)).toMatch(/^#!\/usr\/bin\/env node\n/);
});

it("serves a round with the collector's threads fitted to the machine, and stops when asked", async () => {
  const data = tempDir();
  const server = await serve(data);
  expect(server.flags).toBe("--v8-pool-size=0");
  const { id } = await server.newTable({ dealWhenReady: true, timing: { cardMs: 0, resultMs: 60_000 } });
  const seat = await server.connect(id, "player", await server.newPlayer());
  await seat.until(({ phase }) => phase === "betting");
  expect(await seat.bet({ banker: 500 })).toMatchObject({ ok: true });
  await seat.send("bet:ready", {});
  await expect.poll(() => seat.state.you.settlement).toMatchObject({ staked: 500 });

  const second = await run(COMMAND, ["serve", "--port", "0", "--data", data], { env: { PATH } });
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining("Another server is already using") });
  expect(await server.stop("SIGTERM")).toBe(0);
  expect((await run(COMMAND, ["audit", "--data", data], { env: { PATH } })).stdout).toContain("1 paid slip");
});

it("leaves no server behind when it is killed, and keeps to a number of threads that was chosen", async () => {
  const data = tempDir();
  await (await serve(data)).stop("SIGKILL");
  expect((await serve(data, "--v8-pool-size=2")).flags).toBe("");
});
