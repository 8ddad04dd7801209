import { describe, expect, it, onTestFinished } from "vitest";
import { DECK, fullShoe, hashPayTable, verifyShoe, withoutCards } from "../../shared/src/index.ts";
import { DishonestServer } from "./dishonest-server.ts";

const NOTHING_COUNTED = { unopened: [], withoutCards: [], failures: [] };
const failed = (fault, round = 2) => ({ failures: [{ shoe: expect.any(Number), round, fault }] });

/** A table whose first round was honest and green, with bets open on its second. */
async function afterOneRound() {
  const server = await DishonestServer.open();
  onTestFinished(() => server.device.close());
  await server.playRound();
  expect(server.device.state.fairness.verdict).toBe("verified");
  await server.nextRound();
  return server;
}

function countsOf({ device }) {
  const { verdict: _verdict, ...counts } = device.state.fairness;
  return counts;
}

/** The same rank in another suit, so that only the card itself is wrong. */
const otherSuit = (card) => card[0] + (card[1] === "S" ? "H" : "S");
const changeCard = ({ player: [first, ...rest], banker }) => ({ player: [otherSuit(first), ...rest], banker });
const withoutAnn = (exchange) => ({ ...exchange, shares: exchange.shares.filter(({ guest }) => guest !== "ann") });
const doubled = (offers) =>
  offers.map((offer) => ({ ...offer, lines: offer.lines.map((line) => ({ ...line, pays: 2 * line.pays + 1 })) }));

/** Only the tens that are left, from which every round is a tie. */
function onlyTens({ currentShoe }, change) {
  const left = [...currentShoe.left].map((count, place) => ("TJQK".includes(DECK[place][0]) ? count : "0")).join("");
  return { currentShoe: { ...currentShoe, left, ...change } };
}
const results = (count) => Array(count).fill({ winner: "tie" });

/** It sees the cards of round 2 and goes on to round 3, while the device hears nothing. */
async function behindHerBack(server, play) {
  await server.learnCards();
  server.isHiding = true;
  await play();
  await server.nextRound();
  await server.rejoin();
}

/** Each plays round 2. `counted` is what the device must then hold against the table. */
const CHEATS = {
  "changes a card": {
    counted: failed("wrongCards"),
    record: "wrongCards",
    async play(server) {
      await server.learnCards();
      await server.finish(server.draw(changeCard));
    },
  },
  "holds back its own share": {
    counted: failed("serverShareWithheld"),
    record: "serverShareWithheld",
    async play(server) {
      await server.learnCards();
      server.shares.server = null;
      await server.finish();
    },
  },
  "holds back the share of a player of its own": {
    counted: { unopened: [2] },
    async play(server) {
      await server.learnCards();
      server.shares.sid = null;
      await server.finish();
    },
  },
  "swaps the share of a player of its own": {
    counted: failed("wrongShare"),
    record: "wrongShare",
    async play(server) {
      await server.learnCards();
      server.shares.sid = "0".repeat(32);
      await server.finish();
    },
  },
  "drops the honest share": {
    counted: { unopened: [2] },
    async play(server) {
      await server.learnCards();
      server.shares.ann = null;
      await server.finish();
    },
  },
  "takes the honest share off the list once it has seen it": {
    counted: failed("drawnAgain"),
    async play(server) {
      await server.learnCards();
      await server.list(withoutAnn);
      await server.finish();
    },
  },
  "asks twice": {
    counted: failed("drawnAgain"),
    async play(server) {
      await server.learnCards();
      await server.rejoin({ exchange: undefined });
      await server.askAgain();
      await server.list();
      await server.finish();
    },
  },
  "forces a reload, and asks again": {
    counted: failed("drawnAgain"),
    async play(server) {
      await server.learnCards();
      server.view = { ...server.view, exchange: undefined };
      await server.reload();
      await server.list();
      await server.finish();
    },
  },
  "forces a reload, and shows another list": {
    counted: failed("drawnAgain"),
    async play(server) {
      await server.learnCards();
      server.isHiding = true;
      await server.list();
      await server.reload();
      await server.finish();
    },
  },
  "opens the betting again once it knows the cards": {
    counted: failed("drawnAgain"),
    async play(server) {
      await server.learnCards();
      await server.emit({ type: "phaseChanged", phase: "betting", deadline: null });
      await server.finish();
    },
  },
  "voids the round after seeing the shares": {
    counted: { withoutCards: [2] },
    async play(server) {
      await server.learnCards();
      await server.voidRound();
    },
  },
  "voids the round, and records it as played and paid": {
    counted: { withoutCards: [2] },
    async play(server) {
      await server.learnCards();
      server.isHiding = true;
      await server.finish();
      await server.voidRound();
      server.rounds.pop();
      server.history.pop();
      await server.rejoin();
    },
  },
  "skips the round unseen, and has no record of it": {
    counted: { withoutCards: [2] },
    play: (server) => behindHerBack(server, () => {}),
  },
  "records the round as played unseen, and never pays it": {
    counted: { withoutCards: [2] },
    play: (server) => behindHerBack(server, () => server.deal()),
  },
  "records the round as played unseen, and only returns her stakes": {
    counted: failed("slipChanged"),
    play: (server) => behindHerBack(server, () => server.deal().then(() => server.pay(null))),
  },
  "changes a card unseen": {
    counted: failed("wrongCards"),
    record: "wrongCards",
    play: (server) => behindHerBack(server, () => server.finish(server.draw(changeCard))),
  },
  "drops the honest share unseen": {
    counted: { unopened: [2] },
    play: (server) =>
      behindHerBack(server, () => {
        server.shares.ann = null;
        return server.finish();
      }),
  },
  "shows the cards, and never pays": {
    counted: { withoutCards: [2] },
    async play(server) {
      await server.learnCards();
      await server.deal();
      await server.nextRound();
    },
  },
  "changes her bet after seeing the shares": {
    counted: failed("slipChanged"),
    record: "wrongSlips",
    async play(server) {
      await server.learnCards();
      server.slips.ann = { tie: 1_500 };
      await server.finish();
    },
  },
  "lists a slip that she did not make": {
    counted: { unopened: [2] },
    async play(server) {
      await server.ask();
      server.slips.ann = { tie: 1_500 };
      await server.list();
      await server.finish();
    },
  },
  "changes the pay table after seeing the shares": {
    counted: failed("slipChanged"),
    async play(server) {
      await server.learnCards({ banker: 500, player: 500, tie: 500 });
      await server.emit({ type: "settingsChanged", settings: { offers: doubled(server.view.offers) } });
      await server.finish();
    },
  },
  "lists a pay table that is not the one shown": {
    counted: { unopened: [2] },
    async play(server) {
      await server.ask();
      await server.list((exchange) => ({ ...exchange, payTable: hashPayTable(doubled(server.view.offers)) }));
      await server.finish();
    },
  },
  "joins two cards in one, to count the hand wrongly": {
    counted: failed("wrongCards"),
    async play(server) {
      await server.learnCards();
      server.isHiding = true;
      await server.finish();
      const { player, banker } = server.view.hands;
      await server.rejoin({ hands: { player: [player.join()], banker } });
    },
  },
  ...Object.fromEntries(
    Object.entries({
      "": {},
      ", with more results than there were rounds": { results: results(9) },
      ", in a new shoe with more results than there were rounds": { number: 2, results: results(9) },
    }).map(([how, change]) => [
      `takes cards out of the shoe on a rejoin${how}`,
      {
        counted: failed("wrongCardsLeft"),
        record: "wrongCardsLeft",
        async play(server) {
          await server.rejoin(onlyTens(server.view, change));
          await server.playRound();
        },
      },
    ]),
  ),
  "puts cards back in the shoe on a rejoin, and forgets their result": {
    counted: failed("wrongCardsLeft"),
    record: "wrongCardsLeft",
    async play(server) {
      const { currentShoe } = server.view;
      const left = withoutCards(fullShoe(1), [currentShoe.burnCard]);
      await server.rejoin({ currentShoe: { ...currentShoe, left, results: [] } });
      await server.playRound();
    },
  },
};

describe("a dishonest server", () => {
  it.each(Object.entries(CHEATS))("is found out when it %s", async (_, { play, counted, record }) => {
    const server = await afterOneRound();
    await play(server);
    expect([...(server.verdicts.get(2) ?? [])]).not.toContain("verified");
    expect(countsOf(server)).toEqual({ ...NOTHING_COUNTED, ...counted });
    const digests = server.revealed.filter(({ round }) => round === 2).map(({ digest }) => digest);
    expect(new Set(digests).size).toBeLessThanOrEqual(1);
    if (record) expect(verifyShoe(server.record)).toEqual({ ok: false, fault: record, round: 2 });

    await server.reload();
    expect(server.device.state.fairness.verdict).not.toBe("verified");
    expect(countsOf(server)).toEqual({ ...NOTHING_COUNTED, ...counted });
  });

  it("is found out by the record alone when it changes another guest's bet", async () => {
    const server = await afterOneRound();
    await server.learnCards();
    server.slips.bob = { [server.draw().winner]: 50_000 };
    await server.finish();
    expect(server.device.state.fairness.verdict).toBe("verified");
    expect(verifyShoe(server.record)).toEqual({ ok: false, fault: "wrongSlips", round: 2 });
  });

  it("gets no share and no green shield from a device that it does not list", async () => {
    const server = await afterOneRound();
    await server.ask();
    await server.list(withoutAnn);
    await server.finish();
    expect([[...server.verdicts.get(2)], server.revealed.length]).toEqual([["checked"], 1]);
  });

  it("is counted when it voids a round that it has shown and paid", async () => {
    const server = await afterOneRound();
    await server.playRound();
    await server.nextRound({ type: "roundVoided", round: 2, reason: "Oops" });
    expect(countsOf(server)).toEqual({ ...NOTHING_COUNTED, withoutCards: [2] });
  });

  it("is found out when it takes the same bet on a round that it has played, and deals it again", async () => {
    const server = await afterOneRound();
    const open = server.view;
    await server.playRound();
    const { exchange } = server.view;
    server.you = { ...server.you, settlement: null };
    await server.rejoin({ exchange: undefined, ...open });
    await server.emit({ type: "sharesListed", exchange });
    await server.finish();
    expect(server.device.state.fairness).toMatchObject({ verdict: "failed", ...failed("drawnAgain") });
  });

  it("is found out when it goes back to a round that the device missed", async () => {
    const server = await afterOneRound();
    await server.nextRound();
    await server.playRound();
    await server.nextRound();
    await server.rejoin({ round: 2, ...onlyTens(server.view, { results: results(9) }) });
    await server.playRound();
    expect(server.device.state.fairness).toMatchObject({ verdict: "failed", ...failed("drawnAgain") });
  });

  it("cannot use a share that it has seen on a copy of the tab that was made before the reveal", async () => {
    const server = await afterOneRound();
    await server.ask();
    const copy = server.storage.get();
    await server.list();
    server.storage.set(copy);
    server.isHiding = true;
    await server.list();
    await server.reload();
    await server.finish();
    expect([...server.verdicts.get(2)]).toEqual(["checked"]);
  });
});

describe("the same server, playing honestly", () => {
  it("gets a green shield in every round, with a bet or without, and its record holds", async () => {
    const server = await afterOneRound();
    for (const bets of [{ tie: 500 }, {}, { banker: 2_500 }]) {
      await server.playRound(bets);
      await server.nextRound();
    }
    expect([...server.verdicts.values()]).toEqual(Array(4).fill(new Set(["verified"])));
    expect([countsOf(server), verifyShoe(server.record)]).toEqual([NOTHING_COUNTED, { ok: true }]);
  });

  it("gets the same share again after a reload, and a green shield", async () => {
    const server = await afterOneRound();
    await server.learnCards();
    server.shares.ann = null;
    await server.reload();
    await server.finish();
    expect(server.device.state.fairness).toEqual({ verdict: "verified", ...NOTHING_COUNTED });
  });

  it("is cleared of a round whose end the device missed, and is green in the next", async () => {
    const server = await afterOneRound();
    await behindHerBack(server, () => server.finish());
    await server.playRound();
    expect(server.device.state.fairness).toEqual({ verdict: "verified", ...NOTHING_COUNTED });
  });

  it("is not accused when news of her next slip overtakes the table's frames", async () => {
    const server = await afterOneRound();
    await server.playRound();
    await server.tell({ round: 3, bets: { tie: 500 }, rev: 1, settlement: null });
    expect(server.device.state.fairness).toEqual({ verdict: "verified", ...NOTHING_COUNTED });
  });

  it("raises one alarm when it goes back to a backup, and is then green again", async () => {
    const server = await afterOneRound();
    const backup = structuredClone({ view: { exchange: undefined, ...server.view }, you: server.you });
    const playTwo = async () => {
      await server.playRound();
      await server.nextRound();
      await server.playRound();
    };
    await playTwo();
    server.you = backup.you;
    await server.rejoin(backup.view);
    await playTwo();
    expect(server.device.state.fairness).toEqual({ ...NOTHING_COUNTED, verdict: "verified", ...failed("drawnAgain") });
  });
});
