import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it } from "vitest";
import { BIN, cleanUp, freePort, launch, run, tempDir } from "../support/processes.ts";
import { startServer } from "../support/server.ts";
import { eventually } from "../support/stock-client.ts";
import { expectAuditToPass } from "../support/stores.ts";

// A limit on the size of a process's files fails its writes as a full disk does, and can be lifted again.
const PRLIMIT = "/usr/bin/prlimit";
const limitFiles = ({ pid }, bytes) => run(PRLIMIT, ["--pid", String(pid), `--fsize=${bytes}:unlimited`]);

afterEach(cleanUp);

describe.skipIf(!existsSync(PRLIMIT))("a full disk", () => {
  it("leaves the server up though its log is on that disk too, and both go on once there is room", async () => {
    const [data, port] = [tempDir(), await freePort()];
    const script = `exec "$0" "$@" 2>>"${join(data, "log")}"`;
    const { child } = launch("sh", ["-c", script, process.execPath, BIN, "serve", "--port", `${port}`, "--data", data]);
    const status = async (path, options) => (await fetch(`http://127.0.0.1:${port}${path}`, options)).status;
    const newPlayer = () => status("/api/players", { method: "POST", body: '{"name": "Ann"}' });
    await eventually(async () => expect(await newPlayer()).toBe(201));
    await limitFiles(child, 0);
    expect(await newPlayer()).toBe(503);
    await eventually(async () => expect(await status("/readyz")).toBe(503));
    const logged = statSync(join(data, "log")).size;
    await limitFiles(child, "unlimited");
    await eventually(async () => expect(await status("/readyz")).toBe(200));
    expect(await newPlayer()).toBe(201);
    expect(statSync(join(data, "log")).size).toBeGreaterThan(logged);
  });

  it("ends a server that is told to stop with one line, and loses nothing", async () => {
    const server = await startServer();
    const ann = await server.newPlayer("Ann");
    await limitFiles(server.process.child, 0);
    expect(await server.stop("SIGTERM")).toBe(1);
    const plain = server.process.output.stderr.split("\n").filter((line) => line && !line.startsWith("{"));
    expect(plain).toEqual([expect.stringMatching(/^error: Cannot fold baccarat.db-wal/)]);
    await server.start();
    expect((await server.me(ann)).name).toBe("Ann");
    await expectAuditToPass(server);
  });
});
