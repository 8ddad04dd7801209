import { expect, it } from "vitest";
import { embedServer } from "../support/embedded-server.ts";
import { baccarat, tempDir } from "../support/processes.ts";
import { openRoom, playerWins } from "../support/rooms.ts";
import { sumOf } from "../support/statement-archive.ts";
import { codeOf, eventually, joined, openWithDealer, START, seatPlayer, stockClient } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

const CLUB_START = 50_000;

async function openClub({ server }) {
  const club = await openRoom(server, { startingBalance: CLUB_START });
  return { room: club.id, dealer: await club.dealer() };
}

onEachStore("rooms", (site) => {
  it("give a player a wallet, a statement and a rank in each, and show nothing of one in another", async () => {
    const { room, dealer } = await openClub(site);
    const { server, other } = site;
    const player = await server.newPlayer("Ann");
    const ask = (path) => other.call("GET", `/api/${path}`, { bearer: player.token });
    expect([(await ask(`rooms/${room}/me`)).status, (await ask("rooms/server/standings")).status]).toEqual([404, 404]);
    const [inClub, inMain] = [await seatPlayer(other, dealer.table, player), await seatPlayer(other, "dealer", player)];
    await inClub.bet({ player: 10_000 });
    await playerWins(dealer);
    await server.admin("POST", `/api/admin/players/${player.id}/grants`, { amount: 700 });

    const guest = (await ask(`rooms/${room}/me`)).body;
    expect(guest).toMatchObject({ name: "Ann", balance: CLUB_START + 10_000, net: 10_000, rank: 1, rebuys: 0 });
    const { seating } = await dealer.until((view) => view.seating.length > 0);
    expect([guest.id === player.id, seating[0].id]).toEqual([false, guest.id]);
    expect((await ask("me")).body).toMatchObject({ balance: START + 700, net: 0 });
    expect((await ask(`rooms/${room}/standings`)).body).toEqual({
      items: [{ rank: 1, id: guest.id, name: "Ann", face: guest.face, net: 10_000, rebuys: 0 }],
      next: null,
    });
    expect(sumOf((await ask(`rooms/${room}/me/statement`)).body.items)).toBe(guest.balance);
    const inPublic = await Promise.all(["me/history", "tables", "leaderboard"].map(ask));
    const forAdmin = await Promise.all(
      ["tables", "players", "log"].map((path) => server.admin("GET", `/api/admin/${path}`)),
    );
    expect(JSON.stringify([inPublic, forAdmin])).not.toMatch(new RegExp(`${room}|${guest.id}`));

    const balances = (client) => new Set(client.heard("you:update").map(({ balance }) => balance));
    await eventually(() => expect(balances(inMain)).toEqual(new Set([START, START + 700])));
    await eventually(() => expect(balances(inClub)).toEqual(new Set([CLUB_START, 40_000, 60_000])));
  });

  it("keep a socket to the room of its first join, and a top-up to its own room's tables", async () => {
    const { room, dealer } = await openClub(site);
    const ann = await seatPlayer(site.other, dealer.table);
    const inMain = await joined(await stockClient(site.other, ann.player), "mini", "spectator");
    const slip = ann.command({ bets: { tie: 500 } });
    expect([await ann.join("mini", "spectator"), await inMain.ask("bet:set", slip)].map(codeOf)).toEqual([
      "other-room",
      "other-room",
    ]);
    // As a stock client replays its commands on a new socket, with no join.
    expect(await (await stockClient(site.server, ann.player)).ask("bet:set", slip)).toMatchObject({
      balance: CLUB_START - 500,
    });
    expect(codeOf(await (await stockClient(site.server, await site.server.newPlayer())).ask("bet:set", slip))).toBe(
      "not-seated",
    );
    const topUp = (path, table) => site.server.call("POST", path, { bearer: ann.player.token, body: { table } });
    const answers = [await topUp("/api/me/top-up", dealer.table), await topUp(`/api/rooms/${room}/me/top-up`, "mini")];
    expect(answers.map(({ body }) => body.error.code)).toEqual(["no-such-table", "no-such-table"]);
  });

  it("all follow a player's new name, removal and return", async () => {
    const { room, dealer } = await openClub(site);
    const { server } = site;
    const ann = await seatPlayer(site.other, dealer.table);
    const names = async () => (await server.ok("GET", `/api/rooms/${room}/standings`)).items.map(({ name }) => name);
    await server.ok("PATCH", "/api/me", { bearer: ann.player.token, body: { name: "Anna" } });
    await dealer.until(({ seating }) => seating[0]?.name === "Anna");
    await server.admin("DELETE", `/api/admin/players/${ann.player.id}`);
    await dealer.until(({ seating }) => seating.length === 0);
    await eventually(() => expect(ann.heard("you:signedOut")).toHaveLength(1));
    expect(await names()).toEqual([]);
    const { code } = await server.admin("POST", `/api/admin/players/${ann.player.id}/link`);
    await server.ok("POST", "/api/claims", { body: { code } });
    expect(await names()).toEqual(["Anna"]);
  });

  it("are each in a backup, with their standings and stakes in play", async () => {
    const { room, dealer } = await openClub(site);
    const [ann, bob] = [await seatPlayer(site.server, dealer.table), await seatPlayer(site.server, dealer.table)];
    await bob.bet({ player: 500 });
    await playerWins(dealer);
    await dealer.advanceTo("betting");
    await ann.until(({ round }) => round === 2);
    await ann.bet({ tie: 500 });
    const data = tempDir();
    await baccarat(["import", "--data", data], {
      input: (await baccarat(["export", ...site.server.storeFlags])).stdout,
    });
    const read = (server) =>
      Promise.all(
        ["standings", "me", "me/statement"].map((path) =>
          server.ok("GET", `/api/rooms/${room}/${path}`, { bearer: ann.player.token }),
        ),
      );
    expect(await read(await embedServer({ data }))).toEqual(await read(site.server));
    expect((await baccarat(["audit", "--data", data])).code).toBe(0);
  });
});

onEachStore("a statement", (site) => {
  it("adds up through a rebuy, a grant and stakes at a second table, in pages of any size and as a file", async () => {
    const { server } = site;
    const open = () => openWithDealer(server, { shoe: "physical", limits: { max: START } });
    const [first, second] = [await open(), await open()];
    const ann = await seatPlayer(server, first.table);
    const bearer = ann.player.token;
    await ann.bet({ banker: START });
    await playerWins(first);
    await server.ok("POST", "/api/rooms/main/me/top-up", { bearer });
    await first.advanceTo("betting");
    await ann.until(({ round }) => round === 2);
    await (await seatPlayer(server, second.table, ann.player)).bet({ tie: 30_000 });
    await ann.bet({ player: 2_500 });
    await server.admin("POST", `/api/admin/players/${ann.player.id}/grants`, { amount: 100 });
    await playerWins(first);

    const expected = [
      ["round", 2_500, START + 2_600],
      ["grant", 100, START + 100],
      ["rebuy", START, START],
      ["round", -START, 0],
      ["welcome", START, START],
    ];
    for (const limit of [1, 2, 5, 200]) {
      const lines = [];
      for (let next = ""; next !== null; ) {
        const page = await site.other.ok(
          "GET",
          `/api/rooms/main/me/statement?limit=${limit}${next && `&before=${next}`}`,
          { bearer },
        );
        lines.push(...page.items.map(({ kind, amount, total }) => [kind, amount, total]));
        next = page.next;
      }
      expect(lines).toEqual(expected);
    }
    const csv = await server.ok("GET", "/api/rooms/main/me/statement.csv", { bearer });
    const cells = csv
      .trim()
      .split("\r\n")
      .map((row) => row.replaceAll('"', "").split(",").slice(2, 5));
    expect(cells).toEqual([
      ["kind", "amount", "total"],
      ...expected.toReversed().map(([kind, ...chips]) => [kind, ...chips.map((each) => String(each / 100))]),
    ]);
    expect((await server.ok("GET", "/api/me/history", { bearer })).items.map(({ round }) => round)).toEqual([2, 1]);
    const { body } = await server.call("GET", "/api/rooms/main/me/statement?before=7", { bearer });
    expect(body.error.message).toBe("before: must be the `next` of a page");
  });
});

onEachStore("the chips of a room", (site) => {
  it("are refused as stakes before any win could make a sum inexact, and taken again when there is room", async () => {
    const { server } = site;
    const most = 1_000_000_000;
    await server.admin("PATCH", "/api/admin/settings", { startingBalance: most });
    const dealer = await openWithDealer(server, {
      shoe: "physical",
      seats: null,
      limits: { max: most },
      pays: { player: 1_000_000 },
    });
    const players = [];
    // A few at a time, or on a busy machine the last would give up connecting.
    while (players.length < 420)
      players.push(...(await Promise.all(Array.from({ length: 30 }, () => seatPlayer(server, dealer.table)))));
    const answers = (await Promise.all(players.map((each) => each.bet({ player: most })))).map(codeOf);
    // Each could win 1e13, and the room stops at 4e15.
    expect([answers.filter((code) => code === "ok").length, new Set(answers)]).toEqual([
      399,
      new Set(["ok", "too-many-chips"]),
    ]);
    const [taken, refused] = ["ok", "too-many-chips"].map((code) => players[answers.indexOf(code)]);
    expect([await taken.bet({}), await refused.bet({ player: most })].map(codeOf)).toEqual(["ok", "ok"]);
    await playerWins(dealer);
    expect((await server.me(refused.player)).balance).toBe(most + 1e13);
    expect((await server.newPlayer()).balance).toBe(most);
  });
});
