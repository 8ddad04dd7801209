import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { textOf } from "./staff-support.ts";
import {
  accepted,
  bet,
  expectAccessible,
  photograph,
  press,
  ROUNDS,
  SMALL_PHONE,
  sees,
  useCasino,
} from "./table-support.ts";

describe.skipIf(!CHROMIUM)("your session", () => {
  const casino = useCasino();

  const open = async (page) => {
    await press(page, "Menu");
    await press(page, "Your session");
  };

  it("draws the balance, and sets the result beside what the house edge predicted", async () => {
    const table = await casino.table();
    const { page, guest } = await casino.seat(table, "Ann", { device: SMALL_PHONE });
    await open(page);
    await sees(page, "dialog", "Once you have played a round");
    const elsewhere = await casino.server.connect(table.id, "player", { token: guest.token });
    const stake = async (slip) => {
      await table.openBetting();
      await elsewhere.until(({ phase, round }) => phase === "betting" && round === table.view().round);
      await accepted(elsewhere.bet(slip));
    };
    for (const [slip, cards] of [
      [{ banker: 100_000 }, ROUNDS.banker],
      [{ player: 50_000 }, ROUNDS.banker],
      [{ banker: 100_000, tie: 10_000 }, ROUNDS.tie],
    ]) {
      await stake(slip);
      await table.deal(cards);
    }
    await stake({ player: 100_000 });
    await accepted(table.dealer.send("dealer:void", { reason: "Misdeal" }));
    await casino.server.admin("POST", `/api/admin/players/${guest.id}/grants`, { amount: 50_000 });
    await page.reload();
    await open(page);
    // 2,000 on Banker at 1.0579%, 500 on Player at 1.2351% and 100 on Tie at 14.3596%.
    await textOf(page.locator(".figures")).toBe(
      "Your result +1,250 House edge predicted −41.69 Rounds 3 Win rate 67% Best win 950 Commission paid 50",
    );
    expect(await page.locator(".session-graph svg").getAttribute("aria-label")).toMatch("from 10,000 to 11,750");
    await sees(page, ".session-graph", "Rebuy or grant");
    await photograph(page, "session-320");
    await expectAccessible(page);

    const lobby = await casino.visit("/", { guest });
    await open(lobby);
    await sees(lobby, ".figures", "+1,250");
    await photograph(lobby, "session-laptop");
  });

  it("does not give away a round whose cards are still face down", async () => {
    const table = await casino.table();
    await table.openBetting();
    const { page } = await casino.seat(table);
    await bet(page, 100, "banker");
    await table.staked("banker", 10_000);
    await open(page);
    await sees(page, "dialog", "Once you have played a round");
    // The server pays at once, and the page takes seconds to lay six cards out.
    await page.evaluate(() => {
      window.cardsUp = new Set();
      const note = () =>
        document.querySelector(".figures") &&
        window.cardsUp.add(document.querySelectorAll('.hand .card[data-face="up"]').length);
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
    });
    await table.deal(ROUNDS.sixCards);
    await sees(page, ".figures", "+95");
    expect(await page.evaluate(() => [...window.cardsUp])).toEqual([6]);
  });
});
