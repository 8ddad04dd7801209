import { afterEach, expect, it } from "vitest";
import { Link, TableConnection } from "../../client/src/connection/public.ts";
import { openTable } from "../browser/table-driver.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp, onCleanUp } from "../support/processes.ts";

afterEach(cleanUp);

it("carries two tables over one socket, with one balance, and leaves one with its seat and stake held", async () => {
  const server = await embedServer();
  const { token } = await server.newPlayer();
  const link = new Link({ url: server.url, token });
  const tables = [await openTable(server), await openTable(server)];
  const [first, second] = tables.map(
    ({ id }) => new TableConnection({ url: server.url, table: id, role: "player" }, link),
  );
  onCleanUp(() => second.close());
  for (const table of tables) await table.openBetting();
  for (const each of [first, second]) await each.until(({ phase }) => phase === "betting");
  await first.bet({ banker: 500 });
  await second.bet({ tie: 2500 });
  await first.until((_, you) => you.balance === 997_000);
  expect([first.state.you.bets, second.state.you.bets]).toEqual([{ banker: 500 }, { tie: 2500 }]);
  const { body: metrics } = await server.call("GET", "/metrics", { bearer: server.adminKey });
  expect(metrics).toMatch(/^baccarat_connections 3$/m);

  await tables[0].dealer.until(({ crowd }) => crowd.players === 1);
  first.close();
  const left = await tables[0].dealer.until(({ crowd }) => crowd.players === 0);
  expect([left.crowd.seated, (await server.me({ token })).staked]).toEqual([1, 3000]);
  expect(await second.bet({})).toMatchObject({ ok: true, balance: 999_500 });
});
