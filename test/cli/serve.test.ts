import { chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { afterEach, describe, expect, it } from "vitest";
import { BIN, baccarat, cleanUp, freePort, launch, tempDir } from "../support/processes.ts";
import { REDIS_SERVER, startRedis } from "../support/redis.ts";
import { startServer } from "../support/server.ts";
import { codeOf, eventually, stockClient, watch } from "../support/stock-client.ts";

afterEach(cleanUp);

async function expectOneLine(args, pattern, options) {
  const { code, stdout, stderr } = await baccarat(args, options);
  expect({ code, stdout, lines: stderr.trim().split("\n") }).toEqual({
    code: 1,
    stdout: "",
    lines: [expect.stringMatching(pattern)],
  });
}

describe("serve", () => {
  it("prints the lobby and a working dealer link at every start, with a key that it keeps", async () => {
    const server = await startServer({ env: { BACCARAT_ADMIN_KEY: "" } });
    const link = () => new URL(/Dealer console +(\S+)/.exec(server.process.output.stdout)[1]);
    const first = link();
    await server.restart();
    expect(link()).toEqual(first);
    expect(server.process.output.stdout).toContain(`${server.url}/\n`);
    const key = new URLSearchParams(first.hash.slice(1)).get("key");
    expect(codeOf(await (await stockClient(server)).join(first.pathname.split("/")[2], "dealer", key))).toBe("ok");
    expect([first.search, server.process.output.stderr.includes(key)]).toEqual(["", false]);
    expect((await fetch(first)).headers.get("content-security-policy")).toContain("script-src 'self'");
    expect(await server.ok("GET", "/api/tables")).toHaveLength(6);
  });

  it("stores and prints no token, dealer key or operator's admin key, and does not reopen a closed first table", async () => {
    const server = await startServer();
    const [{ token }, { dealerKey }] = [await server.newPlayer("Findable"), await server.newTable()];
    await server.admin("DELETE", "/api/tables/mini");
    const { output } = server.process;
    await server.restart("SIGTERM");
    const files = readdirSync(server.data).map((file) => readFileSync(join(server.data, file), "latin1"));
    const stored = [...files, output.stdout, output.stderr].join();
    expect(
      ["Findable", token.split(".")[1], dealerKey, server.adminKey].filter((text) => stored.includes(text)),
    ).toEqual(["Findable"]);
    expect((await server.ok("GET", "/api/tables")).map(({ id }) => id)).not.toContain("mini");
  });

  it("stops with one line for a busy port, and for a folder that another server has", async () => {
    const server = await startServer();
    await expectOneLine(["serve", "--port", server.port, "--data", tempDir()], `Port ${server.port} is already in use`);
    await expectOneLine(
      ["serve", "--port", "0", "--data", server.data],
      "Another server is already using the data folder",
    );
    expect((await server.call("GET", "/readyz")).status).toBe(200);
  });

  it("stops with one line for a folder that it cannot write, or a file that is not its database", async () => {
    const folder = tempDir();
    writeFileSync(join(folder, "baccarat.db"), "These are somebody's notes, and long enough to be read as a header.");
    await expectOneLine(
      ["serve", "--data", join(folder, "baccarat.db", "below")],
      /Cannot use the data folder .*below: ENOTDIR/,
    );
    await expectOneLine(["serve", "--data", folder], /Cannot use the data folder .*not a database/);
    // Root may write anywhere.
    if (process.getuid?.() === 0) return;
    const locked = tempDir();
    chmodSync(locked, 0o500);
    await expectOneLine(["serve", "--data", locked], /Cannot use the data folder .*permission denied/);
  });

  it("stops with one line for data from a newer version, and leaves it as it is", async () => {
    const file = join(tempDir(), "baccarat.db");
    new Database(file).exec("PRAGMA user_version = 4");
    const before = readFileSync(file);
    await expectOneLine(
      ["serve", "--data", join(file, "..")],
      /from a newer version of Baccarat Table \(format 4; this version writes format 3\)/,
    );
    expect(readFileSync(file)).toEqual(before);
  });

  it.each([
    [["--port", "http"], /--port.*whole number/],
    [["--rate-limit", "-1"], /--rate-limit.*whole number/],
    [["--public-url", "example"], /--public-url.*such as/],
    [["--trust-proxy", "nginx"], /--trust-proxy takes addresses/],
    [["--redis", "localhost"], /must look like redis:/],
  ])("names the fault in %j", async (args, pattern) => {
    await expectOneLine(["serve", ...args], pattern, { cwd: tempDir() });
  });

  it("names a Redis that is not there, without its password", async () => {
    const port = await freePort();
    await expectOneLine(
      ["serve", "--redis", `redis://:secret@127.0.0.1:${port}`],
      new RegExp(`^error: Cannot use Redis at 127.0.0.1:${port}: (?!.*secret)`),
    );
  });

  it.skipIf(!REDIS_SERVER)("refuses a newer format on Redis", async () => {
    const redis = await startRedis();
    await redis.command("SET", "baccarat:format", "99");
    await expectOneLine(["serve", "--port", "0", "--redis", redis.url], /from a newer version/);
  });
});

describe("bots", () => {
  it("fills the free seats with labelled bots that bet, and frees them when it is stopped", async () => {
    const server = await startServer();
    const { id } = await server.newTable({ seats: 3, timing: { bettingMs: 600, cardMs: 0, resultMs: 0 } });
    const spectator = await watch(server, id);
    const bots = launch(process.execPath, [BIN, "bots", "--url", server.url, "--table", id, "--count", "5"]);
    await bots.printed(/Seated 3 bots/);
    await eventually(() =>
      expect(spectator.events("roundSettled").some(({ payouts }) => payouts.top.length === 3)).toBe(true),
    );
    await eventually(() => expect(spectator.view.seating.map(({ bot }) => bot)).toEqual([true, true, true]));
    expect(await bots.stop("SIGINT")).toBe(0);
    await spectator.until(({ seating }) => seating.length === 0);
    await expectOneLine(["bots", "--url", server.url, "--table", "nope"], /no such table/);
    await server.stop();
    await expectOneLine(["bots", "--url", server.url], /No server answers at/);
  });

  it("are seated at every table by serve --bots", async () => {
    const server = await startServer({ args: ["--bots", "2"] });
    await eventually(async () =>
      expect((await server.ok("GET", "/api/tables")).map(({ crowd }) => crowd.seated)).toEqual([2, 2, 2, 2, 2, 2]),
    );
  });
});
