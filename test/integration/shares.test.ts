import { expect, it } from "vitest";
import { verifyShoe } from "../../shared/src/index.ts";
import { openWithDealer } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

onEachStore("the exchange of shares", (site) => {
  async function seat(table, name, server = site.other) {
    const player = await site.server.newPlayer(name);
    const connection = await server.connect(table, "player", { token: player.token });
    return Object.assign(connection, { id: player.id });
  }
  const verdictOf = (connection) => expect.poll(() => connection.state.fairness.verdict);

  it("draws from every device's share, for a dealer who knows nothing of them", async () => {
    const dealer = await openWithDealer(site.server, {});
    const { table } = dealer;
    const [ann, bob] = [await seat(table, "Ann"), await seat(table, "Bob", site.server)];
    const wall = await site.other.connect(table, "spectator");
    await dealer.until(({ crowd }) => crowd.players === 2);
    await ann.bet({ banker: 500, tie: 500 });
    await dealer.advance();
    expect(await site.server.view(table)).toMatchObject({ phase: "dealing", hands: { player: { length: 2 } } });
    await dealer.advanceTo("settlement");
    await verdictOf(ann).toBe("verified");
    await verdictOf(bob).toBe("verified");
    await verdictOf(wall).toBe("checked");
    const record = await site.other.ok("GET", `/api/tables/${table}/shoes/1`);
    expect([verifyShoe(record), record.names]).toEqual([{ ok: true }, { [ann.id]: "Ann", [bob.id]: "Bob" }]);
    expect(record.rounds[0].fixed.slips).toBe(`${ann.id}:banker=500,tie=500`);
  });
});
