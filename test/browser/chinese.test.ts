import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { download, expectNoSideScroll } from "./staff-support.ts";
import { bet, counts, photograph, press, ROUNDS, SMALL_PHONE, sees, TABLET, useCasino } from "./table-support.ts";

/** A language's own name, which must be readable by someone who is lost, and what is not a word. */
const NOT_ENGLISH =
  /English|https?:\S*|\S*table\.test\S*|\/tables\/\w+|\bQR\b|#\w{4}|\bEZ\b|\bCSV\b|\bIP\b|HTTPS|docs\/\w+\.md/g;

/** Runs of Latin letters in what a page shows or says to a screen reader. */
async function englishOn(page) {
  const labels = await page
    .locator("*")
    .evaluateAll((all) =>
      all.flatMap((each) => ["aria-label", "title", "placeholder"].map((name) => each.getAttribute(name))),
    );
  const said = [await page.title(), await page.locator("body").innerText(), ...labels].join("\n");
  return [...new Set(said.replace(NOT_ENGLISH, "").match(/[A-Za-z]{2,}/g))];
}

const SCRIPTS = {
  "zh-CN": {
    mini: "迷你百家乐",
    misdeal: "发错牌",
    menu: "菜单",
    history: "我的记录",
    session: "本次战绩",
    save: /下载/,
  },
  "zh-HK": {
    mini: "迷你百家樂",
    misdeal: "發錯牌",
    menu: "選單",
    history: "我的紀錄",
    session: "本次戰績",
    save: /下載/,
  },
};

describe.skipIf(!CHROMIUM)("the pages in Chinese", () => {
  const casino = useCasino();

  it("are Traditional for zh-TW, and say that a model translated them", async () => {
    const page = await casino.visit("/", { locale: "zh-TW", device: SMALL_PHONE });
    await sees(page, ".table-card h2", "迷你百家樂");
    await sees(page, ".page-footer", "語言模型翻譯");
    await expectNoSideScroll(page);
    await press(page, "简体");
    await sees(page, ".table-card h2", "迷你百家乐");
    await press(page, "English");
    await sees(page, ".table-card h2", "Mini Baccarat");
    await photograph(page, "chinese-switch");
  });

  it("take over a form's words that were already on screen", async () => {
    const lesson = await casino.visit("/learn/pay");
    await lesson.locator("input.input").fill("?");
    await lesson.keyboard.press("Enter");
    await sees(lesson, ".field .loss", /[a-z]{4}/);
    await press(lesson, "简体");
    await sees(lesson, ".field .loss", /\p{Script=Han}/u);

    const host = await casino.visit(`/admin#key=${casino.server.adminKey}`);
    await press(host, "Save");
    await sees(host, "form .notice-good", "Saved");
    await press(host, "简体");
    await sees(host, "form .notice-good", /\p{Script=Han}/u);
  });

  it.each(Object.entries(SCRIPTS))("leave nothing of ours in English in %s", async (locale, words) => {
    const table = await casino.table({ name: "Mini Baccarat" });
    await table.openBetting();
    const { page, guest } = await casino.seat(table, "小美", { locale, device: SMALL_PHONE });
    const expectChinese = async (shown, name) => {
      await photograph(shown, `chinese-${locale}-${name}`);
      expect(await englishOn(shown), name).toEqual([]);
    };
    await bet(page, 100, "banker");
    await table.staked("banker", 10_000);
    await table.advance();

    const dealer = await casino.visit(`/tables/${table.id}/dealer#key=${table.dealerKey}`, { locale, device: TABLET });
    await dealer.getByRole("button", { name: /作[废廢]/ }).click();
    await press(dealer, words.misdeal);
    await dealer.locator('dialog button[type="submit"]').click();
    await sees(page, ".alerts", words.misdeal);
    expect(table.view().lastVoid.reason, "what readers of other languages get").toBe("Misdeal");
    await expectChinese(page, "void");
    await expectChinese(dealer, "dealer");

    await table.openBetting();
    await bet(page, 100, "banker");
    await table.staked("banker", 10_000);
    await table.deal(ROUNDS.sixCards);
    await counts(page, ".your-result", 1);
    await expectChinese(page, "result");
    await press(page, words.menu);
    await expectChinese(page, "menu");
    await press(page, words.session);
    await counts(page, ".session-graph", 1);
    await expectChinese(page, "session");
    await page.keyboard.press("Escape");
    await press(page, words.menu);
    await press(page, words.history);
    await sees(page, "dialog", words.misdeal);
    await expectChinese(page, "history");
    const file = await download(page, words.save);
    expect(file).toMatch(new RegExp(`${words.mini}.*${words.misdeal}`));

    for (const [name, path, ready] of [
      ["lobby", "/", ".table-card"],
      ["several", `/several?tables=${table.id},ez,nowhere`, ".tile-unavailable button"],
      ["wall", `/tables/${table.id}/display`, ".display .road"],
      ["host", `/admin#key=${casino.server.adminKey}`, ".host-page h3"],
    ]) {
      const other = await casino.visit(path, { locale, guest, ...(name === "lobby" && { device: SMALL_PHONE }) });
      await other.locator(ready).first().waitFor();
      await expectChinese(other, name);
      await other.close();
    }
  });
});
