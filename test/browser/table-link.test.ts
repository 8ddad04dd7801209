import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { accepted, bet, counts, expectAccessible, PHONE, ROUNDS, sees, spot, useCasino } from "./table-support.ts";

/** A network between one page and the server that the test can cut, or stall as a sleeping phone's does. */
function network() {
  const sockets = [];
  let isCut = false;
  let isStalled = false;
  let turnedAway = 0;
  return {
    turnedAway: () => turnedAway,
    prepare: (page) =>
      page.routeWebSocket(/socket\.io/, (socket) => {
        if (isCut) turnedAway++;
        if (isCut) return socket.close();
        sockets.push(socket);
        socket.connectToServer().onMessage((message) => isStalled || socket.send(message));
      }),
    cut() {
      isCut = true;
      return Promise.all(sockets.splice(0).map((socket) => socket.close()));
    },
    stall() {
      isStalled = true;
    },
    mend() {
      isCut = isStalled = false;
    },
  };
}

describe.skipIf(!CHROMIUM)("a poor link", () => {
  const casino = useCasino();

  async function overNetwork(spec) {
    const table = await casino.table(spec);
    await table.openBetting();
    const link = network();
    return { table, link, ...(await casino.seat(table, "Ann", { device: PHONE, prepare: link.prepare })) };
  }

  it("says that it is offline, and places a waiting chip if it is back within the round", async () => {
    const { table, link, page } = await overNetwork();
    await link.cut();
    await sees(page, ".alerts", "Connection lost");
    await bet(page, 25, "banker");
    await counts(page, `${spot("banker")}[data-mark="unconfirmed"]`, 1);
    await expectAccessible(page);
    link.mend();
    await table.staked("banker", 2500);
    await counts(page, ".spot[data-mark], .alerts .notice", 0);
  });

  it("says nothing of the dealer while it cannot know", async () => {
    const { table, link, page } = await overNetwork();
    await bet(page, 25, "banker");
    await table.staked("banker", 2500);
    table.dealer.close();
    await sees(page, ".alerts", "The dealer has gone");
    await link.cut();
    await sees(page, ".alerts", /^Connection lost/);
    await counts(page, ".alerts .notice", 1);
  });

  it("tells a player that a bet made offline missed its round, and catches up", async () => {
    const { table, link, page, guest } = await overNetwork();
    await link.cut();
    await bet(page, 25, "banker");
    await table.deal(ROUNDS.banker);
    await table.openBetting();
    // An attempt to reconnect has come to nothing, and must not keep the page from trying again soon.
    await expect.poll(link.turnedAway).toBeGreaterThan(0);
    link.mend();
    await sees(page, ".alerts", "Your bet missed round 1");
    await sees(page, '[data-count="banker"]', "1");
    await counts(page, ".spot-stake", 0);
    expect(await casino.server.me(guest)).toMatchObject({ balance: 1_000_000, staked: 0 });
  });

  it("catches up on waking, though the link never closed", async () => {
    const { table, link, page } = await overNetwork();
    await bet(page, 100, "player");
    await table.staked("player", 10_000);
    link.stall();
    await table.deal(ROUNDS.player);
    await sees(page, ".call", "Place your bets");
    link.mend();
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await sees(page, ".your-result", "You win 100");
  });

  it.each([300_000, -300_000])("counts down by the server's clock on a device that is %i ms off", async (offMs) => {
    const table = await casino.table({ timing: { bettingMs: 90_000 } });
    await table.openBetting();
    await accepted(table.dealer.send("dealer:mode", { mode: "auto" }));
    const { deadline } = await table.dealer.until((view) => view.deadline !== null);
    const prepare = (page) =>
      page.addInitScript((byMs) => {
        const { now } = Date;
        Date.now = () => now() + byMs;
      }, offMs);
    const { page } = await casino.seat(table, "Ann", { prepare });
    const errorSeconds = async () =>
      Math.abs(Number(await page.getByRole("timer").textContent()) - (deadline - Date.now()) / 1000);
    await expect.poll(errorSeconds).toBeLessThan(5);
  });

  it("keeps its seat and stake through a server restart", async () => {
    const { table, page } = await overNetwork();
    await bet(page, 25, "tie");
    await table.staked("tie", 2500);
    await casino.server.stop();
    await sees(page, ".alerts", "Connection lost");
    await casino.server.start();
    await table.deal(ROUNDS.tie);
    await sees(page, ".your-result", "You win 200");
  });
});
