import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { withStore } from "../../server/src/store/open.ts";
import { pruneStep } from "../../server/src/store/retention/prune.ts";
import { ROUTES } from "../../shared/src/contract/index.ts";
import { judgeHostsLater } from "../support/absent-host.ts";
import { embedServer } from "../support/embedded-server.ts";
import { baccarat, cleanUp, tempDir } from "../support/processes.ts";
import { openRoom, playerWins, playRound } from "../support/rooms.ts";
import { startServer } from "../support/server.ts";
import { codeOf, eventually, joined, START, seatPlayer, stockClient } from "../support/stock-client.ts";
import { expectAuditToPass, onEachStore } from "../support/stores.ts";
import { checkTournament } from "../support/tournament-rules.ts";

const MIN = 500;
const AT_ONCE = { bettingMs: 1, cardMs: 0, resultMs: 0 };
const BY_HAND = { timing: { bettingMs: 60_000, resultMs: 0 } };
const FINAL = { seats: 7, advance: 1 };

afterEach(() => vi.restoreAllMocks());

/** A room whose guests have entered, and are not connected. Each is a player with their `guest` id. */
async function clubOf(server, count, settings) {
  const room = await openRoom(server, settings);
  const guests = [];
  const enter = async () => {
    const player = await server.newPlayer(`Guest ${guests.length}`);
    const { id } = await server.ok("POST", room.route("/guests"), { bearer: player.token });
    guests.push({ ...player, guest: id });
    return guests.at(-1);
  };
  while (guests.length < count) await enter();
  return Object.assign(room, {
    guests,
    enter,
    contest: (number = 1) => room.get(`/contests/${number}?limit=200`),
    asHost: (...request) => room.tries(room.hostKey, ...request),
    ended: (number = 1) =>
      eventually(async () => {
        const contest = await room.contest(number);
        expect(contest.state).toBe("ended");
        return contest;
      }),
    /** Once the dealer has this heat: its players' clients, in the order of their seats. */
    async sitAt(dealer, stage = 1, number = 1, on = server) {
      const isHere = ({ heat }) => heat?.stage === stage && heat.number === number && heat.state === "playing";
      const { heat } = await dealer.until(isHere);
      const playerOf = ({ id }) => guests.find(({ guest }) => guest === id);
      return Promise.all(heat.seats.map((seat) => seatPlayer(on, dealer.table, playerOf(seat))));
    },
  });
}

const stacksOf = ({ seats }) => seats.map(({ balance }) => balance - START);
const idOf = ({ player }) => player.guest;
const linesOf = ({ items }) => items.map(({ kind, amount, total }) => [kind, amount, total - START]);

onEachStore("a tournament", (site) => {
  it("takes heats in turn at one table, through a tie-break, to a final that starts level", async () => {
    const room = await clubOf(site.server, 6);
    const dealer = await room.dealer(BY_HAND);
    const early = await seatPlayer(site.other, dealer.table, room.guests[0]);
    await room.host("POST", "/contests", { rounds: 1, heats: { seats: 3, advance: 1 } });
    const seats = [1, 2, 3].map((seat) => ({ seat, name: expect.any(String), balance: START, advances: false }));
    const { stages } = await room.contest();
    expect(stages).toMatchObject([
      {
        heats: [
          { table: dealer.table, state: "playing", roundsPlayed: 0, seats },
          { table: null, state: "waiting", roundsPlayed: 0, seats },
        ],
      },
    ]);
    const waiting = room.guests.find(({ guest }) => guest === stages[0].heats[1].seats[0].id);
    const outsider = await stockClient(site.other, waiting);
    expect(
      [
        await outsider.join(dealer.table, "player"),
        await outsider.ask("bet:set", dealer.command({ bets: { player: MIN } })),
      ].map(codeOf),
    ).toEqual(["not-in-heat", "not-in-heat"]);

    const [ann, bob, cy] = await room.sitAt(dealer, 1, 1, site.other);
    await playRound(dealer, [ann, { player: 900 }], [bob, { player: 900 }], [cy, { tie: 700 }]);
    expect([dealer.view.heat.state, stacksOf(dealer.view.heat)]).toEqual(["tieBreak", [900, 900, -700 - MIN]]);
    await dealer.advanceTo("betting");
    expect(codeOf(await cy.ask("bet:set", dealer.command({ bets: { player: MIN } })))).toBe("not-in-heat");
    await playRound(dealer, [bob, { player: MIN }]);
    expect(codeOf(await dealer.send("dealer:correct", { cards: ["2H", "9S", "3H", "KS"] }))).toBe("round-final");
    expect(linesOf(await room.get("/me/statement", cy.player))).toEqual([
      ["forfeit", -MIN, -1_200],
      ["round", -700, -700],
      ["welcome", START, 0],
    ]);
    expect(await room.get("/me/statement.csv", cy.player)).toContain('"forfeit",-5,9988,');
    expect(await room.get("/me", cy.player)).toMatchObject({ balance: START - 1_200, net: -1_200 });

    const [dee] = await room.sitAt(dealer, 1, 2);
    await playRound(dealer, [dee, { player: MIN }]);
    const finalists = await room.sitAt(dealer, 2, 1);
    expect([stacksOf(dealer.view.heat), (await room.get("/me", bob.player)).balance]).toEqual([[0, 0], START]);
    expect((await room.get("/me/heat", bob.player)).heat).toMatchObject({ stage: 2, isFinal: true });
    await playRound(dealer, [finalists.find((each) => idOf(each) === idOf(dee)), { player: MIN }]);
    const result = await room.ended();
    checkTournament(result);
    expect(result.standings.map(({ rank }) => rank)).toEqual([1, 2, 3, 3, 3, 3]);
    expect(result.standings.filter(({ wonBy }) => wonBy)).toEqual([]);
    expect(result.standings.slice(0, 2).map(({ id }) => id)).toEqual([dee, bob].map(idOf));
    // One who sat down before the start is told of their heat, on the socket that they had.
    expect(early.heard("you:update").some(({ reason }) => reason === "heat")).toBe(true);
  });

  it("plays itself out with nobody connected, by lots, and closes the table that was opened for it", async () => {
    const room = await clubOf(site.server, 9);
    const { id } = await room.newTable({ timing: AT_ONCE });
    await room.host("POST", "/contests", { rounds: 2, heats: { seats: 4, advance: 2, hostStarts: true } });
    await room.host("POST", "/tables?forContest=1", { name: "Extra", timing: AT_ONCE });
    for (const [index, count] of [3, 2, 1].entries()) {
      const { heats } = await eventually(async () => (await room.contest()).stages.at(index) ?? expect.unreachable());
      expect(heats.map(({ state, table }) => [state, table])).toEqual(Array(count).fill(["waiting", null]));
      for (const { number } of heats) await room.host("POST", `/contests/1/stages/${index + 1}/heats/${number}/start`);
    }
    const result = await room.ended();
    checkTournament(result);
    expect(result.standings.map(({ rank }) => rank)).toEqual([1, 2, 2, 2, 5, 5, 7, 7, 7]);
    expect(result.standings.map(({ wonBy }) => wonBy)).toEqual(["lot", ...Array(8)]);
    expect(result.stages[2].heats[0]).toMatchObject({
      roundsPlayed: 5,
      lots: { length: 4, 0: result.standings[0].id },
    });
    await eventually(async () => expect(await room.host("GET", "/tables")).toMatchObject([{ id }]));
    expect(await room.asHost("POST", "/tables?forContest=1", { name: "Late" })).toBe("contest-over");
    expect(await room.get("/contests/1/results.csv")).toMatch(/"final: outcome"\r\n1,.*,9975,"won by lot"\r\n/);
  });
});

describe("a tournament's", () => {
  let server = null;
  beforeAll(async () => {
    server = await embedServer();
  });
  afterAll(async () => {
    await expectAuditToPass(server).finally(cleanUp);
    expect(server.log()).not.toContain('"level":50');
  });

  async function finalOf(count, { rounds = 3, ...heats } = {}, table = {}) {
    const room = await clubOf(server, count);
    const dealer = await room.dealer({ ...BY_HAND, ...table });
    await room.host("POST", "/contests", { rounds, heats: { ...FINAL, ...heats } });
    return { room, dealer, players: await room.sitAt(dealer) };
  }

  it("terms are refused with the field that is wrong", async () => {
    const room = await clubOf(server, 6);
    const faultIn = async (body) => {
      const { code, details } = (await server.call("POST", room.route("/contests"), { bearer: room.hostKey, body }))
        .body.error;
      return details?.field ?? code;
    };
    const everyone = room.guests.map(({ guest }) => guest);
    const cases = [
      [{ heats: FINAL }, "heats"],
      [{ rounds: 1, heats: { seats: 3, advance: 3 } }, "heats.advance"],
      [{ rounds: 1, heats: { seats: 3, advance: 2 } }, "heats.advance"],
      [{ rounds: 1, heats: { seats: 1, advance: 1 } }, "heats.seats"],
      [{ rounds: 1, heats: { ...FINAL, secretBets: 2 } }, "heats.secretBets"],
      [{ rounds: 2, secretRounds: 1, heats: FINAL }, "secretRounds"],
      [{ leaveOut: everyone }, "leaveOut"],
      [{ rounds: 1, heats: FINAL, leaveOut: everyone.slice(1) }, "too-few-entrants"],
      [{ rounds: 1, heats: FINAL, leaveOut: [room.guests[0].id] }, "not-found"],
    ];
    for (const [body, fault] of cases) expect([body, await faultIn(body)]).toEqual([body, fault]);
  });

  it("players bet in turn from a marker that moves, and a void round does not count", async () => {
    const { room, dealer, players } = await finalOf(3, { inTurn: true }, { shoe: "virtual", squeeze: false });
    const [ann, bob, cy] = players;
    const bet = async (client) => codeOf(await client.ask("bet:set", dealer.command({ bets: { banker: MIN } })));
    const ready = async (client) => codeOf(await client.ask("bet:ready", dealer.command()));
    expect([
      await bet(bob),
      await ready(bob),
      await bet(ann),
      await ready(ann),
      await bet(ann),
      await bet(bob),
    ]).toEqual([...["not-your-turn", "not-your-turn", "ok", "ok", "not-your-turn", "ok"]]);
    await ann.ask("table:leave", { table: dealer.table });
    expect((await room.get("/me", ann.player)).staked).toBe(MIN);
    await dealer.send("dealer:void", { reason: "Misdeal" });
    expect(await dealer.until(({ round }) => round === 2)).toMatchObject({ turn: 1, heat: { roundsPlayed: 0 } });
    await dealer.advanceTo("settlement");
    expect(stacksOf(dealer.view.heat)).toEqual([-MIN, -MIN, -MIN]);
    await dealer.advanceTo("betting");
    expect([await bet(ann), await ready(bob), await ready(cy), await bet(ann)]).toEqual([
      "not-your-turn",
      "ok",
      "ok",
      "ok",
    ]);
  });

  it("stacks follow a correction, take no rebuy or grant, and count forfeits in a friend's evening", async () => {
    const { room, dealer, players } = await finalOf(3, {}, { limits: { max: START } });
    const [ann, bob, cy] = players;
    await playRound(dealer, [ann, { player: START }], [bob, { banker: 1_000 }]);
    await dealer.send("dealer:correct", { cards: ["2H", "9S", "3H", "KS"] });
    const { heat } = await dealer.until(({ repaid }) => repaid);
    expect([heat.roundsPlayed, stacksOf(heat), heat.seats[0].outAfter]).toEqual([1, [-START, 950, -MIN], 1]);
    expect([
      await room.tries(ann.player, "POST", "/me/top-up", {}),
      await room.asHost("POST", `/guests/${idOf(ann)}/grants`, { amount: 100 }),
    ]).toEqual(["no-rebuys", "contest-on"]);
    await playRound(dealer, [cy, { player: 700 }]);
    expect(await server.ok("GET", `/api/tables/${dealer.table}/evenings/${idOf(cy)}`)).toMatchObject({
      rounds: 1,
      won: 1,
      net: 700 - MIN,
    });
  });

  it("host leaves guests out, seats latecomers, withdraws players and ends it early", async () => {
    const room = await clubOf(server, 8);
    const dealer = await room.dealer(BY_HAND);
    const [host] = room.guests;
    await room.host("POST", `/guests/${host.guest}/grants`, { amount: 100 });
    await room.host("POST", "/contests", { rounds: 5, heats: { seats: 3, advance: 1 }, leaveOut: [host.guest] });
    const sizes = async () => (await room.contest()).stages[0].heats.map(({ seats }) => seats.length);
    const entry = (method, id) => room.asHost(method, `/contests/1/entrants/${id}`);
    expect([await sizes(), await room.get("/me/heat", host)]).toEqual([[3, 2, 2], { heat: null }]);
    const [late, later] = [await room.enter(), await room.enter()];
    const { seats } = (await room.contest()).stages[0].heats[1];
    const neighbour = await stockClient(
      server,
      room.guests.find(({ guest }) => guest === seats[0].id),
    );
    await neighbour.join(dealer.table, "spectator");
    expect(neighbour.heard("you:update")).toEqual([]);
    const entries = [];
    for (const { guest } of [host, host, late, later]) entries.push(await entry("PUT", guest));
    expect([entries, await sizes()]).toEqual([
      ["ok", "ok", "ok", "no-heat-free"],
      [3, 3, 3],
    ]);
    await eventually(() => expect(neighbour.heard("you:update")).toMatchObject([{ reason: "heat" }]));
    expect((await room.get("/me", host)).balance).toBe(START);
    expect([await entry("DELETE", late.guest), await entry("DELETE", "nobody"), await sizes()]).toEqual([
      "ok",
      "not-found",
      [3, 3, 2],
    ]);

    const [ann, bob, cy] = await room.sitAt(dealer);
    await playRound(dealer, [ann, { player: 900 }], [bob, { player: 600 }]);
    await dealer.advanceTo("betting");
    await ann.ask("bet:set", dealer.command({ bets: { player: MIN } }));
    await entry("DELETE", idOf(ann));
    expect(await room.get("/me", ann.player)).toMatchObject({ balance: START + 900, staked: 0 });
    await room.host("POST", "/contests/1/end");
    const { standings, stages } = await room.ended();
    expect(standings.map(({ rank }) => rank)).toEqual([1, 2, 2, 2, 2, 2, 7, 8]);
    expect([0, 6, 7].map((place) => standings[place].id)).toEqual([bob, cy, ann].map(idOf));
    expect(stages[0].heats).toMatchObject(Array(3).fill({ state: "ended", isCutShort: true }));
    expect(await entry("PUT", later.guest)).toBe("contest-over");
  });

  it("player is withdrawn once they are removed, by the host or the admin, or take up another guest", async () => {
    const { room, players } = await finalOf(4);
    const [ann, bob, cy, dee] = players;
    await room.host("DELETE", `/guests/${idOf(ann)}`);
    await server.admin("DELETE", `/api/admin/players/${bob.player.id}`);
    const [{ code }] = await room.host("POST", "/cards", { count: 1 });
    expect(await room.tries(cy.player, "POST", "/claims", { code })).toBe("ok");
    expect((await room.ended()).standings).toMatchObject([{ id: idOf(dee), rank: 1 }]);
  });

  it("friends play their final again without the host", async () => {
    const { room, dealer, players } = await finalOf(2, { rounds: 1, secretBets: 1 });
    const [ann] = players;
    await playRound(dealer, [ann, { player: MIN }]);
    await room.ended();
    judgeHostsLater(200);
    expect(await room.tries(ann.player, "POST", "/play-on", { table: dealer.table, after: 1 })).toBe("ok");
    const { heat, contest } = await dealer.until((view) => view.heat?.contest === 2);
    expect([contest.heats, heat.state, stacksOf(heat)]).toEqual([{ ...FINAL, secretBets: 1 }, "playing", [0, 0]]);
    expect((await room.get("/me", ann.player)).balance).toBe(START);
  });

  it("secret bet reaches no rival, spectator, dealer, host or admin before the close", async () => {
    const STAKE = 61_700;
    const amounts = [STAKE, STAKE + MIN, START - STAKE].flatMap((each) => [each, each / 100]);
    const secrets = new RegExp(`(?<![\\w.-])(${amounts.join("|")})\\b`);
    const { room, dealer, players } = await finalOf(2, { secretBets: 1 }, { shoe: "virtual", squeeze: true });
    const [ann, rival] = players;
    const { table } = dealer;
    const listeners = [rival, dealer, await joined(await stockClient(server), table, "spectator")];
    for (const key of [room.hostKey, server.adminKey]) {
      listeners.push(await stockClient(server));
      await listeners.at(-1).ask("lobby:watch", { room: room.id, key });
    }
    const { code } = await room.host("POST", `/guests/${idOf(ann)}/link`);
    expect(codeOf(await ann.bet({ banker: STAKE }, { secret: true }))).toBe("ok");
    await rival.bet({ banker: MIN });
    const { stakes } = await rival.until((view) => view.stakes.bettors === 2);
    expect(stakes).toEqual({ totals: { banker: MIN }, bettors: 2, bySeat: { 2: { banker: MIN } }, secretSeats: [1] });

    const params = { room: room.id, table, guest: idOf(ann), player: ann.player.id, number: 1 };
    const reads = Object.keys(ROUTES).filter((name) => /^GET|^POST.*\.csv$/.test(name) && !name.endsWith("api.json"));
    const requests = [
      ...reads.map((name) => name.split(" ")),
      ["GET", "/rooms/:room/guests?find=Guest"],
      ["POST", "/rooms/:room/guests/:guest/grants", { amount: 100 }],
      ["DELETE", "/rooms/:room/guests/:guest/grants/:grant"],
      ["POST", "/rooms/:room/claims/preview", { code }],
      ["PUT", "/rooms/:room/contests/:number/entrants/:guest"],
    ];
    const askAll = async (bearer) => {
      const telling = [];
      for (const [method, path, body = method === "POST" ? { words: {} } : undefined] of requests) {
        const url = `/api${path.replace(/:(\w+)/g, (_, name) => params[name] ?? "x")}`;
        if (secrets.test(JSON.stringify((await server.call(method, url, { bearer, body })).body))) telling.push(path);
      }
      return telling;
    };
    for (const bearer of [undefined, rival.player.token, dealer.key, room.hostKey, server.adminKey]) {
      expect(await askAll(bearer)).toEqual([]);
    }
    expect(await askAll(ann.player.token)).toEqual(["/rooms/:room/me", "/rooms/:room/me/stakes"]);
    // Either would show its bearer her chips.
    expect([
      await room.tries(await server.newPlayer(), "POST", "/claims", { code }),
      (await server.call("POST", `/api/admin/players/${ann.player.id}/link`, { bearer: server.adminKey })).body.error
        .code,
    ]).toEqual(["secret-rounds", "secret-rounds"]);
    await dealer.ask("dealer:roster", { table });
    await rival.join(table, "player");
    expect(JSON.stringify(listeners.map(({ received }) => received))).not.toMatch(secrets);

    await dealer.advance();
    expect(dealer.view).toMatchObject({ stakes: { bySeat: { 1: { banker: STAKE } } }, squeeze: { banker: idOf(ann) } });
    await dealer.advanceTo("betting");
    expect(codeOf(await ann.ask("bet:set", dealer.command({ bets: { banker: MIN }, secret: true })))).toBe(
      "no-secret-bets",
    );
  });

  it("heat goes on after a kill, and from a backup, and its forfeits add up after pruning", async () => {
    const killed = await startServer();
    const room = await clubOf(killed, 4);
    const dealer = await room.dealer(BY_HAND);
    await room.host("POST", "/contests", { rounds: 2, heats: { seats: 2, advance: 1, inTurn: true, secretBets: 1 } });
    const [ann, bob] = await room.sitAt(dealer);
    await playRound(dealer, [ann, { player: 900 }]);
    const cutoff = Date.now() + 1;
    await dealer.advanceTo("betting");
    await bob.ask("bet:set", dealer.command({ bets: { player: 3_000 }, secret: true }));
    await bob.ask("bet:ready", dealer.command());
    await killed.restart();
    await dealer.join(...dealer.joinedAs);
    expect(await killed.view(dealer.table)).toMatchObject({ turn: 1, heat: { roundsPlayed: 1 } });
    await playerWins(dealer);
    expect((await room.contest()).stages[0].heats[0].seats).toMatchObject([
      { balance: START + 400, advances: false },
      { balance: START + 2_500, advances: true, secretBets: 0 },
    ]);

    await dealer.until(({ heat }) => heat?.number === 2);
    const data = tempDir();
    await baccarat(["import", "--data", data], { input: (await baccarat(["export", ...killed.storeFlags])).stdout });
    await withStore({ data }, "write", async (store) => {
      while (await pruneStep(store, room.id, cutoff));
    });
    const restored = await embedServer({ data });
    const get = (path, bearer) => restored.ok("GET", room.route(path), { bearer });
    const body = { shoe: "virtual", mode: "auto", timing: AT_ONCE };
    await restored.ok("PATCH", `/api/tables/${dealer.table}`, { bearer: room.hostKey, body });
    await eventually(async () => checkTournament(await get("/contests/1")));
    expect(linesOf(await get("/me/statement", ann.player.token))).toEqual([
      ["forfeit", -MIN, 400],
      ["broughtForward", START + 900, 900],
    ]);
    expect(await get("/me/statement.csv", bob.player.token)).toMatch(/"brought forward",9995,9995,.*\r\n.*"round",30,/);
    await expectAuditToPass(restored);
  });
});
