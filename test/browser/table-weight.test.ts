import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { bet, PHONE, sees, useCasino } from "./table-support.ts";

const BUDGET_BYTES = 200_000;
/** Asked for once the table is on screen. No bet waits for them. */
const FETCHED_LATER = /courts|odds-worker/;
/** All twelve court cards, in two rounds. */
const COURTS = ["JS JH JD JC QS QH", "QD QC KS KH KD KC"];

describe.skipIf(!CHROMIUM)("the table page", () => {
  const casino = useCasino();

  it.each(["en-GB", "zh-CN", "zh-HK"])(
    "transfers at most 200 kB in %s for a first visit and two rounds, all from its own host",
    async (locale) => {
      const table = await casino.table();
      const hosts = new Set();
      const urls = new Map();
      let bytes = 0;
      let laterBytes = 0;
      const prepare = async (page) => {
        const network = await page.context().newCDPSession(page);
        await network.send("Network.enable");
        network.on("Network.requestWillBeSent", ({ requestId, request }) => urls.set(requestId, request.url));
        network.on("Network.loadingFinished", ({ requestId, encodedDataLength }) => {
          if (FETCHED_LATER.test(urls.get(requestId))) laterBytes += encodedDataLength;
          bytes += encodedDataLength;
        });
        page.on("request", (request) => hosts.add(new URL(request.url()).host));
        page.on("websocket", (socket) => hosts.add(new URL(socket.url()).host));
      };
      const page = await casino.visit(`/tables/${table.id}`, { device: PHONE, locale, prepare });
      await page.locator(".name-form input").pressSequentially("Ann\n");
      for (const [index, cards] of COURTS.entries()) {
        await table.openBetting();
        await bet(page, 5, "tie");
        await table.staked("tie", 500);
        await table.deal(cards);
        await sees(page, '[data-count="tie"]', String(index + 1));
      }
      // A figure has a size only once its art has arrived.
      await expect
        .poll(() =>
          page
            .locator(".hand use")
            .first()
            .evaluate((use) => use.getBBox().width),
        )
        .toBeGreaterThan(0);
      console.log(
        `The table page transferred ${bytes} bytes in ${locale}, ${bytes - laterBytes} of them for a first bet`,
      );
      expect(await page.evaluate(() => isSecureContext)).toBe(false);
      expect([...hosts]).toEqual([new URL(casino.origin).host]);
      expect(bytes).toBeGreaterThan(100_000);
      expect(bytes).toBeLessThanOrEqual(BUDGET_BYTES);
    },
  );
});
