import { expect, it } from "vitest";
import { openRoom, playerWins, playRound } from "../support/rooms.ts";
import { sumOf } from "../support/statement-archive.ts";
import { codeOf, eventually, seatPlayer, watch } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

const START = 100_000;
const rows = (standings) => standings.map(({ rank, name, net }) => [rank, name, net]);
const stateOf = async (room, number = 1) => (await room.get(`/contests/${number}`)).state;
const reaches = (room, state, number) => eventually(async () => expect(await stateOf(room, number)).toBe(state));

onEachStore("a contest", (site) => {
  async function evening(names, spec = {}) {
    const room = await openRoom(site.server, { startingBalance: START, ...spec });
    const dealer = await room.dealer();
    const guests = [];
    for (const name of names) guests.push(await room.seat(dealer, name, site.other));
    return [room, dealer, ...guests];
  }

  it("starts everyone level by the time of its answer, with a line in each statement", async () => {
    const [room, dealer, ann, bob] = await evening(["Ann", "Bob"]);
    await playRound(dealer, [ann, { player: 7_000 }], [bob, { banker: START }]);
    await room.tries(bob.player, "POST", "/me/top-up");
    expect(await room.get("/me", bob.player)).toMatchObject({
      balance: START,
      net: -START,
      rebuys: 1,
      gap: START + 7_000,
    });
    expect(await room.host("POST", "/contests", {})).toEqual({ number: 1 });
    for (const [{ player }, reset] of [
      [ann, -7_000],
      [bob, 0],
    ]) {
      expect(await room.get("/me", player)).toMatchObject({ balance: START, net: 0, rebuys: 0, rank: 1, lead: 0 });
      const { items } = await room.get("/me/statement", player);
      expect([items[0].kind, items[0].amount, sumOf(items)]).toEqual(["reset", reset, START]);
    }
    await eventually(() => expect(ann.heard("you:update").at(-1)).toMatchObject({ reason: "reset", balance: START }));
    await room.host("PATCH", "", { startingBalance: 500 });
    const late = await room.seat(dealer, "Cy");
    expect([late.you.balance, await room.tries(room.hostKey, "POST", "/contests", {})]).toEqual([START, "contest-on"]);
  });

  it("waits to start for stakes at any table, which the host can void, and opens no round meanwhile", async () => {
    const [room, first, ann] = await evening(["Ann"]);
    const second = await room.dealer();
    const annThere = await seatPlayer(site.server, second.table, ann.player);
    await ann.bet({ player: 500 });
    await room.host("POST", "/contests", {});
    expect([await stateOf(room), codeOf(await annThere.bet({ tie: 500 }))]).toEqual(["starting", "contest-holds"]);
    expect((await room.host("GET", "/tables")).map(({ hasStakes }) => hasStakes)).toEqual([true, false]);
    const body = { round: 1, reason: "Stranded" };
    await site.other.ok("POST", `/api/tables/${first.table}/void`, { bearer: room.maker.token, body });
    await annThere.until(({ contest }) => contest.state === "running");
    expect(await annThere.bet({ tie: 500 })).toMatchObject({ balance: START - 500 });
  });

  it("counts the rounds under way at its end time, takes no later bet, and keeps its results for good", async () => {
    const [room, first, ann, bob, cy] = await evening(["Ann", "Bob", "Cy"]);
    const second = await room.dealer();
    const bobThere = await seatPlayer(site.server, second.table, bob.player);
    await room.host("POST", "/contests", { endsAt: Date.now() + 2_500 });
    await Promise.all([ann.bet({ player: 900 }), bobThere.bet({ player: 900 })]);
    await cy.until(({ contest }) => contest?.state === "finishing");
    expect([codeOf(await cy.bet({ player: 5_000 })), await room.tries(cy.player, "POST", "/me/top-up")]).toEqual([
      "contest-holds",
      "contest-holds",
    ]);
    await playerWins(first);
    expect([codeOf(await first.send("dealer:advance", { phase: "settlement" })), await stateOf(room)]).toEqual([
      "contest-holds",
      "finishing",
    ]);
    await playerWins(second);
    const podium = [
      [1, "Ann", 900],
      [1, "Bob", 900],
      [3, "Cy", 0],
    ];
    expect(await room.get("/contests/1").then(({ state, standings }) => [state, rows(standings)])).toEqual([
      "ended",
      podium,
    ]);
    await cy.until(({ contest }) => contest.state === "ended");
    await room.seat(first, "Latecomer");
    expect(rows((await room.get("/standings")).items)).toEqual(podium);
    expect(await room.get("/me", cy.player)).toMatchObject({ rank: 3, gap: 900 });

    await room.host("POST", "/contests", {});
    await playRound(first, [cy, { player: 500 }]);
    const page = await room.get("/contests/1?limit=2");
    expect([rows(page.standings), rows((await room.get(`/contests/1?before=${page.next}`)).standings)]).toEqual([
      podium.slice(0, 2),
      podium.slice(2),
    ]);
    expect(rows((await room.get("/contests/2")).standings)[0]).toEqual([1, "Cy", 500]);
    expect((await room.get("/contests")).items.map(({ number, state }) => [number, state])).toEqual([
      [2, "running"],
      [1, "ended"],
    ]);
    expect(await room.get("/contests/1/results.csv")).toMatch(/\r\n1,"Ann","#\w{4}",9,0,.*\r\n1,"Bob".*\r\n3,"Cy"/);
  });

  it("ends at its time with nobody there", async () => {
    const room = await openRoom(site.server);
    const { id } = await room.newTable();
    await room.host("POST", "/contests", { endsAt: Date.now() + 1_000 });
    await eventually(async () => expect((await site.other.view(id)).contest.state).toBe("ended"));
  });

  it("withholds stakes, payouts and standings in its secret rounds from everyone, until the end", async () => {
    const [room, dealer, ann, bob] = await evening(["Ann", "Bob"]);
    const onlooker = await watch(site.server, dealer.table);
    await room.host("POST", "/contests", { rounds: 3, secretRounds: 2 });
    await playRound(dealer, [ann, { player: 1_000 }]);
    await playRound(dealer, [bob, { player: 73_100 }]);
    await dealer.advanceTo("betting");
    await dealer.send("dealer:void", { reason: "Not counted" });
    await Promise.all([dealer, bob].map((each) => each.until(({ round }) => round === 4)));
    await bob.bet({ banker: 61_700 });
    await ann.until(({ stakes }) => stakes.bettors === 1);

    const frozen = [
      [1, "Ann", 1_000],
      [2, "Bob", 0],
    ];
    const latecomer = await watch(site.other, dealer.table);
    const read = await Promise.all([
      room.get("/standings"),
      room.get("/contests/1"),
      room.get("/me", ann.player),
      room.get("", ann.player),
      site.other.view(dealer.table),
      site.other.ok("GET", `/api/tables/${dealer.table}/shoes/1`),
    ]);
    expect([rows(read[0].items), rows(read[1].standings), read[2]]).toMatchObject([
      frozen,
      frozen,
      { rank: 1, lead: 1_000 },
    ]);
    expect(await room.get("/me", bob.player)).toMatchObject({ rank: 2, gap: 1_000, net: 73_100 });
    expect(JSON.stringify([read, dealer.received, ann.received, onlooker.received, latecomer.received])).not.toMatch(
      /\b(73100|61700)\b/,
    );
    expect(await room.tries(null, "GET", "/contests/1/results.csv")).toBe("contest-on");

    await playerWins(dealer);
    const { state, standings } = await room.get("/contests/1");
    expect([state, rows(standings)]).toEqual([
      "ended",
      [
        [1, "Bob", 11_400],
        [2, "Ann", 1_000],
      ],
    ]);
    await eventually(async () => expect(onlooker.view).toEqual(await site.server.view(dealer.table)));
  });

  it("ranks only guests who have bet on enough rounds that were not void", async () => {
    const [room, dealer, ann, bob] = await evening(["Ann", "Bob"]);
    await room.host("POST", "/contests", { minRounds: 2 });
    await playRound(dealer, [ann, { banker: 500 }], [bob, { player: 9_000 }]);
    await dealer.advanceTo("betting");
    await bob.until(({ round }) => round === 2);
    await bob.bet({ tie: 500 });
    await dealer.send("dealer:void", { reason: "Misdeal" });
    await dealer.until(({ round }) => round === 3);
    await playRound(dealer, [ann, { banker: 500 }]);
    expect(await room.get("/me", bob.player)).toMatchObject({ rank: null, roundsToRank: 1 });
    expect(rows((await room.get("/standings")).items)).toEqual([[1, "Ann", -1_000]]);
    await room.host("POST", "/contests/1/end");
    await reaches(room, "ended");
    expect(await room.get("/contests/1/results.csv")).toMatch(/\r\n1,"Ann".*\r\n"","Bob"/);
  });

  it("caps and counts rebuys, and lets the host take a grant back once", async () => {
    const [room, dealer, ann] = await evening(["Ann"], { rebuys: 1 });
    const rebuy = () => room.tries(ann.player, "POST", "/me/top-up");
    await playRound(dealer, [ann, { banker: START }]);
    expect([await rebuy(), await rebuy()]).toEqual(["ok", "top-up-not-needed"]);
    await playRound(dealer, [ann, { banker: START }]);
    expect([await rebuy(), (await room.get("/standings")).items[0].rebuys]).toEqual(["no-rebuys", 1]);

    const grants = `/guests/${(await room.get("/me", ann.player)).id}/grants`;
    await room.host("POST", grants, { amount: 50_000, id: "oops" });
    await dealer.advanceTo("betting");
    await ann.until(({ round }) => round === 3);
    await ann.bet({ banker: 10_000 });
    expect(await room.tries(room.hostKey, "DELETE", `${grants}/oops`)).toBe("grant-staked");
    await playerWins(dealer);
    await room.host("DELETE", `${grants}/oops`);
    await room.host("POST", grants, { amount: 700 });
    expect(await room.host("DELETE", `${grants}/oops`)).toMatchObject({
      balance: 700,
      grants: [{ takenBack: 40_000 }, {}],
    });
    expect(sumOf((await room.get("/me/statement", ann.player)).items)).toBe(700);
  });

  it("has a raffle in which nobody wins twice, and every draw is kept", async () => {
    const [room, dealer, ann, bob] = await evening(["Ann", "Bob", "Cy"]);
    await room.host("POST", "/contests", { rounds: 1 });
    expect(await room.tries(room.hostKey, "POST", "/contests/1/draws")).toBe("contest-on");
    await playRound(dealer, [ann, { player: START }], [bob, { banker: START }]);
    const draw = (number) => room.host("POST", "/contests/1/draws", { number });
    const [first, again] = await Promise.all([draw(1), draw(1)]);
    const second = await draw(2);
    expect([again, first.total, second.total]).toEqual([first, 3_000, second.tickets]);
    expect(Object.fromEntries([first, second].map(({ name, tickets }) => [name, tickets]))).toEqual({
      Ann: 2_000,
      Cy: 1_000,
    });
    expect(await room.tries(room.hostKey, "POST", "/contests/1/draws")).toBe("raffle-empty");
    expect((await room.get("/contests/1")).draws).toEqual([first, second]);
  });

  it("gives no raffle tickets for a rebuy or a grant, and tells each winner", async () => {
    const [room, dealer, ann, bob, cy] = await evening(["Ann", "Bob", "Cy"]);
    await room.host("POST", "/contests", {});
    await playRound(dealer, [ann, { banker: START - 100 }], [bob, { banker: 1_000 }], [cy, { banker: START }]);
    for (const { player } of [ann, cy]) expect(await room.tries(player, "POST", "/me/top-up")).toBe("ok");
    await room.host("POST", `/guests/${(await room.get("/me", bob.player)).id}/grants`, { amount: START });
    await room.host("POST", "/contests/1/end");
    const draws = [await room.host("POST", "/contests/1/draws"), await room.host("POST", "/contests/1/draws")];
    expect(Object.fromEntries(draws.map(({ name, tickets }) => [name, tickets]))).toEqual({ Ann: 1, Bob: 990 });
    expect(await room.tries(room.hostKey, "POST", "/contests/1/draws")).toBe("raffle-empty");
    const told = await Promise.all(
      [ann, bob, cy].map(async ({ player }) => (await room.get("/me", player)).raffleDraw),
    );
    expect(told).toEqual(draws[0].name === "Ann" ? [1, 2, undefined] : [2, 1, undefined]);
  });

  it("marks a namesake who is on another page or not ranked, and keeps that and the room's name", async () => {
    const [room, dealer, ann, bob, other] = await evening(["Ann Lee", "Bob", "ann  lee"]);
    const marks = (guests) => guests.map(({ name, namesake = false }) => [name, namesake]);
    const rename = ({ player }, name) => site.server.ok("PATCH", "/api/me", { bearer: player.token, body: { name } });
    await room.host("POST", "/contests", { minRounds: 1 });
    await playRound(dealer, [ann, { player: 500 }], [bob, { banker: START }]);
    expect(marks((await room.get("/standings?limit=1")).items)).toEqual([["Ann Lee", true]]);
    await room.host("POST", "/contests/1/end");
    await rename(other, "Bob");
    await room.host("PATCH", "", { name: "Renamed" });
    await room.host("POST", "/contests/1/draws");
    const { standings, draws, roomName } = await room.get("/contests/1");
    expect([marks(standings).flat(), marks(draws), roomName]).toEqual([
      ["Ann Lee", true, "Bob", false],
      [["Ann Lee", true]],
      "Club",
    ]);
    await room.host("POST", "/contests", {});
    expect(marks((await room.get("/standings")).items).flat()).toEqual(["Ann Lee", false, "Bob", true, "Bob", true]);
  });

  it("ends at the time that it was last given, which cannot be changed once it has come", async () => {
    const [room, , ann] = await evening(["Ann"]);
    const moveTo = (endsAt) => room.tries(room.hostKey, "PATCH", "/contests/1", { endsAt });
    const later = Date.now() + 7_200_000;
    await room.host("POST", "/contests", { endsAt: Date.now() + 3_600_000 });
    expect([await moveTo(Date.now() - 1), await moveTo(later)]).toEqual(["invalid", "ok"]);
    await ann.until(({ contest }) => contest.endsAt === later);
    expect((await room.host("GET", "/log")).items[0]).toMatchObject({
      action: "contest:endTime",
      details: { contest: 1, endsAt: later },
    });
    await eventually(async () => expect(await moveTo(Date.now() + 300)).toMatch(/ok|contest-over/));
    await ann.until(({ contest }) => contest.state === "ended");
    expect(await moveTo(later)).toBe("contest-over");
  });

  it("refuses terms that it cannot keep, and starts once for one attempt", async () => {
    const [room] = await evening([]);
    const start = (body, headers) =>
      site.server.call("POST", room.route("/contests"), { bearer: room.hostKey, body, headers });
    const faults = [
      { endsAt: 1_700_000_000 },
      { secretRounds: 1 },
      { rounds: 2, secretRounds: 3 },
      { rounds: 0 },
      { round: 2 },
    ];
    const fields = await Promise.all(faults.map(async (terms) => (await start(terms)).body.error.details.field));
    expect(fields).toEqual(["endsAt", "secretRounds", "secretRounds", "rounds", "round"]);
    const headers = { "idempotency-key": "a".repeat(32) };
    const answers = await Promise.all([start({ rounds: 5 }, headers), start({ rounds: 5 }, headers)]);
    expect(answers.map(({ body }) => body)).toEqual([{ number: 1 }, { number: 1 }]);
    expect(await room.tries(room.hostKey, "POST", "/tables", { name: "Second" })).toBe("one-table");
    await room.host("POST", "/contests/1/end");
    await room.newTable();
    expect((await start({ rounds: 5 })).body.error.code).toBe("one-table");
    await room.host("POST", "/contests", {});
    await room.host("POST", "/contests/2/end");
    expect((await start({ rounds: 5 }, headers)).body).toEqual({ number: 1 });
    expect((await room.get("")).contest.number).toBe(2);
  });
});

onEachStore("a table that deals when ready", (site) => {
  async function friends() {
    const room = await openRoom(site.server);
    const { id } = await room.newTable({
      dealWhenReady: true,
      timing: { bettingMs: 600_000, resultMs: 0, cardMs: 60_000 },
    });
    const [ann, bob] = [await room.seat({ table: id }, "Ann"), await room.seat({ table: id }, "Bob", site.other)];
    await Promise.all(
      [ann, bob].map((each) => each.until(({ phase, crowd }) => phase === "betting" && crowd.players === 2)),
    );
    await ann.send("bet:ready");
    await bob.until(({ seating }) => seating[0].ready);
    return [ann, bob];
  }

  it.each([
    ["is ready too", (bob) => bob.send("bet:ready")],
    ["leaves", (bob) => bob.ask("table:leave", { table: bob.view.id })],
    ["loses his link", (bob) => bob.socket.close()],
    ["locks his phone", (bob) => bob.ask("table:attend", { table: bob.view.id, looking: false })],
    ["falls silent with his socket open", (bob) => bob.ask("table:attend", { table: bob.view.id, looking: true })],
    [
      "wakes, joins again and falls silent",
      async (bob) => {
        await bob.ask("table:attend", { table: bob.view.id, looking: true });
        await bob.ask("table:join", { table: bob.view.id, role: "player" });
      },
    ],
  ])("waits for Bob until he %s", async (_, act) => {
    const [ann, bob] = await friends();
    expect([ann.view.phase, ann.heard("you:update").at(-1).ready]).toEqual(["betting", true]);
    await act(bob);
    await ann.until(({ phase, seating }) => phase === "dealing" && !seating[0].ready);
  });
});
