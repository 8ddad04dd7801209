import { newView, refuse, settingsOf, slipTotal } from "@baccarat/shared";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { SlipKeeper } from "../../connection/slip-keeper.ts";
import { SlipEditor } from "./slip-editor.ts";

/** An editor whose slips wait until the test answers them. Amounts are in hundredths. */
function seated(balance = 1_000_000, lastPlayed = {}) {
  const view = { ...newView("t", settingsOf({ name: "T" })), phase: "betting" };
  const you = { table: "t", seat: 1, round: 1, bets: {}, rev: 0, settlement: null, balance };
  const sent = [];
  const keeper = new SlipKeeper();
  const table = {
    state: { status: "live", role: "player", view, you },
    slipsInDoubt: () => keeper.inDoubt(table.state.you),
    catchUp: () => keeper.joined(table.state.view),
    async betOnce(bets, secret) {
      const slip = keeper.number(bets, table.state.view.round, table.state.you);
      const reply = await new Promise((answer) => sent.push({ ...slip, secret, answer }));
      keeper.answered(slip, reply);
      return reply;
    },
  };
  const editor = new SlipEditor(table, () => lastPlayed);
  const change = (viewChange, youChange = {}, status = "live") => {
    const { view, you } = table.state;
    table.state = { ...table.state, status, view: { ...view, ...viewChange }, you: { ...you, ...youChange } };
    editor.sync();
  };
  const update = ({ bets, rev }) => change({}, { bets, rev, balance: balance - slipTotal(bets) });
  const answer = async (reply) => {
    sent.at(-1).answer(reply);
    await vi.advanceTimersByTimeAsync(400);
  };
  const accept = () => {
    update(sent.at(-1));
    return answer({ ok: true });
  };
  const nextRound = () => change({ round: 2, phase: "betting" }, { round: 2, bets: {}, rev: 0 });
  const felt = () => [editor.$state.get().stakes, editor.$state.get().marks];
  editor.sync();
  return { editor, sent, change, update, answer, accept, nextRound, felt };
}

describe("a slip editor", () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  it("shows a chip at once, marked until the server has it", async () => {
    const { editor, accept, felt } = seated();
    editor.add("banker", 2500);
    expect(felt()).toEqual([{ banker: 2500 }, { banker: "unconfirmed" }]);
    await accept();
    expect(felt()).toEqual([{ banker: 2500 }, {}]);
  });

  it("makes chips that are down a secret bet, and keeps one from another device secret for that round", async () => {
    const { editor, sent, change, accept, nextRound, felt } = seated();
    editor.add("banker", 2500);
    await accept();
    editor.setSecret(true);
    expect([sent.at(-1).secret, felt()[1]]).toEqual([true, { banker: "unconfirmed" }]);
    await accept();
    editor.setSecret(false);
    change({}, { secret: true });
    editor.add("tie", 500);
    expect(sent.at(-1)).toMatchObject({ bets: { banker: 2500, tie: 500 }, secret: true });
    await accept();
    change({}, { secret: undefined });
    nextRound();
    editor.add("player", 500);
    expect(sent.at(-1)).toMatchObject({ round: 2, secret: false });
  });

  it("keeps a cleared stake on the felt, marked, until the server has let it go", async () => {
    const { editor, accept, felt } = seated();
    editor.add("banker", 2500);
    await accept();
    editor.clear();
    expect(felt()).toEqual([{ banker: 2500 }, { banker: "removing" }]);
    await accept();
    expect(felt()).toEqual([{}, {}]);
  });

  it("does not take a slip that a program changed with no revision for a seat that was given up", async () => {
    const { editor, accept, change } = seated();
    editor.add("banker", 2500);
    await accept();
    change({}, { bets: { tie: 500 }, version: 7 });
    expect(editor.$state.get().givenBack).toBeNull();
    change({}, { bets: {}, version: 8 });
    expect(editor.$state.get().givenBack).toEqual({ tie: 500 });
  });

  it("sends a hundred fast taps as two slips and loses none", async () => {
    const { editor, sent, accept } = seated();
    for (let tap = 0; tap < 100; tap++) editor.add(tap % 2 ? "banker" : "player", 500);
    await accept();
    await accept();
    expect(sent.map(({ bets, rev }) => [bets, rev])).toEqual([
      [{ player: 500 }, 1],
      [{ player: 25_000, banker: 25_000 }, 2],
    ]);
  });

  it("sends only the last wish once the link is back", () => {
    const { editor, sent, change } = seated();
    change({}, {}, "offline");
    editor.add("banker", 100_000);
    editor.undo();
    editor.add("tie", 500);
    change({});
    expect(sent.map(({ bets }) => bets)).toEqual([{ tie: 500 }]);
  });

  it("displaces an unanswered slip that was undone, which might yet arrive", async () => {
    const { editor, sent, answer, felt } = seated();
    editor.add("banker", 500);
    editor.undo();
    await answer(refuse("unavailable"));
    expect(felt()).toEqual([{ banker: 500 }, { banker: "removing" }]);
    expect(sent.at(-1)).toMatchObject({ bets: {}, rev: 2 });
  });

  it("keeps a chip whose answer comes before its update", async () => {
    const { editor, sent, answer, update, felt } = seated();
    editor.add("tie", 500);
    await answer({ ok: true });
    expect([editor.$state.get().stakes, sent.length]).toEqual([{ tie: 500 }, 1]);
    update(sent[0]);
    expect(felt()).toEqual([{ tie: 500 }, {}]);
  });

  it("holds back a spot under its minimum, sends it once it is reached, and returns one that never is", async () => {
    const { editor, sent, accept, change, felt } = seated();
    editor.add("tie", 100);
    editor.add("player", 400);
    editor.add("banker", 500);
    await accept();
    expect(felt()).toEqual([
      { tie: 100, player: 400, banker: 500 },
      { tie: "short", player: "short" },
    ]);
    editor.add("player", 100);
    await accept();
    expect(sent.map(({ bets }) => bets)).toEqual([{ banker: 500 }, { banker: 500, player: 500 }]);
    change({ phase: "dealing" });
    expect(editor.$state.get().stakes).toEqual({ banker: 500, player: 500 });
    expect(editor.$state.get().returned).toMatchObject({
      bets: ["tie"],
      error: { message: "Tie takes 5 to 5,000 chips" },
    });
  });

  it("fills a spot to its maximum, and then refuses only the chip too many", () => {
    const { editor } = seated();
    editor.add("playerPair", 10_000);
    editor.add("playerPair", 100_000);
    expect(editor.add("playerPair", 100)).toBe(false);
    expect(editor.$state.get().stakes).toEqual({ playerPair: 50_000 });
    expect(editor.$state.get().returned.error.message).toBe("Player Pair takes 1 to 500 chips");
  });

  it("counts waiting chips against the balance", () => {
    const { editor } = seated(600);
    editor.add("tie", 200);
    expect(editor.add("banker", 500)).toBe(false);
    expect(editor.$state.get().returned.error.code).toBe("insufficient-chips");
  });

  it("stops saying that chips are short once there are enough", () => {
    const { editor, change } = seated(0);
    editor.add("banker", 500);
    change({}, { balance: 400 });
    expect(editor.$state.get().returned.error.code).toBe("insufficient-chips");
    change({}, { balance: 500 });
    expect(editor.$state.get().returned).toBeNull();
  });

  it("undoes each step, a clear and a double included", () => {
    const { editor } = seated();
    editor.add("banker", 500);
    editor.double();
    editor.clear();
    const steps = [1, 2, 3].map(() => editor.undo() && editor.$state.get().wish);
    expect(steps).toEqual([{ banker: 1000 }, { banker: 500 }, {}]);
    expect(editor.$state.get().can.undo).toBe(false);
  });

  it("copies a neighbour's slip whole in place of its own, or not at all if it is too dear", () => {
    const { editor } = seated(10_000);
    editor.add("player", 500);
    expect(editor.copy({ banker: 10_000, tie: 500 })).toBe(false);
    expect(editor.$state.get()).toMatchObject({
      wish: { player: 500 },
      returned: { error: { code: "insufficient-chips" } },
    });
    editor.copy({ banker: 9_500, tie: 500 });
    expect(editor.$state.get().wish).toEqual({ banker: 9_500, tie: 500 });
  });

  it("repeats the last slip that was played, as far as the table offers its bets", () => {
    const { editor } = seated(10_000, { banker: 2500, dragon7: 500 });
    expect(editor.$state.get().can.repeat).toBe(true);
    editor.repeat();
    expect([editor.$state.get().stakes, editor.$state.get().can.repeat]).toEqual([{ banker: 2500 }, false]);
  });

  it("goes back to the confirmed slip, and says what stands, when betting has closed", async () => {
    const { editor, accept, answer, change } = seated();
    editor.add("banker", 500);
    await accept();
    editor.add("tie", 500);
    change({ phase: "dealing" });
    await answer(refuse("betting-closed"));
    expect(editor.$state.get().stakes).toEqual({ banker: 500 });
    expect(editor.$state.get().returned).toMatchObject({
      bets: ["tie"],
      standing: { banker: 500 },
      error: { code: "betting-closed" },
    });
  });

  it("follows another tab, and builds on its slip", async () => {
    const { editor, sent, accept, update } = seated();
    editor.add("banker", 500);
    await accept();
    update({ bets: { player: 2500 }, rev: 7 });
    expect(editor.$state.get().can.undo).toBe(false);
    editor.add("tie", 500);
    expect([sent.at(-1).bets, sent.at(-1).rev]).toEqual([{ player: 2500, tie: 500 }, 8]);
  });

  it("never carries chips into the next round, and keeps that round's when the old slip is refused", async () => {
    const { editor, sent, answer, nextRound } = seated();
    editor.add("banker", 500);
    editor.add("banker", 500);
    nextRound();
    expect(editor.$state.get().stakes).toEqual({});
    editor.add("tie", 500);
    await answer(refuse("wrong-round", { sent: 1, round: 2 }));
    expect(sent.map(({ bets }) => bets)).toEqual([{ banker: 500 }, { tie: 500 }]);
  });
});
