import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterEach, describe, expect, it } from "vitest";
import { parse, ROUTES } from "../../shared/src/contract/index.ts";
import { baccarat, cleanUp, onCleanUp, ROOT, tempDir } from "../support/processes.ts";
import { startServer } from "../support/server.ts";

afterEach(cleanUp);

const EXAMPLE = readFileSync(join(ROOT, "docs/example-shoe.json"), "utf8");

function verifyText(text) {
  const file = join(tempDir(), "shoe.json");
  writeFileSync(file, text);
  return baccarat(["verify", file], { env: { NODE_OPTIONS: "--max-old-space-size=256" } });
}

describe("baccarat verify", () => {
  it("passes an honest record, also as Windows saves it", async () => {
    const { code, stdout } = await verifyText(`\ufeff${EXAMPLE.replaceAll("\n", "\r\n")}`);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^Shoe 1 of table "example" holds\.[\s\S]*Rounds recomputed: 8 \(1 void\)/);
  });

  it.each([
    ["a changed card", EXAMPLE.replace('"8D"', '"8H"'), "The cards of round 2 are not the ones"],
    ["a changed seed", EXAMPLE.replace('"0001', '"1001'), "The seed is not the one"],
    ["half a file", EXAMPLE.slice(0, 200), "it is not JSON"],
    ["other JSON", "{}", "is not a shoe's record"],
    ["a card that is none", EXAMPLE.replace('"8D"', '"1D"'), "rounds.1.player.1: must be a rank"],
  ])("fails %s in one line", async (_, text, message) => {
    const { code, stdout, stderr } = await verifyText(text);
    expect([code, stdout, stderr.trim().split("\n")]).toEqual([1, "", [expect.stringContaining(message)]]);
  });

  it("passes a server's shoe once it has ended, and says why it cannot before", async () => {
    const server = await startServer();
    const { id, dealerKey } = await server.newTable({ mode: "dealer", decks: 1 });
    const verify = (shoe) => baccarat(["verify", `${server.url}/api/tables/${id}/shoes/${shoe}`]);
    const player = await server.connect(id, "player", await server.newPlayer());
    await player.send("shoe:cut", { cut: "5".repeat(32) });
    const dealer = await server.connect(id, "dealer", { key: dealerKey });
    await dealer.advance();
    await dealer.send("dealer:void", { reason: "Too early" });
    expect(await verify(1)).toMatchObject({ code: 1, stderr: expect.stringContaining("has not ended") });
    while (dealer.state.view.phase !== "shuffling") await dealer.advance();

    const { code, stdout } = await verify(1);
    expect([code, stdout]).toEqual([0, expect.stringMatching(/cuts: +1\n.*\(1 void\)\nEnded by: +the cut card/)]);
    expect(await verify(9)).toMatchObject({ code: 1, stderr: expect.stringContaining("404 (There is no such shoe)") });
    await server.stop();
    expect(await verify(1)).toMatchObject({ code: 1, stderr: expect.stringContaining("ECONNREFUSED") });
  });

  it("passes the largest record that a server gives: 5,000 rounds, void for the longest reason", async () => {
    // As many code units as a reason may have, each of which grows to six bytes when it is normalised.
    const { reason } = parse(ROUTES["POST /tables/:table/void"].body, { round: 1, reason: `a${"\u0f73".repeat(899)}` });
    const rounds = Array.from({ length: 5_000 }, (_, place) => ({
      round: place + 1,
      at: 1_800_000_000_000,
      player: [],
      banker: [],
      winner: null,
      voidReason: reason,
    }));
    const text = JSON.stringify({ ...JSON.parse(EXAMPLE), endedBy: "dealer", roundCount: 5_000, rounds }, null, 2);
    expect(Buffer.byteLength(text)).toBeGreaterThan(26 * 2 ** 20);
    expect(await verifyText(text)).toMatchObject({ code: 0, stdout: expect.stringContaining("5000 (5000 void)") });
  });

  it.each([
    ["9 MB of empty rounds", () => `{"rounds":[${"{},".repeat(3_000_000)}{}]}`, "over the limit of 100,000 values"],
    ["as many as it reads", () => `{"rounds":[${"{},".repeat(49_990)}{}]}`, "is not a shoe's record"],
    ["a file that is too large", () => EXAMPLE.padEnd(32 * 2 ** 20 + 1), "over the limit of 32 MiB"],
  ])("refuses %s in one line", async (_, make, message) => {
    const { code, stderr } = await verifyText(make());
    expect([code, stderr.trim().split("\n")]).toEqual([1, [expect.stringContaining(message)]]);
  });

  it.each([
    [200, "over the limit of 32 MiB"],
    [502, "the server answered 502 (Bad Gateway)"],
  ])("gives up a %i answer that is too large, without waiting for its end", async (status, message) => {
    const server = createServer((_, response) => response.writeHead(status).write(Buffer.alloc(33 * 2 ** 20, " ")));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onCleanUp(() => server.close().closeAllConnections());
    const { code, stderr } = await baccarat(["verify", `http://127.0.0.1:${server.address().port}/`]);
    expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  });

  it("names a file that is not there", async () => {
    const { code, stderr } = await baccarat(["verify", join(tempDir(), "none.json")]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: cannot read .*none.json: .*no such file/)]);
  });
});
