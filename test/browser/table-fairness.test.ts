import { digestOf, unopenedIn } from "@baccarat/shared";
import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { baccarat } from "../support/processes.ts";
import {
  bet,
  counts,
  expectAccessible,
  expectApart,
  expectInSight,
  PHONE,
  photograph,
  press,
  SMALL_PHONE,
  sees,
  useCasino,
  WALL,
} from "./table-support.ts";

const unchanged = (message) => message;

/** Stands between a page and its server. A message that is changed to null is dropped. */
function relay({ up = unchanged, down = unchanged }) {
  const pass = (from, to, change) =>
    from.onMessage((message) => {
      const changed = change(message);
      if (changed !== null) to.send(changed);
    });
  return (page) =>
    page.routeWebSocket(/socket\.io/, (socket) => {
      const server = socket.connectToServer();
      pass(socket, server, up);
      pass(server, socket, down);
    });
}

const entryOf = ({ exchange }, { guest }) => exchange.shares.find((listed) => listed.guest === guest.id);
const hasShareLeftOut = ({ exchange }) => unopenedIn(exchange).length > 0;

/** Plays until a round passes the test, since on a slow machine a page can miss its time. Answers every round. */
async function playUntil(table, seats, test, beforeClose = () => {}) {
  const rounds = [];
  do {
    await table.openBetting();
    const round = new RegExp(`Round ${table.view().round}$`);
    for (const { page } of seats) await sees(page, ".strip-round", round);
    await beforeClose();
    rounds.push(await table.deal());
  } while (!test(rounds.at(-1)));
  return rounds;
}

describe.skipIf(!CHROMIUM)("the shield", () => {
  const casino = useCasino();
  const virtualTable = () => casino.table({ shoe: "virtual" });
  const showsDoubts = (page, count) => sees(page, ".proof b", new RegExp(`^${count || ""}$`));

  it("goes green on two phones with one digest, says only that a wall has checked, and offers a record that verifies", async () => {
    const table = await virtualTable();
    const seats = [
      await casino.seat(table, "Ann", { device: SMALL_PHONE }),
      await casino.seat(table, "Bo", { device: PHONE }),
    ];
    const [{ page: ann }] = seats;
    const wall = await casino.visit(`/tables/${table.id}/display`, { device: WALL });
    for (const page of [ann, wall]) await sees(page, ".proof", "Drawn after bets close");
    const stake = () => bet(ann, 25, "banker").then(() => table.staked("banker", 2_500));
    const hasBoth = (view) => seats.every((seat) => entryOf(view, seat)?.share);
    const rounds = await playUntil(table, seats, hasBoth, stake);
    const { round, exchange } = rounds.at(-1);
    for (const { page } of seats) await sees(page, '.proof[data-proof="verified"]', "Cards verified");
    await sees(ann, ".announcer", "Cards verified");
    await showsDoubts(ann, rounds.filter(hasShareLeftOut).length);
    await sees(wall, ".proof", /^Cards checked$/);
    await photograph(ann, "shield-verified");
    await photograph(wall, "shield-wall");

    await table.openBetting();
    const digest = digestOf({ table: table.id, round }, exchange).slice(0, 16);
    for (const { page } of seats) {
      await press(page, new RegExp(`^Round ${round} verified`));
      await sees(page, "dialog .notice-good", new RegExp(`Round ${round}: this device's number counted.*${digest}`));
    }
    await expectAccessible(ann);
    const [download] = await Promise.all([ann.waitForEvent("download"), press(ann, "Record of shoe 1")]);
    await sees(ann, "dialog", `baccarat verify ${download.suggestedFilename()}`);
    await photograph(ann, "shield-dialog");
    const { code, stdout } = await baccarat(["verify", await download.path()]);
    expect(code).toBe(0);
    for (const part of ["Ann", "Bo", digest]) expect(stdout).toContain(part);
  });

  it("is green for nobody when a share is left out, and keeps count through a reload and among several tables", async () => {
    const table = await virtualTable();
    const spoilShare = (message) => message.replace(/"share":"\w+"/, `"share":"${"0".repeat(32)}"`);
    const ann = await casino.seat(table, "Ann", { device: SMALL_PHONE });
    const bo = await casino.seat(table, "Bo", { device: PHONE, prepare: relay({ up: spoilShare }) });
    const rounds = await playUntil(table, [ann, bo], (view) => entryOf(view, ann)?.share && entryOf(view, bo));
    const count = rounds.filter(hasShareLeftOut).length;
    for (const { page } of [ann, bo]) {
      await sees(page, '.proof[data-proof="unopened"]', "Cards checked; a number was left out");
      await showsDoubts(page, count);
      await counts(page, ".alarm", 0);
    }
    const { page } = ann;
    await expectInSight(page.locator(".proof-words"));
    await expectApart(page, ".strip-round, .proof, .strip .button-icon");
    await photograph(page, "shield-unopened");
    await page.getByRole("button", { name: new RegExp(`left out ${count} rounds? in doubt`) }).click();
    await sees(page, "dialog", "was left out (Bo). The usual cause is a weak signal");
    await counts(page, "dialog [role=alert]", 0);

    await table.openBetting();
    await page.reload();
    await showsDoubts(page, count);
    await page.goto(`${casino.origin}/several?tables=${table.id}`);
    await showsDoubts(page, count);
    await page.locator(".tile .proof").click();
    await sees(page, "dialog", `A number was left out in ${count} round`);
  });

  it("raises the alarm at a changed card, on every page of the tab and until it is dismissed", async () => {
    const table = await virtualTable();
    const swapSuit = (message) =>
      message.replace(/("P1","card":".)(.)/, (_, rank, suit) => rank + (suit === "S" ? "H" : "S"));
    const { page } = await casino.seat(table, "Ann", { device: PHONE, prepare: relay({ down: swapSuit }) });
    const address = page.url();
    const isAlarmed = () => sees(page, ".alarm [role=alert]", "The cards of round 1 do not follow");
    await table.play();
    await isAlarmed();
    await sees(page, ".call", /wins|Tie/);
    await expectAccessible(page);
    await photograph(page, "shield-failed");
    await page.reload();
    await isAlarmed();
    await sees(page, ".proof", "Check failed");
    await page.goto(`${casino.origin}/several?tables=${table.id}`);
    await isAlarmed();
    await showsDoubts(page, 1);
    await casino.server.admin("DELETE", `/api/tables/${table.id}`);
    await sees(page, ".tile-unavailable", /closed.*do not follow/);
    await page.goto(address);
    await isAlarmed();
    await press(page.locator(".alarm"), "Dismiss");
    await counts(page, ".alarm", 0);
    await page.reload();
    await sees(page, "main", "This table has closed");
    await counts(page, ".alarm", 0);
  });

  it.each([
    ["before", "a number was left out"],
    ["after", "Cards verified"],
  ])("gives no second share and raises no alarm on a reload %s its reveal", async (when, words) => {
    const table = await virtualTable();
    const sent = [];
    let [asking, missedIn, isDeaf, isReloading] = [null, 0, false, false];
    table.dealer.subscribe(({ view }) => {
      if (view.sharesDue && !view.exchange) asking = view;
      if (view.silent?.length) missedIn = view.round;
    });
    const up = (message) => {
      if (/"share:(commit|reveal)"/.test(message)) sent.push(JSON.parse(message.replace(/^\d+/, ""))[1]);
      return message;
    };
    const down = (message) => {
      // A reload takes longer than an exchange, so the new page is shown the table as it was when it asked for shares.
      if (isReloading && message.includes('"view":')) {
        isReloading = false;
        return message.replace(/\[.*/s, (answer) => JSON.stringify([{ ...JSON.parse(answer)[0], view: asking }]));
      }
      isDeaf ||= when === "before" && /"sharesListed".*"guest":"(?!server)/.test(message);
      return isDeaf ? null : message;
    };
    const ann = await casino.seat(table, "Ann", { device: PHONE, prepare: relay({ up, down }) });
    const { page } = ann;
    for (;;) {
      await table.openBetting();
      await sees(page, ".strip-round", new RegExp(`Round ${table.view().round}$`));
      await table.advance();
      // The view has the shares only with the result, but whoever gave theirs is not among the silent.
      if (entryOf(table.view(), ann) && (when === "before" || missedIn !== table.view().round)) break;
      await table.deal();
    }
    const address = page.url();
    await page.goto("about:blank");
    [isDeaf, isReloading] = [false, true];
    await page.goto(address);
    await sees(page, ".call-headline", "No more bets");
    const result = await table.deal();
    await sees(page, ".proof", words);
    await counts(page, ".alarm", 0);
    const given = (field) => [...new Set(sent.flatMap((each) => (each.round === result.round && each[field]) || []))];
    const { commitment, share } = entryOf(result, ann);
    expect(given("share")).toEqual(share ? [share] : []);
    // A share that was never revealed is forgotten, so only then may the new page commit to another.
    expect(given("commitment").slice(0, share ? undefined : 1)).toEqual([commitment]);
  });

  it("shows betting as closed, and moves no control, while shares are exchanged", async () => {
    const table = await virtualTable();
    await table.openBetting();
    const stopAtExchange = () => {
      let isAsked = false;
      const down = (message) => {
        if (isAsked && /"events":|"view":/.test(message)) return null;
        isAsked ||= message.includes('"sharesAsked"');
        return message;
      };
      return { device: SMALL_PHONE, prepare: relay({ down }) };
    };
    const { page } = await casino.seat(table, "Ann", stopAtExchange());
    const dealer = await casino.visit(`/tables/${table.id}/dealer#key=${table.dealerKey}`, stopAtExchange());
    await sees(dealer, ".console-roster", "Ann");
    // The table asks only a page that it has heard is there.
    await table.dealer.until(({ crowd }) => crowd.players === 1);
    const boxes = (each, selector) =>
      each.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    const controls = () => Promise.all([boxes(page, ".spot, .tray"), boxes(dealer, ".big-button, .console-controls")]);
    const before = await controls();
    await table.advance();
    await sees(page, ".call", /^No more bets$/);
    await counts(page, '.tray[data-open="true"]', 0);
    await sees(dealer, ".big-button", "Drawing the cards…");
    await sees(dealer, "[aria-current=step], .console-call-words", /^Dealing \| No more bets/);
    await photograph(page, "shield-exchange");
    await photograph(dealer, "shield-exchange-console");
    expect(await controls()).toEqual(before);
  });

  it("says that real cards cannot be verified", async () => {
    const table = await casino.table();
    const page = await casino.visit(`/tables/${table.id}`);
    await press(page, "Real cards: not verifiable");
    await sees(page, "dialog", "deals real cards, so they cannot be verified");
  });
});
