import { expect, it } from "vitest";
import { verifyShoe } from "../../shared/src/index.ts";
import { ADMIN_KEY, startServer } from "../support/server.ts";
import {
  codeOf,
  eventually,
  joined,
  openWithDealer,
  START,
  seatPlayer,
  stockClient,
  watch,
} from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

onEachStore(
  "hosting",
  (site) => {
    const change = (table, fields) => site.other.admin("PATCH", `/api/tables/${table}`, fields);
    const verdictOn = async (table, shoe) =>
      verifyShoe(await site.server.ok("GET", `/api/tables/${table}/shoes/${shoe}`));

    it("opens six tables at first, and leaves unlisted ones out of the lobby", async () => {
      const { id } = await site.server.newTable({ listed: false });
      const lobby = await site.other.ok("GET", "/api/tables");
      expect(lobby.map((table) => [table.id, table.variant, table.mode])).toEqual([
        ["mini", "mini", "auto"],
        ["classic", "classic", "auto"],
        ["golden-frog", "golden-frog", "auto"],
        ["dealer", "mini", "dealer"],
        ["ez", "ez", "auto"],
        ["no-commission", "no-commission", "auto"],
      ]);
      expect((await watch(site.other, id)).view.listed).toBe(false);
      const views = await Promise.all(lobby.map((table) => site.other.view(table.id)));
      expect(views.filter((view) => !view.dealWhenReady)).toEqual([]);
      expect(views.filter((view) => view.squeeze).map((view) => view.id)).toEqual(["classic"]);
    });

    it("keeps every staff route behind the admin key", async () => {
      const { id, dealerKey } = await site.server.newTable();
      const ann = await site.server.newPlayer();
      const player = `/api/admin/players/${ann.id}`;
      const routes = [
        "POST /api/tables",
        `PATCH /api/tables/${id}`,
        `DELETE /api/tables/${id}`,
        `POST /api/tables/${id}/dealer-key`,
        ...["tables", "settings", "players", "standings.csv", "log"].map((name) => `GET /api/admin/${name}`),
        "PATCH /api/admin/settings",
        `POST ${player}/grants`,
        `POST ${player}/link`,
        `DELETE ${player}`,
        "GET /metrics",
        `GET /metrics?key=${ADMIN_KEY}`,
      ];
      for (const route of routes) {
        for (const bearer of [undefined, dealerKey, ann.token]) {
          expect([route, (await site.server.call(...route.split(" "), { bearer })).status]).toEqual([route, 401]);
        }
      }
    });

    it("names the fault in a bad table, and warns of an override that gives bettors the edge", async () => {
      const open = (body) =>
        site.server.call("POST", "/api/tables", { bearer: ADMIN_KEY, body: { name: "T", ...body } });
      expect(await open({ decks: 9 })).toMatchObject({
        status: 400,
        body: { error: { message: expect.stringMatching(/^decks: /) } },
      });
      expect((await open({ limits: { min: 600_000 } })).body.error.message).toMatch(
        /minimum of 6,000 chips is above the maximum of 5,000/,
      );
      expect((await open({ varient: "ez" })).body.error.message).toContain("varient");
      const { status, body } = await open({ pays: { tie: 1000 } });
      expect([status, body.warnings]).toMatchObject([
        201,
        [{ bet: "tie", message: "Tie gives bettors an edge of 4.67%" }],
      ]);
      for (const path of [
        "/api/tables/nope",
        "/api/tables/nope/shoes/1",
        `/api/tables/${body.id}/shoes/2`,
        "/api/nope",
      ]) {
        expect((await site.server.call("GET", path)).status).toBe(404);
      }
      expect((await site.server.call("PATCH", "/api/tables/nope", { bearer: ADMIN_KEY, body: {} })).status).toBe(404);
    });

    it("holds a change until the round ends, so that stakes are paid as they were placed", async () => {
      const dealer = await openWithDealer(site.server, { shoe: "physical" });
      const [gone, ann] = [await seatPlayer(site.server, dealer.table), await seatPlayer(site.server, dealer.table)];
      await gone.ask("table:leave", { table: dealer.table });
      await ann.bet({ banker: 1000, playerPair: 100 });
      expect(await change(dealer.table, { variant: "ez", name: "Renamed", seats: 1 })).toMatchObject({ pending: true });
      await dealer.enter("2S 9H 2D KH");
      await dealer.advance();
      expect(dealer.view).toMatchObject({ variant: "mini", pending: "settings" });
      expect((await site.server.me(ann.player)).balance).toBe(START + 950 + 1100);
      await dealer.advance();
      expect(dealer.view).toMatchObject({ variant: "ez", name: "Renamed", pending: null, currentShoe: { number: 1 } });
      expect((await ann.join(dealer.table, "player")).you.seat).toBe(1);
    });

    it.each(["shuffling", "betting", "settlement"])(
      "leaves a record that holds of a shoe abandoned for other decks in %s",
      async (phase) => {
        const dealer = await openWithDealer(site.server, {}, phase);
        await change(dealer.table, { decks: 2 });
        if (phase === "betting") await dealer.advanceTo("shuffling");
        await dealer.until(({ decks, currentShoe }) => decks === 2 && currentShoe.number === 2);
        await dealer.advanceTo("settlement");
        await site.other.admin("DELETE", `/api/tables/${dealer.table}`);
        expect([await verdictOn(dealer.table, 1), await verdictOn(dealer.table, 2)]).toEqual([
          { ok: true },
          { ok: true },
        ]);
      },
    );

    it.each([
      ["decks", { decks: 6 }, { decks: 8 }, null],
      ["real cards", { shoe: "physical" }, { shoe: "virtual" }, null],
      ["decks, but not of the name", { decks: 6, name: "Renamed" }, { decks: 8 }, "settings"],
    ])("goes on with the shoe when a change of %s is taken back in the round", async (_, order, takeBack, pending) => {
      const dealer = await openWithDealer(site.server);
      expect((await change(dealer.table, order)).pending).toBe(true);
      await dealer.advance();
      expect((await change(dealer.table, takeBack)).pending).toBe(pending !== null);
      await dealer.advanceTo("settlement");
      expect(dealer.view.pending).toBe(pending);
      await dealer.advance();
      expect(dealer.view).toMatchObject({
        name: order.name ?? "Test table",
        phase: "betting",
        decks: 8,
        pending: null,
        currentShoe: { number: 1, lastRound: false },
      });
    });

    it("still ends a shoe that the dealer ended, when a change of decks is taken back", async () => {
      const dealer = await openWithDealer(site.server);
      await change(dealer.table, { decks: 6 });
      await dealer.send("dealer:endShoe");
      await change(dealer.table, { decks: 8 });
      await dealer.advanceTo("shuffling");
      expect(dealer.events("shoeEnded")).toMatchObject([{ number: 1, endedBy: "dealer" }]);
    });

    it("ends the shoe for other decks when the round is voided", async () => {
      const dealer = await openWithDealer(site.server);
      await change(dealer.table, { decks: 6 });
      await dealer.send("dealer:void", { reason: "Misdeal" });
      await dealer.until(({ phase, decks }) => phase === "shuffling" && decks === 6);
      expect(dealer.events("shoeEnded")).toMatchObject([{ number: 1, endedBy: "host" }]);
      expect(await verdictOn(dealer.table, 1)).toEqual({ ok: true });
    });

    it("pays Big at 0.5:1 with no warning, and warns of Player at 0.01:1", async () => {
      const dealer = await openWithDealer(site.server, { variant: "classic", shoe: "physical" }, "shuffling");
      expect((await change(dealer.table, { pays: { player: 1 } })).warnings).toMatchObject([{ bet: "player" }]);
      expect((await change(dealer.table, { pays: { big: 50 } })).warnings).toEqual([]);
      await dealer.advance();
      const ann = await seatPlayer(site.server, dealer.table);
      await ann.bet({ big: 100 });
      await dealer.enter("2S 7H 3S KH AD");
      await dealer.advance();
      expect((await site.server.me(ann.player)).balance).toBe(START + 50);
    });

    it("closes a table once its stakes are paid, and at once if there are none", async () => {
      const dealer = await openWithDealer(site.server);
      const ann = await seatPlayer(site.server, dealer.table);
      await ann.bet({ tie: 500 });
      expect(await site.other.admin("DELETE", `/api/tables/${dealer.table}`)).toEqual({ pending: true });
      await dealer.advanceTo("settlement");
      await dealer.advance();
      await ann.until(({ closed }) => closed);
      expect([await ann.bet({ tie: 500 }), await ann.join(dealer.table, "spectator")].map(codeOf)).toEqual([
        "table-closed",
        "table-closed",
      ]);
      expect([(await site.server.me(ann.player)).staked, await verdictOn(dealer.table, 1)]).toEqual([0, { ok: true }]);
      expect((await site.server.ok("GET", "/api/tables")).map(({ id }) => id)).not.toContain(dealer.table);

      const idle = await openWithDealer(site.server);
      expect(await site.other.admin("DELETE", `/api/tables/${idle.table}`)).toEqual({ pending: false });
      expect(await verdictOn(idle.table, 1)).toEqual({ ok: true });
    });

    it("carries out orders at a table whose dealer has gone with no stakes down", async () => {
      const timing = { dealerAwayMs: 50, cardMs: 0 };
      const [betting, dealing] = [
        await openWithDealer(site.server, { timing }),
        await openWithDealer(site.server, { timing }, "dealing"),
      ];
      for (const { socket } of [betting, dealing]) socket.close();
      await change(betting.table, { mode: "auto" });
      await site.other.admin("DELETE", `/api/tables/${dealing.table}`);
      await eventually(async () =>
        expect(await site.server.view(betting.table)).toMatchObject({ mode: "auto", pending: null }),
      );
      await eventually(async () =>
        expect(await site.server.view(dealing.table)).toMatchObject({ phase: "settlement", closed: true }),
      );
      expect(await verdictOn(dealing.table, 1)).toEqual({ ok: true });
    });

    it("signs out a replaced dealer key, but not the host's console", async () => {
      const dealer = await openWithDealer(site.server);
      const host = await joined(await stockClient(site.server), dealer.table, "dealer", ADMIN_KEY);
      const { dealerKey } = await site.other.admin("POST", `/api/tables/${dealer.table}/dealer-key`);
      expect(["bad-key", "not-dealer"]).toContain(codeOf(await dealer.send("dealer:advance", { phase: "betting" })));
      await eventually(() => expect(dealer.heard("you:signedOut")).toMatchObject([{ table: dealer.table }]));
      expect(codeOf(await dealer.join(dealer.table, "dealer", dealer.key))).toBe("bad-key");
      expect(codeOf(await dealer.join(dealer.table, "dealer", ` ${dealerKey}\n`))).toBe("ok");
      expect(codeOf(await dealer.send("dealer:pause", { id: "1", paused: true }))).toBe("ok");
      expect(codeOf(await host.send("dealer:advance", { id: "1", phase: "betting" }))).toBe("ok");
    });

    it("grants chips once, removes a guest and brings them back, and records each action", async () => {
      const dealer = await openWithDealer(site.server);
      await site.server.admin("PATCH", "/api/admin/settings", { startingBalance: 50_000 });
      const ann = await seatPlayer(site.server, dealer.table);
      await site.server.admin("PATCH", "/api/admin/settings", { startingBalance: START });
      const path = `/api/admin/players/${ann.player.id}`;
      for (const server of [site.server, site.other]) {
        expect(await server.admin("POST", `${path}/grants`, { amount: 700, id: "g" })).toMatchObject({
          balance: 50_700,
          net: 0,
        });
      }
      await ann.bet({ banker: 500 });
      await site.other.admin("DELETE", path);
      await eventually(() => expect(ann.socket.connected).toBe(false));
      expect((await site.server.call("GET", "/api/me", { bearer: ann.player.token })).status).toBe(401);
      expect((await site.server.ok("GET", "/api/leaderboard")).map(({ id }) => id)).not.toContain(ann.player.id);
      const { code } = await site.server.admin("POST", `${path}/link`);
      expect(await site.server.ok("POST", "/api/claims", { body: { code } })).toMatchObject({
        id: ann.player.id,
        balance: 50_700,
      });

      const { items } = await site.server.admin("GET", "/api/admin/log?limit=7");
      expect(items.map(({ by, action }) => `${by} ${action}`).reverse()).toEqual([
        "host table:open",
        "dealer dealer:advance",
        "host house:change",
        "host house:change",
        "host player:grant",
        "host player:remove",
        "host player:link",
      ]);
      expect(JSON.stringify(items)).not.toContain(code);
    });

    it("reports metrics, and logs JSON with no key or token in it", async () => {
      const dealer = await openWithDealer(site.server, {}, "settlement");
      const ann = await seatPlayer(site.server, dealer.table);
      await ann.bet({ tie: 500 });
      const metrics = (await Promise.all([site.server, site.other].map((node) => node.admin("GET", "/metrics")))).join(
        "\n",
      );
      for (const name of [
        "connections",
        "rounds_total",
        "commit_seconds_count",
        'refusals_total{code="betting-closed"}',
      ]) {
        expect(metrics).toMatch(new RegExp(`^baccarat_${name} [1-9]`, "m"));
      }
      const { stdout, stderr } = site.server.process.output;
      for (const line of stderr.trim().split("\n")) expect(JSON.parse(line)).toHaveProperty("msg");
      for (const secret of [ADMIN_KEY, dealer.key, ann.player.token]) expect(stdout + stderr).not.toContain(secret);
    });
  },
  { start: startServer },
);
