import { text } from "node:stream/consumers";
import { afterEach, describe, expect, it } from "vitest";
import { backupText, restoreBackup } from "../../server/src/store/backup.ts";
import { withStore } from "../../server/src/store/open.ts";
import { cardsInOrder, MAX_SHARES, verifyShoe } from "../../shared/src/index.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp, tempDir } from "../support/processes.ts";
import { openRoom } from "../support/rooms.ts";
import { codeOf, eventually, joined, openWithDealer, seatPlayer, stockClient } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

/** On a slow machine an honest device can miss its time, and is then left out for up to 15 rounds. */
const MOST_ROUNDS = 60;

const askedIn = (client) => client.events("sharesAsked").map(({ sharesDue }) => sharesDue.asked);
const givenIn = ({ exchange }) => exchange.shares.flatMap(({ guest, share }) => (share ? guest : []));

/** Plays rounds until one's result passes `test`. Each advance that closes the bets must be answered with the cards. */
async function playUntil(server, dealer, test, { bet, sender = dealer } = {}) {
  for (let rounds = 0; rounds < MOST_ROUNDS; rounds++) {
    await dealer.advanceTo("betting");
    await bet?.();
    expect(codeOf(await sender.ask("dealer:advance", dealer.command({ phase: "betting" })))).toBe("ok");
    expect(await server.view(dealer.table)).toMatchObject({ phase: "dealing", hands: { player: { length: 2 } } });
    await dealer.until(({ phase }) => phase === "dealing");
    await dealer.advanceTo("settlement");
    if (test(dealer.view)) return dealer.view;
  }
  throw new Error(`No round passed ${test}`);
}

async function seatPage(server, table, name) {
  const { id, token } = await server.newPlayer(name);
  return Object.assign(await server.connect(table, "player", { token }), { id });
}

onEachStore("the exchange of shares", (site) => {
  /** It says that it gives shares, and answers nothing. */
  async function seatSilentDevice(table, server = site.other) {
    const client = await seatPlayer(server, table);
    await client.ask("table:join", { table, role: "player", shares: true });
    return Object.assign(client, { id: client.player.id });
  }

  const verdictOf = (page, verdict) => eventually(() => expect(page.state.fairness.verdict).toBe(verdict));

  it("draws from every page's share, for a stock dealer, and never asks a stock player", async () => {
    const dealer = await openWithDealer(site.server);
    const { table } = dealer;
    const [ann, bob] = [await seatPage(site.other, table, "Ann"), await seatPage(site.server, table, "Bob")];
    const [stock, wall] = [await seatPlayer(site.other, table), await site.other.connect(table, "spectator")];
    await dealer.until(({ crowd }) => crowd.players === 3);
    const bet = async () => {
      await ann.until(({ round }) => round === dealer.view.round);
      await ann.bet({ banker: 500, tie: 500 });
      await stock.bet({ player: 500 }, { round: dealer.view.round });
    };
    const { round, currentShoe } = await playUntil(site.other, dealer, (view) => givenIn(view).length === 3, { bet });
    await Promise.all([verdictOf(ann, "verified"), verdictOf(bob, "verified"), verdictOf(wall, "checked")]);
    expect(new Set(askedIn(dealer).flat())).toEqual(new Set([ann.id, bob.id]));
    await eventually(() =>
      expect(stock.heard("you:update").at(-1)).toMatchObject({ round, settlement: { staked: 500 } }),
    );

    const record = await site.other.ok("GET", `/api/tables/${table}/shoes/${currentShoe.number}`);
    expect([verifyShoe(record), record.names]).toEqual([{ ok: true }, { [ann.id]: "Ann", [bob.id]: "Bob" }]);
    const { fixed, ...played } = record.rounds.at(-1);
    expect(fixed.slips).toBe([`${ann.id}:banker=500,tie=500`, `${stock.player.id}:player=500`].sort().join(";"));
    expect(await site.other.ok("GET", `/api/tables/${table}/rounds/${round}`)).toEqual(played);
  });

  it("deals to stock players in the commit that closes their bets", async () => {
    const dealer = await openWithDealer(site.server);
    const stock = await seatPlayer(site.other, dealer.table);
    await dealer.until(({ crowd }) => crowd.players === 1);
    await stock.bet({ player: 500 });
    expect([givenIn(await playUntil(site.other, dealer, () => true)), askedIn(dealer)]).toEqual([["server"], []]);
  });

  it("answers a stock dealer with the cards though a device is silent, on either node, and then waits for it no more", async () => {
    const dealer = await openWithDealer(site.server);
    // Whichever node owns the table, one of the two consoles is on the other.
    const second = await joined(await stockClient(site.other), dealer.table, "dealer", dealer.key);
    for (const [index, sender] of [dealer, second].entries()) {
      const device = await seatSilentDevice(dealer.table, index === 0 ? site.other : site.server);
      const view = await playUntil(site.other, dealer, ({ silent }) => silent?.includes(device.id), { sender });
      expect([givenIn(view), view.exchange.shares.length, askedIn(dealer).at(-1)]).toEqual([
        ["server"],
        1,
        [device.id],
      ]);
    }
    const asks = askedIn(dealer).length;
    await playUntil(site.other, dealer, () => true);
    expect(askedIn(dealer)).toHaveLength(asks);
  });

  it("keeps a secret round's slips from every reader until its contest ends, and erases them with the room", async () => {
    const room = await openRoom(site.server);
    const dealer = await room.dealer({ shoe: "virtual" });
    const ann = await room.seat(dealer, "Ann");
    const { id } = await room.get("/me", ann.player);
    await room.host("POST", "/contests", { rounds: 3, secretRounds: 2 });
    const play = (stake) =>
      playUntil(site.other, dealer, () => true, {
        bet: () => ann.bet({ banker: stake }, { round: dealer.view.round }),
      });
    const read = (path, bearer) => site.other.ok("GET", `/api/tables/${dealer.table}${path}`, { bearer });
    const slipsIn = ({ rounds }) => rounds.map(({ fixed }) => fixed?.slips);
    await play(500);
    await play(61_700);
    const answers = [[...dealer.received]];
    for (const bearer of [undefined, ann.player.token, dealer.key, room.hostKey, site.server.adminKey]) {
      const record = await read("/shoes/1", bearer);
      expect([slipsIn(record), verifyShoe(record)]).toEqual([
        [`${id}:banker=500`, undefined],
        { ok: false, fault: "slipsWithheld", round: 2 },
      ]);
      answers.push(record, await read("/rounds/2", bearer), await read("", bearer));
    }

    await play(700);
    await dealer.until(({ contest }) => contest.state === "ended");
    const record = await read("/shoes/1");
    expect([slipsIn(record), verifyShoe(record)]).toEqual([
      [500, 61_700, 700].map((stake) => `${id}:banker=${stake}`),
      { ok: true },
    ]);
    // With the salt, a slip could be guessed from its hash.
    expect(JSON.stringify(answers)).not.toMatch(new RegExp(`\b61700\b|${record.rounds[1].fixed.salt}`));

    await withStore(site.server.location, "read", async ({ storage }) => {
      const logs = () => storage.contents(room.id).logs();
      expect(await logs()).toContain(`fixedSlips:${dealer.table}:1`);
      await room.host("DELETE", "");
      await eventually(async () => expect(await logs()).toEqual([]));
    });
  });
});

describe("on one server", () => {
  afterEach(cleanUp);

  it("a crowd gives at most 16 shares a round, bettors first, and the others in rotation", async () => {
    const server = await embedServer();
    const dealer = await openWithDealer(server, { seats: null });
    const pages = await Promise.all(Array.from({ length: 22 }, () => seatPage(server, dealer.table)));
    await dealer.until(({ crowd }) => crowd.players === pages.length);
    // The last to sit down, so that they are first only for having bet.
    const bettors = dealer.view.seating.slice(-3).map(({ id }) => pages.find((page) => page.id === id));
    const bet = async () => {
      for (const page of bettors) {
        await page.until(({ round }) => round === dealer.view.round);
        await page.bet({ banker: 500 });
      }
    };
    await playUntil(server, dealer, () => true, { bet });
    const [first] = askedIn(dealer);
    expect([first.length, first.slice(0, 3)]).toEqual([MAX_SHARES, bettors.map(({ id }) => id)]);
    await playUntil(server, dealer, () => new Set(askedIn(dealer).flat()).size === pages.length, { bet });
    const view = await playUntil(server, dealer, (view) => givenIn(view).length === 1 + MAX_SHARES, { bet });
    expect(Math.max(...askedIn(dealer).map(({ length }) => length))).toBe(MAX_SHARES);
    const verdicts = pages.map(({ id }) => (givenIn(view).includes(id) ? "verified" : "checked"));
    await eventually(() => expect(pages.map(({ state }) => state.fairness.verdict)).toEqual(verdicts));
  });

  it("a backup taken while bets are open foretells no card", async () => {
    const server = await embedServer();
    const dealer = await openWithDealer(server);
    const ann = await seatPlayer(server, dealer.table);
    await playUntil(server, dealer, () => true);
    await dealer.advanceTo("betting");
    await ann.bet({ banker: 500 }, { round: 2 });
    const backup = await withStore(server.location, "read", (store) => text(backupText(store)));

    const rounds = [];
    for (const data of [tempDir(), tempDir()]) {
      await withStore({ data }, "write", (store) => restoreBackup(store, [Buffer.from(backup)], "backup"));
      const restored = await embedServer({ data });
      const again = await restored.connect(dealer.table, "dealer", { key: dealer.key });
      while (!again.state.view.result) await again.advance();
      const record = await restored.ok("GET", `/api/tables/${dealer.table}/shoes/1`);
      expect([verifyShoe(record), record.rounds.length]).toEqual([{ ok: true }, 2]);
      rounds.push(record.rounds);
    }
    const [[before, one], [sameBefore, other]] = rounds;
    expect([sameBefore, other.exchange.left, other.fixed.slips]).toEqual([before, one.exchange.left, one.fixed.slips]);
    // Their first four cards are the same by chance once in seven million.
    expect(cardsInOrder(other)).not.toEqual(cardsInOrder(one));
    for (const { exchange, fixed } of [one, other]) {
      expect(backup).not.toMatch(new RegExp(`${exchange.shares[0].share}|${fixed.salt}`));
    }
  });
});
