import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Signals } from "./signals.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Ann holds Player's two cards. `sent` is what the table's nodes are told. */
function tableOf(spectators) {
  const ann = { id: "ann", name: "Ann" };
  const view = {
    hands: { player: ["2H", "QS"], banker: ["KC", "5D"] },
    squeeze: { player: "ann", banker: null, turned: [], people: [ann] },
    crowd: { players: 1, spectators, dealers: 0 },
    muted: [],
  };
  const sent = [];
  const publish = async (_channel, json) => sent.push(JSON.parse(json)[1]);
  const signals = new Signals({ publish }, () => ({ view, seats: new Map([["ann", ann]]) }));
  const pass = (name, fields) => signals.pass({ name, guest: "ann", payload: { table: "t", ...fields } });
  return {
    view,
    sent,
    peel: (amount) => pass("card:peel", { position: "P1", edge: "top", amount }),
    clap: () => pass("table:react", { reaction: "clap" }),
  };
}

it.each([
  [9, 20],
  [99, 20],
  [999, 2],
  [1_999, 1],
])("passes on a second's peels to %i spectators as %i, and then the last", (spectators, count) => {
  const { sent, peel } = tableOf(spectators);
  for (let ms = 0; ms < 1_000; ms++) {
    if (ms > 0) vi.advanceTimersByTime(1);
    peel((ms + 1) / 1_000);
  }
  expect(sent).toHaveLength(count);
  vi.runAllTimers();
  expect([sent.length, sent[0].amount, sent.at(-1).amount]).toEqual([count + 1, 0.001, 1]);
});

it("drops a waiting peel once its card is turned", () => {
  const { view, sent, peel } = tableOf(0);
  peel(0.2);
  peel(0.4);
  view.squeeze.turned = ["P1"];
  vi.runAllTimers();
  expect(peel(0.6).ok).toBe(true);
  expect(sent.map(({ amount }) => amount)).toEqual([0.2]);
});

it.each([
  [9, 20],
  [999, 2],
])("passes on 14 reactions at once to %i spectators, and then %i a second", (spectators, count) => {
  const { sent, clap } = tableOf(spectators);
  const answers = Array.from({ length: 15 }, clap);
  expect([sent.length, answers.at(-1).error.code]).toEqual([14, "rate-limited"]);
  for (let ms = 0; ms < 1_000; ms++) {
    clap();
    vi.advanceTimersByTime(1);
  }
  expect(sent).toHaveLength(14 + count);
});
