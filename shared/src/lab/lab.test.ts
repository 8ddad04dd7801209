import { describe, expect, it } from "vitest";
import { DECK } from "../rules/cards.ts";
import { allEndings } from "../rules/endings.ts";
import { exactOdds } from "../rules/odds.ts";
import { cardsInOrder, dealRound, showdownOf } from "../rules/round.ts";
import { settleSlip } from "../rules/settlement.ts";
import { roundsOfShoe } from "../rules/shoe.ts";
import { payTable, VARIANT_IDS } from "../rules/variants.ts";
import { Cashier } from "./cashier.ts";
import { FastShoe, seededShoes } from "./fast-shoe.ts";
import { seededRandom } from "./random.ts";
import { formatShare } from "./share.ts";
import { Simulation, simulate } from "./simulation.ts";
import { SYSTEMS } from "./systems.ts";

const ENDINGS = allEndings();
const BET = { banker: 2_500 };

function firstShoes(count, seed, decks) {
  const shoes = seededShoes(seed, decks);
  return Array.from({ length: count }, () => shoes.next().value);
}

describe("the fast tables", () => {
  const shoe = new FastShoe(1, "any");
  function differs(cards) {
    shoe.cards.set(cards.map((card) => DECK.indexOf(card)));
    shoe.cardsGone = 0;
    const [fast, hands] = [ENDINGS[shoe.deal()], dealRound(cards)];
    return JSON.stringify([fast, shoe.cardsGone]) !== JSON.stringify([showdownOf(hands), cardsInOrder(hands).length]);
  }
  const ONE_OF_EACH_VALUE = DECK.slice(0, 10);

  it("count and pair every two cards in either hand as the table does", () => {
    const pairs = DECK.flatMap((a) => DECK.map((b) => [a, b]));
    const rounds = pairs.flatMap(([a, b]) => [
      [a, "2H", b, "3D", "4C", "5S"],
      ["2H", a, "3D", b, "4C", "5S"],
    ]);
    expect([rounds.length, rounds.filter(differs)]).toEqual([2 * 52 * 52, []]);
  });

  it("draw as the table does for every two totals and every fifth and sixth card", () => {
    const rounds = [0, 1, 2, 3].reduce(
      (starts) => starts.flatMap((start) => ONE_OF_EACH_VALUE.map((card) => [...start, card])),
      [["KH", "QH"]],
    );
    expect([rounds.length, rounds.filter(differs)]).toEqual([10_000, []]);
  });

  it.each(VARIANT_IDS)("pay every ending of every bet of %s as the table does", (variant) => {
    const table = payTable(variant);
    const cashier = new Cashier(table, 8);
    for (const [place, { bet }] of table.entries()) {
      const stakes = Float64Array.from(table, (_, other) => (other === place ? 3_700 : 0));
      const paid = ENDINGS.map((_, ending) => cashier.settle(stakes, ending));
      expect(paid).toEqual(ENDINGS.map((showdown) => settleSlip({ [bet]: 3_700 }, table, showdown).net));
    }
  });

  it.each([1, 6, 8])("burn and stop at the cut card as the table does, with %i decks", (decks) => {
    const slip = { banker: 2_500, perfectPair: 300, big: 700 };
    const rounds = firstShoes(60, "cut", decks).flatMap((cards) => [...roundsOfShoe(cards)]);
    const net = rounds.reduce(
      (sum, { hands }) => sum + settleSlip(slip, payTable("classic"), showdownOf(hands)).net,
      0,
    );
    expect(simulate({ shoes: 60, seed: "cut", decks, variant: "classic", bet: slip })).toMatchObject({
      rounds: rounds.length,
      wagered: rounds.length * 3_500,
      net,
    });
  });
});

describe("a system's stakes", () => {
  const RESULTS = "LLLWLWWWWWLLW";

  it.each(
    Object.entries({
      flat: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
      martingale: [1, 2, 4, 8, 1, 2, 1, 1, 1, 1, 1, 2, 4, 1],
      paroli: [1, 1, 1, 1, 2, 1, 2, 4, 1, 2, 4, 1, 1, 2],
      fibonacci: [1, 1, 2, 3, 1, 2, 1, 1, 1, 1, 1, 1, 2, 1],
      dalembert: [1, 2, 3, 4, 3, 4, 3, 2, 1, 1, 1, 2, 3, 2],
      labouchere: [5, 6, 7, 8, 8, 10, 9, 9, 5, 5, 5, 6, 7, 7],
      "1-3-2-6": [1, 1, 1, 1, 3, 1, 3, 2, 6, 1, 3, 1, 1, 3],
    }),
  )(`go as worked out for %s after ${RESULTS}`, (system, expected) => {
    const progression = SYSTEMS[system](1_000);
    const units = [progression.units];
    for (const result of RESULTS) {
      progression.after(result === "W");
      units.push(progression.units);
    }
    expect(units).toEqual(expected);
  });

  it.each([1, 3, 5, 12, 1_000, 1e9])("follow a Labouchère line kept on paper, up to %i units", (most) => {
    const random = seededRandom("line");
    const progression = SYSTEMS.labouchere(most);
    const [given, onPaper] = [[], []];
    let line = [1, 2, 3, 4];
    for (const chance of [0.5, 0.1, 0.9, 0.34, 0.02, 0.6, 0.4]) {
      for (let round = 0; round < 1_000; round++) {
        const units = Math.min(most, line.length > 1 ? line[0] + line.at(-1) : line[0]);
        given.push(progression.units);
        onPaper.push(units);
        const won = random() < chance;
        progression.after(won);
        line = won ? line.slice(1, -1) : [...line, units];
        if (line.length === 0) line = [1, 2, 3, 4];
      }
    }
    expect(given).toEqual(onPaper);
  });

  it.each(["follow", "oppose"])("%s the last winner, hold on a tie, and stop at the maximum and at ruin", (pick) => {
    const options = { shoes: 60, sessionShoes: 2, seed: 5, max: 30_000, bankroll: 90_000 };
    const martingale = ({ last, winners }) => {
      const [stake] = Object.values(last?.slip ?? BET);
      const next = !last || last.net > 0 ? 2_500 : last.net < 0 ? Math.min(2 * stake, 30_000) : stake;
      const winner = winners.findLast((each) => each !== "tie");
      return { [!winner || (winner === "banker") === (pick === "follow") ? "banker" : "player"]: next };
    };
    const { houseEdge, interval, total, ...own } = simulate({ ...options, system: martingale });
    expect(simulate({ ...options, system: "martingale", bet: BET, pick })).toMatchObject(own);
    expect(own.ruined).toBeGreaterThan(0.2);
    expect(Math.min(...own.paths.flat().map(([, net]) => net))).toBeGreaterThanOrEqual(-90_000);
  });
});

describe("a simulation", () => {
  it("reports sessions as their paths show them", () => {
    const report = simulate({ system: "dalembert", bet: BET, shoes: 40, seed: 1 });
    const nets = report.paths.map((path) => path.map(([, net]) => net));
    const falls = nets.flatMap((path) => path.map((net, round) => Math.max(...path.slice(0, round + 1)) - net));
    const ends = nets.map((path) => path.at(-1));
    expect(report).toMatchObject({
      sessions: 40,
      net: ends.reduce((sum, net) => sum + net),
      ahead: ends.filter((net) => net > 0).length / 40,
      ruined: 0,
      worstDrawdown: Math.max(...falls),
    });
    const counted = report.endings.map(({ from, to }) => ends.filter((net) => net > from && net <= to).length);
    expect([counted, counted.reduce((sum, count) => sum + count)]).toEqual([
      report.endings.map(({ count }) => count),
      40,
    ]);
  });

  it("repeats by its seed, in parts or whole, in a report that does not grow", () => {
    const options = { system: "labouchere", bet: BET, shoes: 3_000, sessionShoes: 30, seed: "Macau" };
    const inParts = new Simulation(options);
    while (inParts.progress < 1) inParts.play(7);
    const report = inParts.report();
    expect(report).toEqual(simulate(options));
    expect(simulate({ ...options, seed: "macau" }).net).not.toBe(report.net);
    expect(
      Math.max(...[report.total, report.endings, report.paths, ...report.paths].map(({ length }) => length)),
    ).toBeLessThan(260);
    expect(firstShoes(1, "Macau")[0].slice(0, 6).join(" ")).toBe("AS QC QC 3C QD 8D");
  });

  it("calls nobody ruined who ends ahead, and no loss greater than the stake", () => {
    const { ahead, ruined } = simulate({ system: "1-3-2-6", bet: BET, bankroll: 2_500, shoes: 500, seed: 1 });
    expect(ahead + ruined).toBeCloseTo(1, 9);
    expect(simulate({ bet: { tie: 500 }, shoes: 1, decks: 1, seed: 1 }).interval.low).toBe(-1);
  });

  it("deals only from a whole shoe of cards", () => {
    expect(() => [...roundsOfShoe(DECK.slice(1))]).toThrow("not 51 cards");
    expect(() => [...roundsOfShoe(DECK.map((card) => card.toLowerCase()))]).toThrow('"as" is not a card');
  });

  it("shows a function the cards that a player has seen, and lets it sit out", () => {
    const [cards] = firstShoes(1, "seen");
    const rounds = [...roundsOfShoe(cards)];
    let lastSeen = [];
    const system = ({ round, seen }) => {
      lastSeen = seen();
      return round % 2 ? BET : {};
    };
    expect(simulate({ system, shoes: 1, seed: "seen" }).rounds).toBe(Math.floor(rounds.length / 2));
    expect(lastSeen).toEqual([cards[0], ...rounds.slice(0, -1).flatMap(({ hands }) => cardsInOrder(hands))]);
  });

  it.each([
    [{ bet: {} }, "needs a first bet"],
    [{ bet: { banker: 25 } }, /whole/],
    [{ bet: { banker: 600_000 } }, /5,000/],
    [{ bet: { koi8: 500 } }, /Koi 8/],
    [{ bet: { tie: 500 }, pick: "follow" }, "one of Banker and Player"],
    [{ system: "lucky" }, 'no system called "lucky"'],
    [{ system: () => undefined, bet: undefined }, "returns a slip"],
    [{ system: () => ({ banker: Number.NaN }), bet: undefined }, /whole/],
    [{ system: async () => BET, bet: undefined }, "returns a slip"],
    [{ system: () => BET, pick: "follow" }, "no bet or pick"],
    [{ bankRoll: 5 }, 'no option called "bankRoll"'],
    [{ rules: { tie: 900 } }, 'no house rule called "tie"'],
    [{ system: "labouchere", bankroll: 10_000 }, "first bet of 125"],
    [{ shoes: 0 }, "shoes is a whole number above 0"],
    [{ sessionShoes: 3 }, "10 shoes do not divide into sessions of 3"],
    [{ bankroll: 2_000 }, "cannot cover the first bet of 25"],
    [{ decks: 9 }, "1 to 8 decks"],
  ])("refuses %o", (options, message) => {
    expect(() => simulate({ shoes: 10, bet: BET, ...options })).toThrow(message);
  });
});

describe("the rare loss", () => {
  const UNLIMITED = { system: "martingale", bet: BET, max: 1_000_000_000, shoes: 200, seed: 1 };

  it("is named while Martingale climbs with no limits", () => {
    const { net, rareLoss } = simulate({ ...UNLIMITED, shoes: 10_000 });
    expect(net).toBeGreaterThan(0);
    // Nineteen doublings from 25 and one stake at the maximum. Banker loses 49.32% of the rounds that are not ties.
    expect(rareLoss).toEqual({ losses: 20, cost: 2_500 * (2 ** 19 - 1) + 1_000_000_000, oneIn: 1_400_000 });
  });

  it("stops at the last stake that the bankroll covers", () => {
    const { rareLoss } = simulate({ ...UNLIMITED, bet: { player: 2_500 }, bankroll: 500_000_000, shoes: 5 });
    expect(rareLoss).toEqual({ losses: 17, cost: 2_500 * (2 ** 17 - 1), oneIn: 100_000 });
  });

  it.each([
    ["it has come", { max: 500_000 }],
    ["a session was ruined", { bankroll: 500_000 }],
    ["the stake never rises", { system: "flat", bankroll: 75_000, shoes: 1 }],
    ["the stake rises only after a win", { system: "paroli" }],
    ["no session is long enough", { decks: 1 }],
    ["one bet can win as another loses", { bet: { ...BET, tie: 500 } }],
  ])("is not named when %s", (_, options) => {
    expect(simulate({ ...UNLIMITED, ...options }).rareLoss).toBeNull();
  });

  it("is not rounded out of a share of sessions", () => {
    expect([0, 0.00002, 0.22, 0.99998, 1].map(formatShare).join(" ")).toBe("0.00% <0.01% 22.00% >99.99% 100.00%");
  });
});

describe("the odds of a part-dealt shoe", () => {
  it("equal a count of every order of the cards that are left", () => {
    const left = ["AS", "AS", "AH", "4D", "5C", "KS", "TS", "8H"];
    const gone = [...DECK, ...DECK];
    for (const card of left) gone.splice(gone.indexOf(card), 1);
    const orders = (cards, count) =>
      count === 0
        ? [[]]
        : cards.flatMap((card, place) => orders(cards.toSpliced(place, 1), count - 1).map((rest) => [card, ...rest]));
    const showdowns = orders(left, 6).map((cards) => showdownOf(dealRound(cards)));
    const table = payTable("classic");
    const { combinations, bets } = exactOdds(table, 2, gone.values());
    expect(combinations.total).toBe(showdowns.length);
    for (const { bet, houseEdge } of bets) {
      const net = showdowns.reduce((sum, showdown) => sum + settleSlip({ [bet]: 100 }, table, showdown).net, 0);
      expect(houseEdge).toBeCloseTo(-net / 100 / showdowns.length, 12);
    }
  });

  it.each([
    [["AS", "AS"], "AS is gone more often"],
    [["10h"], '"10h" is not a card'],
    [DECK.slice(5), "5 cards are left"],
  ])("refuse what one deck cannot be", (gone, message) => {
    expect(() => exactOdds([], 1, gone)).toThrow(message);
  });
});
