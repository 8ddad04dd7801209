import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { verifyShoe } from "@baccarat/shared";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { findProgram } from "../../scripts/programs.js";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp, tempDir } from "../support/processes.ts";

const PYTHON = findProgram("python");

afterAll(cleanUp);

function check(record) {
  const file = join(tempDir(), "shoe.json");
  writeFileSync(file, JSON.stringify(record));
  const { status, stdout } = spawnSync(PYTHON, [join(import.meta.dirname, "verify_shoe.py"), file], {
    encoding: "utf8",
  });
  return { status, stdout, ours: verifyShoe(record).ok };
}

describe.skipIf(!PYTHON)("a verifier in Python, written from the fairness doc alone", () => {
  let record = null;
  beforeAll(async () => {
    const server = await embedServer();
    const { id, dealerKey } = await server.newTable({ mode: "dealer" });
    const player = await server.connect(id, "player", await server.newPlayer());
    const dealer = await server.connect(id, "dealer", { key: dealerKey });
    await dealer.until(({ crowd }) => crowd.players === 1);
    while (dealer.state.view.currentShoe.number === 1) {
      const { phase, round, step } = dealer.state.view;
      if (phase === "betting") {
        await player.until((view) => view.round === round && view.phase === "betting");
        await player.bet({ tie: 500, banker: 500 });
      }
      await dealer.advance();
      await dealer.until((view) => view.step > step);
    }
    record = await server.ok("GET", `/api/tables/${id}/shoes/1`);
  });

  it("passes a real shoe of eight decks", () => {
    expect([record.endedBy, record.rounds.some(({ exchange }) => exchange.shares[1]?.share)]).toEqual([
      "cutCard",
      true,
    ]);
    expect(check(record)).toMatchObject({ status: 0, ours: true });
  });

  it.each([
    ["a card", "rule 8", (round) => round.player.reverse().unshift(round.banker.shift())],
    ["a share", "rule 7", ({ exchange }) => Object.assign(exchange.shares[0], { share: "0".repeat(64) })],
    ["the server's share left out", "rule 6", ({ exchange }) => Object.assign(exchange.shares[0], { share: null })],
    ["a bet", "rule 9", ({ fixed }) => Object.assign(fixed, { slips: fixed.slips.replace("=500", "=900") })],
    ["the cards left", "rule 5", ({ exchange }) => Object.assign(exchange, { left: "8".repeat(52) })],
  ])("fails it, as ours does, with %s forged", (_, rule, forge) => {
    const forged = structuredClone(record);
    forge(forged.rounds[40]);
    expect(check(forged)).toEqual({ status: 1, stdout: expect.stringContaining(`round 41: ${rule}`), ours: false });
  });
});
