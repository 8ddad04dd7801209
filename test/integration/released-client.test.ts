import { expect, it } from "vitest";
import { TableConnection } from "../fixtures/release-1.0.0/connection/table-connection.ts";
import { onCleanUp } from "../support/processes.ts";
import { START } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

onEachStore("the client library of release 1.0.0", (site) => {
  it("deals, bets, chats, corrects, stands and sits again", async () => {
    const { id, dealerKey } = await site.server.newTable({ shoe: "physical" });
    const { token } = await site.server.newPlayer("Ann");
    const connect = async ({ url }, options) => {
      const connection = new TableConnection({ url, table: id, ...options });
      onCleanUp(() => connection.close());
      await connection.until();
      return connection;
    };
    const dealer = await connect(site.server, { role: "dealer", key: dealerKey });
    const ann = await connect(site.other, { role: "player", token });
    const step = async (command) => {
      const before = dealer.state.view.step;
      expect(await command()).toMatchObject({ ok: true });
      await dealer.until((view) => view.step > before);
    };

    await step(() => dealer.advance());
    await ann.until(({ phase }) => phase === "betting");
    expect(await ann.bet({ banker: 2000 })).toMatchObject({ ok: true, balance: START - 2000 });
    expect(await ann.send("chat:send", { text: "Banker" })).toMatchObject({ ok: true });
    await step(() => dealer.advance());
    for (const [position, card] of Object.entries({ P1: "KS", B1: "2C", P2: "6H", B2: "4D" }))
      await step(() => dealer.enterCard(position, card));
    await step(() => dealer.enterCard("B1", "4C", "Misread"));
    await step(() => dealer.advance());
    await ann.until((_, you) => you.settlement !== null);
    expect(ann.state.you).toMatchObject({ balance: START + 1900, settlement: { net: 1900 } });
    expect((await dealer.roster()).roster).toMatchObject([{ name: "Ann", bets: { banker: 2000 } }]);
    expect([await ann.stand(), await ann.sit()]).toEqual([{ ok: true }, { ok: true }]);
  });
});
