import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterEach, expect, it } from "vitest";
import { embedServer } from "../support/embedded-server.ts";
import { PYTHON, runBot, startSite } from "../support/examples.ts";
import { cleanUp, onCleanUp } from "../support/processes.ts";
import { openRoom, playRound } from "../support/rooms.ts";
import { startServer } from "../support/server.ts";
import { eventually, openWithDealer, seatPlayer } from "../support/stock-client.ts";
import { expectAuditToPass } from "../support/stores.ts";

afterEach(cleanUp);

/** `hold` keeps back the next such request, or its answer, and resolves with ways to lose or deliver it. */
async function holdingProxy(server) {
  let trap = null;
  const proxy = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = (await text(request)) || null;
    const send = async () => {
      const answer = await fetch(server.url + url, { method, body, headers: { authorization: headers.authorization } });
      return [answer.status, await answer.text()];
    };
    const isHeld = (point, answer = "") => {
      if (trap?.point !== point || !trap.pattern.test(url + answer)) return false;
      trap.resolve({ lose: () => response.destroy(), deliver: send });
      trap = null;
      return true;
    };
    if (isHeld("request")) return;
    const [status, answer] = await send().catch(() => []);
    if (!status) response.destroy();
    else if (!isHeld("answer", answer)) response.writeHead(status).end(answer);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onCleanUp(() => proxy.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    hold: (point, pattern) => new Promise((resolve) => (trap = { point, pattern, resolve })),
  };
}

it("the example site's points add up, whichever server is killed at whichever point of a transfer", async () => {
  const server = await startServer();
  const proxy = await holdingProxy(server);
  const site = await startSite(proxy.url);
  const name = "<Zoë>/1";
  const { page, table, token } = await site.signIn(name);
  expect([page.includes(`<script src="${proxy.url}/embed.js">`), page.includes(name)]).toEqual([true, false]);
  await server.ok("GET", `/api/tables/${table}/embedding?origin=${site.url}`);

  let [count, moved, won] = [0, 0, 0];
  const transfer = (amount, id = `transfer ${++count}`) =>
    site.ask(name, "/transfers", { id, points: Math.abs(amount) / 100, way: amount > 0 ? "in" : "out" });
  const expectBooks = (when) =>
    eventually(async () => {
      const books = { name, points: 100_000 - moved, moved, won, atTable: moved + won, unfinished: 0, difference: 0 };
      expect(await site.reconcile(), when).toEqual([books]);
    });

  // Sent twice, and then more than either side has.
  await Promise.all([transfer(5_000, "twice"), transfer(5_000, "twice"), transfer(-5_001), transfer(100_001)]);
  moved = 5_000;
  await expectBooks("at first");

  for (const [victim, killed] of Object.entries({ site, server })) {
    for (const point of ["request", "answer"]) {
      for (const amount of [10_001, -3_333]) {
        const holding = proxy.hold(point, /grants/);
        const asked = transfer(amount).catch(() => {});
        const held = await holding;
        await killed.stop();
        held.lose();
        await asked;
        await killed.start();
        moved += amount;
        const when = `with the ${victim} killed before the ${point} came, for ${amount}`;
        await expectBooks(when);
        // The first copy turns up after all.
        expect((await held.deliver())[0]).toBe(200);
        await expectBooks(when);
      }
    }
  }

  const newTable = (spec) => server.admin("POST", `/api/rooms/${table.split("_")[0]}/tables`, { name: "T", ...spec });
  const dealer = await openWithDealer({ ...server, newTable }, { shoe: "physical" });
  const player = await seatPlayer(server, dealer.table, { token });
  const holding = proxy.hold("answer", /results.*"net"/);
  await playRound(dealer, [player, { player: 700 }]);
  await holding;
  await site.stop();
  await site.start();
  won = 700;
  await expectBooks("with the site killed before it heard a result");
  await dealer.advanceTo("betting");
  await player.until(({ round }) => round === 2);
  await player.bet({ banker: 500 });
  await dealer.enter("2S 9H KS KH");
  await dealer.advance();
  won += 475;
  await transfer(-(moved + won));
  moved = -won;
  await expectBooks("with everything taken out");
  await expectAuditToPass(server);
});

it.skipIf(!PYTHON)("the Python bot wakes a table and plays as a member, or says why it cannot", async () => {
  const server = await embedServer();
  const room = await openRoom(server, { door: "members" });
  const timing = { bettingMs: 60_000, cardMs: 0, resultMs: 50 };
  const { id: table } = await room.newTable({ dealWhenReady: true, timing });
  const { token } = await room.host("PUT", "/members/bot", { name: "Bot", bot: true });
  const played = await runBot(server.url, table, { env: { BACCARAT_TOKEN: token } });
  const { items } = await room.host("GET", "/results");
  let balance = 10_000;
  const lines = items.map(({ round, net }) => {
    balance += net / 100;
    return `Round ${round}: ${balance.toLocaleString("en", { minimumFractionDigits: 2 })} chips\n`;
  });
  expect([items.length, played]).toEqual([3, { code: 0, stdout: lines.join(""), stderr: "" }]);
  expect((await runBot(new URL(server.url).host, table)).stderr).toContain("bot.py http://");
  expect(await runBot(server.url, table)).toMatchObject({
    code: 1,
    stderr: "This room admits only the members of its site\n",
  });
});
