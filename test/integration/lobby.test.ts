import { expect, it } from "vitest";
import { applyLobbyUpdate, LOBBY_PAGE_SIZE } from "../../shared/src/index.ts";
import { codeOf, eventually, openWithDealer, seatPlayer, stockClient } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

onEachStore("the lobby", (site) => {
  async function visit(page) {
    const client = await stockClient(site.other);
    expect(await client.ask("lobby:watch", { page })).toEqual({ ok: true, serverTime: expect.any(Number) });
    const seen = () => client.heard("lobby:update").reduce(applyLobbyUpdate, null);
    const isCurrent = () =>
      eventually(async () => {
        const all = await site.server.ok("GET", "/api/tables");
        const end = page * LOBBY_PAGE_SIZE;
        expect(seen()).toEqual({ tables: all.slice(end - LOBBY_PAGE_SIZE, end), hasMore: all.length > end });
      });
    return Object.assign(client, { seen, isCurrent });
  }

  it("is pushed as only what has changed, and wakes no table", async () => {
    const visitor = await visit(1);
    await visitor.isCurrent();
    expect(await site.server.admin("GET", "/metrics")).toMatch(/^baccarat_tables_owned 0$/m);
    const dealer = await openWithDealer(site.server, { name: "Pushed" });
    await seatPlayer(site.server, dealer.table);
    await dealer.until(({ crowd }) => crowd.players === 1 && crowd.dealers === 1);
    await visitor.isCurrent();
    await dealer.advance();
    await visitor.isCurrent();
    expect(visitor.heard("lobby:update").at(-1)).toEqual({ page: 1, tables: [{ id: dealer.table, phase: "dealing" }] });
    await dealer.advanceTo("settlement");
    await visitor.isCurrent();
    expect(visitor.heard("lobby:update").at(-1).tables).toEqual([
      { id: dealer.table, phase: "settlement", newResults: dealer.view.currentShoe.results },
    ]);
    await dealer.send("dealer:endShoe");
    await dealer.advance();
    await visitor.isCurrent();
    expect(visitor.seen().tables[0]).toMatchObject({ id: dealer.table, results: [], people: [expect.anything()] });
  });

  it("keeps each page right as tables open, hide, return, close, fill and empty", async () => {
    const [first, second] = [await visit(1), await visit(2)];
    const expectCurrent = () => Promise.all([first.isCurrent(), second.isCurrent()]);
    const opened = [];
    for (let count = 0; count < LOBBY_PAGE_SIZE; count++) opened.push((await site.server.newTable()).id);
    await site.server.newTable({ name: "Hidden", listed: false });
    await expectCurrent();
    expect([first.seen().hasMore, second.seen().tables.length > 0]).toEqual([true, true]);
    for (const [method, body] of [["PATCH", { listed: false }], ["PATCH", { listed: true }], ["DELETE"]]) {
      await site.server.admin(method, `/api/tables/${opened[0]}`, body);
      await expectCurrent();
    }
    const last = opened.at(-1);
    const sitter = await seatPlayer(site.server, last);
    await eventually(() => expect(first.seen().tables[1].id).toBe(last));
    await expectCurrent();
    await sitter.ask("table:leave", { table: last });
    await eventually(() => expect(second.seen().tables.at(-1).id).toBe(last));
    await expectCurrent();
    await (await visit(2)).isCurrent();
    expect(JSON.stringify([first.received, second.received])).not.toContain("Hidden");

    await first.ask("lobby:leave", {});
    const heard = first.heard("lobby:update").length;
    await site.server.admin("DELETE", `/api/tables/${opened[1]}`);
    await second.isCurrent();
    expect([first.heard("lobby:update").length, codeOf(await first.ask("lobby:watch", { page: 0 }))]).toEqual([
      heard,
      "invalid",
    ]);
  });
});
