import { newView, refuse, settingsOf, slipTotal } from "@baccarat/shared";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { SlipKeeper } from "./slip-editor.ts";

/** A keeper whose slips wait until the test answers them. Amounts are in hundredths. */
function seated(balance = 1_000_000) {
  const view = { ...newView("t", settingsOf({ name: "T" })), phase: "betting" };
  const you = { table: "t", seat: 1, round: 1, bets: {}, rev: 0, settlement: null, balance };
  const sent = [];
  const table = {
    state: { role: "player", view, you },
    send: (_name, slip) => new Promise((answer) => sent.push({ ...slip, answer })),
  };
  let lastPlayed = {};
  const keeper = new SlipKeeper(table, { get: () => lastPlayed, set: (slip) => (lastPlayed = slip) });
  const change = (viewChange, youChange = {}) => {
    table.state = {
      ...table.state,
      view: { ...table.state.view, ...viewChange },
      you: { ...table.state.you, ...youChange },
    };
    keeper.sync();
  };
  const update = ({ bets, rev }) => change({}, { bets, rev, balance: balance - slipTotal(bets) });
  const answer = async (reply) => {
    sent.at(-1).answer(reply);
    await vi.advanceTimersByTimeAsync(100);
  };
  const accept = () => {
    update(sent.at(-1));
    return answer({ ok: true });
  };
  const nextRound = () => change({ round: table.state.view.round + 1, phase: "betting" }, { bets: {}, rev: 0 });
  keeper.sync();
  return { keeper, sent, change, update, answer, accept, nextRound };
}

describe("a slip keeper", () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  it("shows a chip at once, marked until the server has it", async () => {
    const { keeper, accept } = seated();
    keeper.add("banker", 2500);
    expect(keeper.get()).toMatchObject({ stakes: { banker: 2500 }, unconfirmed: ["banker"] });
    await accept();
    expect(keeper.get()).toMatchObject({ stakes: { banker: 2500 }, unconfirmed: [] });
  });

  it("sends a hundred fast taps as two slips and loses none", async () => {
    const { keeper, sent, accept } = seated();
    for (let tap = 0; tap < 100; tap++) keeper.add(tap % 2 ? "banker" : "player", 500);
    await accept();
    await accept();
    expect(sent.map(({ bets, rev }) => [bets, rev])).toEqual([
      [{ player: 500 }, 1],
      [{ player: 25_000, banker: 25_000 }, 2],
    ]);
  });

  it("keeps a chip whose answer comes before its update", async () => {
    const { keeper, sent, answer, update } = seated();
    keeper.add("tie", 500);
    await answer({ ok: true });
    expect(keeper.get().stakes).toEqual({ tie: 500 });
    update(sent[0]);
    expect(keeper.get()).toMatchObject({ stakes: { tie: 500 }, unconfirmed: [] });
  });

  it("holds back a spot under its minimum, sends it once it is reached, and returns one that never is", async () => {
    const { keeper, sent, accept, change } = seated();
    keeper.add("tie", 100);
    keeper.add("player", 400);
    keeper.add("banker", 500);
    await accept();
    expect(keeper.get()).toMatchObject({ stakes: { tie: 100, player: 400, banker: 500 }, short: ["tie", "player"] });
    keeper.add("player", 100);
    await accept();
    expect(sent.map(({ bets }) => bets)).toEqual([{ banker: 500 }, { banker: 500, player: 500 }]);
    change({ phase: "dealing" });
    expect(keeper.get().stakes).toEqual({ banker: 500, player: 500 });
    expect(keeper.get().returned).toMatchObject({ bets: ["tie"], error: { message: "Tie takes 5 to 5,000 chips" } });
  });

  it("fills a spot to its maximum, and then refuses only the chip too many", () => {
    const { keeper } = seated();
    keeper.add("playerPair", 10_000);
    keeper.add("playerPair", 100_000);
    expect(keeper.add("playerPair", 100)).toBe(false);
    expect(keeper.get().stakes).toEqual({ playerPair: 50_000 });
    expect(keeper.get().returned.error.message).toBe("Player Pair takes 1 to 500 chips");
  });

  it("counts waiting chips against the balance", () => {
    const { keeper } = seated(600);
    keeper.add("tie", 200);
    expect(keeper.add("banker", 500)).toBe(false);
    expect(keeper.get().returned.error.code).toBe("insufficient-chips");
  });

  it("undoes each step, a clear and a double included", () => {
    const { keeper } = seated();
    keeper.add("banker", 500);
    keeper.double();
    keeper.clear();
    const steps = [1, 2, 3].map(() => keeper.undo() && keeper.get().stakes);
    expect(steps).toEqual([{ banker: 1000 }, { banker: 500 }, {}]);
    expect(keeper.get().canUndo).toBe(false);
  });

  it("repeats the last slip that was played, across a round sat out", async () => {
    const { keeper, accept, nextRound } = seated();
    keeper.add("banker", 2500);
    await accept();
    nextRound();
    nextRound();
    expect(keeper.get()).toMatchObject({ stakes: {}, canRepeat: true });
    keeper.repeat();
    expect(keeper.get()).toMatchObject({ stakes: { banker: 2500 }, canRepeat: false });
  });

  it("goes back to the confirmed slip, with the reason, when the server refuses", async () => {
    const { keeper, accept, answer } = seated();
    keeper.add("banker", 500);
    await accept();
    keeper.add("tie", 500);
    await answer(refuse("betting-closed"));
    expect(keeper.get().stakes).toEqual({ banker: 500 });
    expect(keeper.get().returned).toMatchObject({ bets: ["tie"], error: { code: "betting-closed" } });
  });

  it("follows another tab, and builds on its slip", async () => {
    const { keeper, sent, accept, update } = seated();
    keeper.add("banker", 500);
    await accept();
    update({ bets: { player: 2500 }, rev: 7 });
    expect(keeper.get().canUndo).toBe(false);
    keeper.add("tie", 500);
    expect([sent.at(-1).bets, sent.at(-1).rev]).toEqual([{ player: 2500, tie: 500 }, 8]);
  });

  it("never carries chips into the next round, and keeps that round's when the old slip is refused", async () => {
    const { keeper, sent, answer, nextRound } = seated();
    keeper.add("banker", 500);
    keeper.add("banker", 500);
    nextRound();
    expect(keeper.get().stakes).toEqual({});
    keeper.add("tie", 500);
    await answer(refuse("wrong-round", { sent: 1, round: 2 }));
    expect(keeper.get().returned.error.code).toBe("wrong-round");
    expect(sent.map(({ bets }) => bets)).toEqual([{ banker: 500 }, { tie: 500 }]);
  });
});
