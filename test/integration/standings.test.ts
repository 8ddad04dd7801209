import { expect, it } from "vitest";
import { ranker } from "../../shared/src/index.ts";
import { openWithDealer, seatPlayer } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

onEachStore("standings", (site) => {
  const csv = () => site.other.admin("GET", "/api/admin/standings.csv");

  it("rank guests alike on the leaderboard, the host's list and the CSV, with ties and the leader removed", async () => {
    const dealer = await openWithDealer(site.server, { shoe: "physical" });
    const slips = {
      Leader: { banker: 2000 },
      Ann: { banker: 1000 },
      Bob: { banker: 1000 },
      Cal: {},
      Dee: { tie: 500 },
    };
    const ids = [];
    for (const [name, bets] of Object.entries(slips)) {
      const guest = await seatPlayer(site.server, dealer.table, await site.server.newPlayer(name));
      await guest.bet(bets);
      ids.push(guest.player.id);
    }
    await dealer.enter("2S 9H 3S KH");
    await dealer.advance();
    await site.server.admin("DELETE", `/api/admin/players/${ids[0]}`);

    const ranksAt = async (path) =>
      (await site.other.admin("GET", path)).map(ranker()).map(({ rank, name }) => `${rank ?? ""} ${name}`);
    const ranks = ["1 Ann", "1 Bob", "3 Cal", "4 Dee"];
    expect(await ranksAt("/api/leaderboard")).toEqual(ranks);
    expect(await ranksAt("/api/admin/players")).toEqual([" Leader", ...ranks]);
    const rows = (await csv()).trim().split("\r\n").slice(1);
    expect(rows.map((row) => row.replaceAll('"', "").split(",", 2).join(" "))).toEqual([...ranks, " Leader"]);
    const paged = async (route, limit) => {
      const found = [];
      for (let next = ""; next !== null; ) {
        const page = await site.other.admin(
          "GET",
          `/api/rooms/main/${route}limit=${limit}${next && `&before=${next}`}`,
        );
        found.push(...page.items.map(({ rank, name }) => `${rank ?? ""} ${name}`));
        next = page.next;
      }
      return found;
    };
    for (const limit of [1, 2, 3, 200]) {
      expect([await paged("standings?", limit), await paged("guests?", limit)]).toEqual([ranks, [...ranks, " Leader"]]);
    }
    expect((await site.other.admin("GET", "/api/rooms/main/standings.csv")).trim().split("\r\n").at(-1)).toContain(
      "Leader",
    );
    expect(await paged(`guests?${new URLSearchParams({ find: " DÉE #" })}&`, 9)).toEqual(["4 Dee"]);
    expect((await site.other.call("GET", "/api/rooms/main/guests")).status).toBe(401);
  });

  it("hold no formula for a spreadsheet that splits cells on semicolons", async () => {
    for (const name of ["a;=1+1;", 'b;"=1+1', "c; @SUM(A1)", "d;+1;-1", "e;＝1", "f;g=h"]) {
      await site.server.newLobbyGuest(name);
    }
    const text = await csv();
    expect(text.split(/;|\r\n/).filter((cell) => /^[ "]*[=+\-@＝]/.test(cell))).toEqual([]);
    for (const cell of [`"a;'=1+1;"`, `"d;'+1;'-1"`, `"f;g=h"`]) expect(text).toContain(cell);
  });
});
