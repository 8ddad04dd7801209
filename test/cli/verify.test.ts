import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterEach, describe, expect, it } from "vitest";
import { parse, ROUTES } from "../../shared/src/contract/index.ts";
import { baccarat, cleanUp, onCleanUp, ROOT, tempDir } from "../support/processes.ts";
import { startServer } from "../support/server.ts";

afterEach(cleanUp);

const [EXAMPLE, SEEDED] = ["example-shoe", "example-seeded-shoe"].map((name) =>
  readFileSync(join(ROOT, `docs/${name}.json`), "utf8"),
);

function changed(change) {
  const record = JSON.parse(EXAMPLE);
  change(record);
  return JSON.stringify(record);
}

function verifyText(text, heapMib = 256) {
  const file = join(tempDir(), "shoe.json");
  writeFileSync(file, text);
  return baccarat(["verify", file], { env: { NODE_OPTIONS: `--max-old-space-size=${heapMib}` } });
}

describe("baccarat verify", () => {
  it("passes an honest record, and says whose shares each round had", async () => {
    const { code, stdout } = await verifyText(EXAMPLE);
    const lines = stdout.trim().split("\n");
    const [, digest] = /^digest +(.{16})/m.exec(
      readFileSync(join(ROOT, "docs/fairness.md"), "utf8").split("## Test vector")[1],
    );
    expect([code, ...lines.slice(0, 4), ...lines.slice(-3)]).toEqual([
      0,
      'Shoe 1 of table "example" holds.',
      `Round 1, digest ${digest}: the server, "Ann" #9C01, "Bob" #3F2A, "美玲" #B7E4`,
      expect.stringMatching(/^Round 3, digest \w{16}: the server, "Ann" #9C01, "美玲" #B7E4\. Left out: "Bob" #3F2A$/),
      expect.stringMatching(/^Round 4, digest \w{16}: the server alone$/),
      "Rounds with a share left out: 1",
      `Rounds recomputed: ${JSON.parse(EXAMPLE).roundCount} (1 void)`,
      "Ended by:          the cut card",
    ]);
  });

  it("lets no name steer the terminal, or pass for another guest's share", async () => {
    const text = changed((record) => {
      const [ann, bob] = record.rounds[0].exchange.shares.slice(1).map(({ guest }) => guest);
      record.names = { [ann]: "\u001b[2K\r\u009b1A\u202e\nRound 9", [bob]: 'Cy" #C0DE, "Bob' };
    });
    const { code, stdout } = await verifyText(text);
    expect([code, stdout.split("\n")[1].split(": ")[1]]).toEqual([
      0,
      'the server, "[2K 1A Round 9" #9C01, "Cy\\" #C0DE, \\"Bob" #3F2A, guest #B7E4',
    ]);
  });

  it("passes a seeded shoe's record, also as Windows saves it", async () => {
    const { code, stdout } = await verifyText(`\ufeff${SEEDED.replaceAll("\n", "\r\n")}`);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^Shoe 1 of table "example" holds\.[\s\S]*Rounds recomputed: 8 \(1 void\)/);
  });

  it.each([
    ["a changed card", changed(({ rounds }) => rounds[2].player.reverse()), "The cards of round 3 are not the ones"],
    ["a changed slip", EXAMPLE.replace("tie=500", "tie=900"), "The slips of round 1 are not the ones"],
    [
      "slips that are still secret",
      changed(({ rounds }) => delete rounds[3].fixed),
      "The cards hold, but the slips of round 4 are not in the record",
    ],
    [
      "a name that is none, under a hostile key",
      changed((record) => (record.names = { "\n\u001b[2K": 1 })),
      "names. [2K: ",
    ],
    ["a seeded shoe's changed card", SEEDED.replace('"8D"', '"8H"'), "The cards of round 2 are not the ones"],
    ["a changed seed", SEEDED.replace('"0001', '"1001'), "The seed is not the one"],
    ["half a file", EXAMPLE.slice(0, 200), "it is not JSON"],
    ["other JSON", "{}", "is not a shoe's record"],
    ["a card that is none", SEEDED.replace('"8D"', '"1D"'), "rounds.1.player.1: must be a rank"],
  ])("fails %s in one line", async (_, text, message) => {
    const { code, stdout, stderr } = await verifyText(text);
    expect([code, stdout, stderr.trim().split("\n")]).toEqual([1, "", [expect.stringContaining(message)]]);
  });

  it("passes a server's shoe in play, and once it has ended", async () => {
    const server = await startServer();
    const { id, dealerKey } = await server.newTable({ mode: "dealer", decks: 1 });
    const verify = (shoe) => baccarat(["verify", `${server.url}/api/tables/${id}/shoes/${shoe}`]);
    const dealer = await server.connect(id, "dealer", { key: dealerKey });
    await dealer.advance();
    await dealer.send("dealer:void", { reason: "Too early" });
    while (!dealer.state.view.result) await dealer.advance();
    const inPlay = /the server alone\n.*\nRounds recomputed: 2 \(1 void\)\nIt is still in play/;
    expect(await verify(1)).toMatchObject({ code: 0, stdout: expect.stringMatching(inPlay) });
    while (dealer.state.view.phase !== "shuffling") await dealer.advance();

    const { code, stdout } = await verify(1);
    expect([code, stdout]).toEqual([0, expect.stringMatching(/left out: 0\n.*\(1 void\)\nEnded by: +the cut card/)]);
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

  it("reads a record as large as its limit", async () => {
    const text = EXAMPLE + " ".repeat(128 * 2 ** 20 - Buffer.byteLength(EXAMPLE));
    expect(await verifyText(text, 512)).toMatchObject({ code: 0, stderr: "" });
  });

  it.each([
    ["9 MB of empty rounds", () => `{"rounds":[${"{},".repeat(3_000_000)}{}]}`, "over the limit of 100,000 values"],
    ["as many as it reads", () => `{"rounds":[${"{},".repeat(49_990)}{}]}`, "is not a shoe's record"],
    ["a file that is too large", () => Buffer.alloc(128 * 2 ** 20 + 1, " "), "over the limit of 128 MiB"],
  ])("refuses %s in one line", async (_, make, message) => {
    const { code, stderr } = await verifyText(make());
    expect([code, stderr.trim().split("\n")]).toEqual([1, [expect.stringContaining(message)]]);
  });

  it.each([
    [200, "over the limit of 128 MiB"],
    [502, "the server answered 502 (Bad Gateway)"],
  ])("gives up a %i answer that is too large, without waiting for its end", async (status, message) => {
    const server = createServer((_, response) =>
      response.writeHead(status).write(Buffer.alloc((status === 200 ? 129 : 2) * 2 ** 20, " ")),
    );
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
