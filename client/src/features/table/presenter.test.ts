import { applyEvent, newView, resultOf, settingsOf, settleSlip, showdownOf } from "@baccarat/shared";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { Presenter } from "./presenter.ts";

const phase = (name) => ({ type: "phaseChanged", phase: name, deadline: null });
const cards = (dealt) => ({
  type: "cardsDealt",
  cards: Object.entries(dealt).map(([position, card]) => ({ position, card })),
});
const squeeze = (player, banker, ...turned) => ({
  type: "squeezeChanged",
  squeeze: { player, banker, turned, people: [{ id: "ann", name: "Ann" }] },
});
const OPENING = [phase("dealing"), cards({ P1: "2H", B1: "KC", P2: "QS", B2: "5D" })];

/** A player with 25 on Banker, at a table that the test deals with no pause at all. */
function watch() {
  const view = applyEvent(newView("t", settingsOf({ name: "T", variant: "classic" })), phase("betting"));
  let state = {
    status: "live",
    role: "player",
    view,
    fairness: { verdict: null },
    you: { bets: { banker: 2500 }, balance: 7500, settlement: null },
  };
  const presenter = new Presenter({ ...state, view: null });
  const history = [];
  presenter.$state.listen(() => history.push(presenter.$state.get()));
  const receive = (events, you = {}) => {
    state = { ...state, view: events.reduce(applyEvent, state.view), you: { ...state.you, ...you } };
    state.fairness = { verdict: state.view.result && "verified" };
    presenter.receive(state, events);
  };
  const playOut = () => {
    receive(OPENING);
    receive([phase("playerThirdCard"), cards({ P3: "4C" })]);
    receive([phase("bankerThirdCard"), cards({ B3: "2S" })]);
    receive([phase("settlement"), { type: "roundSettled", result: resultOf(state.view.hands), payouts: { top: [] } }]);
    receive([], { balance: 12_375, settlement: { paid: 4875, net: 2375 } });
  };
  const nextRound = () =>
    receive([{ type: "roundStarted", round: 2 }, phase("betting")], { bets: {}, settlement: null });
  receive([]);
  return { presenter, history, receive, playOut, nextRound, latest: () => state };
}

const faceUp = ({ faces }) => Object.values(faces).filter((face) => face === "up").length;

describe("a presenter", () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  it.each([false, true])("gives nothing away before the last card is up (table moved on: %s)", (movesOn) => {
    const { presenter, history, playOut, nextRound } = watch();
    playOut();
    if (movesOn) nextRound();
    vi.runAllTimers();
    const firstRound = history.filter(({ view }) => view.round === 1);
    for (const shown of firstRound.filter((each) => faceUp(each) < 6)) {
      expect(shown.view).toMatchObject({ result: null, payouts: null, currentShoe: { results: [] } });
      expect(shown).toMatchObject({ fairness: { verdict: null }, checked: null });
      expect(shown.view.phase).not.toBe("settlement");
      expect(shown.you).toMatchObject({ balance: 7500, settlement: null });
      expect(shown.view.decisions.player !== null).toBe(faceUp(shown) >= 4);
      expect(shown.view.decisions.banker !== null).toBe(faceUp(shown) >= 5);
      expect("B3" in shown.faces && faceUp(shown) < 5).toBe(false);
    }
    expect(firstRound.at(-1)).toMatchObject({ view: { result: { winner: "banker" } }, you: { balance: 12_375 } });
    expect(presenter.$state.get()).toMatchObject({ isBehind: false, view: { round: movesOn ? 2 : 1 } });
  });

  it("holds back a heat's new stacks and seats until the last card is up", () => {
    const { presenter, history, receive, playOut } = watch();
    const heat = (state) => ({ type: "heatChanged", heat: { state, seats: [] } });
    receive([heat("playing"), { type: "seatingChanged", seating: [{ id: "ann" }] }]);
    history.length = 0;
    playOut();
    receive([heat("ended"), { type: "seatingChanged", seating: [] }]);
    vi.runAllTimers();
    const seen = history
      .filter((shown) => faceUp(shown) < 6)
      .map(({ view }) => `${view.heat.state} ${view.seating.length}`);
    expect(new Set(seen)).toEqual(new Set(["playing 1"]));
    expect(presenter.$state.get().view).toMatchObject({ heat: { state: "ended" }, seating: [] });
  });

  it("shows the deal as begun while shares are exchanged", () => {
    const { presenter, receive } = watch();
    receive([{ type: "sharesAsked", sharesDue: { asked: ["ann"], until: 300 } }]);
    expect(presenter.$state.get().view.phase).toBe("dealing");
  });

  it("remembers how the last round was checked once the next has opened", () => {
    const { presenter, playOut, nextRound } = watch();
    playOut();
    nextRound();
    vi.runAllTimers();
    expect(presenter.$state.get()).toMatchObject({
      view: { round: 2 },
      checked: { view: { round: 1 }, verdict: "verified" },
    });
  });

  it("shows a round at once to someone who arrives during it", () => {
    const { playOut, latest } = watch();
    playOut();
    const late = new Presenter({ ...latest(), view: null });
    late.receive(latest(), []);
    expect([faceUp(late.$state.get()), late.$state.get().view.result.winner]).toEqual([6, "banker"]);
  });

  it("holds a squeezed hand until the table says that it is turned", () => {
    const { presenter, receive } = watch();
    receive([...OPENING, squeeze(null, "ann", "P1", "P2")]);
    vi.runAllTimers();
    expect(presenter.$state.get()).toMatchObject({
      faces: { P1: "up", P2: "up", B1: "held", B2: "held" },
      squeeze: { side: "banker", holder: { name: "Ann" }, positions: ["B1", "B2"] },
    });
    receive([squeeze(null, "ann", "P1", "P2", "B2")]);
    vi.runAllTimers();
    expect(presenter.$state.get()).toMatchObject({
      faces: { B1: "held", B2: "up" },
      view: { decisions: { player: null } },
    });
    receive([squeeze(null, "ann", "P1", "P2", "B2", "B1")]);
    vi.runAllTimers();
    expect(presenter.$state.get()).toMatchObject({ squeeze: null, view: { decisions: { player: { draws: true } } } });
  });

  it("shows someone who arrives in mid-squeeze the same cards turned", () => {
    const { receive, latest } = watch();
    receive([...OPENING, squeeze("ann", null, "P2")]);
    const late = new Presenter({ ...latest(), view: null });
    late.receive(latest(), []);
    expect(late.$state.get().faces).toEqual({ P1: "held", P2: "up", B1: "down", B2: "down" });
    expect(late.$state.get().view.decisions).toEqual({ player: null, banker: null });
  });

  it("opens Player's hand first when the dealer turns the rest", () => {
    const { history, receive } = watch();
    receive([...OPENING, squeeze("ann", null, "P1")]);
    vi.runAllTimers();
    receive([squeeze(null, null, "P1", "P2", "B1", "B2")]);
    vi.runAllTimers();
    expect(history.filter(({ faces }) => faces.P2 !== "up" && faces.B1 && faces.B1 !== "down")).toEqual([]);
    expect(faceUp(history.at(-1))).toBe(4);
  });

  it("drops a third card that a correction takes back, and deals its successor afresh", () => {
    const { presenter, receive } = watch();
    receive([...OPENING, phase("playerThirdCard"), cards({ P3: "4C" })]);
    vi.runAllTimers();
    receive([{ type: "cardCorrected", correction: { position: "P1", card: "7H" } }, phase("dealing")]);
    expect(Object.keys(presenter.$state.get().faces)).not.toContain("P3");
    receive([
      { type: "cardCorrected", correction: { position: "P1", card: "3H" } },
      phase("playerThirdCard"),
      cards({ P3: "9C" }),
    ]);
    expect(presenter.$state.get().faces.P3).toBe("down");
  });

  it("shows a round that is paid again at once, and never beside its first payment", () => {
    const { presenter, receive, latest } = watch();
    const pay = () => settleSlip({ banker: 2500 }, latest().view.offers, showdownOf(latest().view.hands));
    receive([phase("dealing"), cards({ P1: "KS", B1: "4C", P2: "6H", B2: "4D" })]);
    receive([phase("settlement"), { type: "roundSettled", result: resultOf(latest().view.hands), payouts: null }]);
    receive([], { balance: 12_375, settlement: pay() });
    vi.runAllTimers();
    const hands = { player: ["KS", "6H"], banker: ["4C", "AD", "KD"] };
    receive([{ type: "roundCorrected", hands, corrections: [], result: resultOf(hands), payouts: null }]);
    expect(faceUp(presenter.$state.get())).toBe(5);
    expect(presenter.$state.get()).toMatchObject({ view: { result: { winner: "player" } }, you: { settlement: null } });
    receive([], { balance: 7500, settlement: pay() });
    expect(presenter.$state.get()).toMatchObject({
      isBehind: false,
      you: { balance: 7500, settlement: { net: -2500 } },
    });
  });

  it("leaves a void round without finishing its deal", () => {
    const { presenter, history, receive, nextRound } = watch();
    receive(OPENING);
    nextRound();
    vi.runAllTimers();
    expect([presenter.$state.get().view.round, Math.max(...history.map(faceUp))]).toEqual([2, 0]);
  });
});
