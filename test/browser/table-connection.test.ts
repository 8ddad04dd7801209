import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { accepted, bet, counts, expectAccessible, ROUNDS, sees, spot, useCasino } from "./table-support.ts";
import { pauseClock } from "./timing-support.ts";

describe.skipIf(!CHROMIUM)("a poor link", () => {
  const casino = useCasino({ start: startServer });

  it("says that it is offline, and places a waiting chip if it is back within the round", async () => {
    const { table, link, page } = await casino.seatOverLink();
    link.cut();
    await sees(page, ".alerts", "Connection lost");
    await bet(page, 25, "banker");
    await counts(page, `${spot("banker")}[data-mark="unconfirmed"]`, 1);
    await expectAccessible(page);
    link.mend();
    await table.staked("banker", 2500);
    await counts(page, ".spot[data-mark], .alerts .notice", 0);
  });

  it("says nothing of the dealer while it cannot know", async () => {
    const { table, link, page } = await casino.seatOverLink();
    await bet(page, 25, "banker");
    await table.staked("banker", 2500);
    table.dealer.close();
    await sees(page, ".alerts", "The dealer has gone");
    link.cut();
    await sees(page, ".alerts", /^Connection lost/);
    await counts(page, ".alerts .notice", 1);
  });

  it("warns within five seconds of a link that drops every packet, and stops the countdown", async () => {
    const prepare = (page) => page.clock.install();
    const { table, link, page } = await casino.seatOverLink({ timing: { bettingMs: 80_000 } }, { prepare });
    await accepted(table.dealer.send("dealer:mode", { mode: "auto" }));
    await counts(page, ".countdown", 1);
    await pauseClock(page);
    link.goSilent();
    await page.clock.runFor(5_000);
    await sees(page, ".alerts", "Connection lost");
    await sees(page, ".call", /^Reconnecting…$/);
    await counts(page, ".countdown", 0);
  });

  it("comes back, and takes a bet, on a steady link with a round trip of over three seconds", async () => {
    const { table, link, page } = await casino.seatOverLink();
    link.delay(1_600);
    await sees(page, ".alerts", "Connection lost");
    await counts(page, ".alerts .notice", 0);
    await bet(page, 25, "banker");
    await table.staked("banker", 2500);
    await counts(page, ".spot[data-mark], .alerts .notice", 0);
  });

  it("catches up after a link that went silent and never closed", async () => {
    const { table, link, page } = await casino.seatOverLink();
    await bet(page, 100, "player");
    await table.staked("player", 10_000);
    link.goSilent();
    await table.deal(ROUNDS.player);
    await sees(page, ".alerts", "Connection lost");
    link.mend();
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
    const { table, page } = await casino.seatOverLink();
    await bet(page, 25, "tie");
    await table.staked("tie", 2500);
    await casino.server.stop();
    await sees(page, ".alerts", "Connection lost");
    await casino.server.start();
    await table.deal(ROUNDS.tie);
    await sees(page, ".your-result", "You win 200");
  });
});
