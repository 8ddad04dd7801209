import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { baccarat } from "../support/processes.ts";
import { ADMIN_KEY, startServer } from "../support/server.ts";
import { button, downloadStandings, takeStep, tapCard, textOf } from "./staff-support.ts";
import { bet, PHONE, TABLET, useCasino } from "./table-support.ts";

describe.skipIf(!CHROMIUM)("a casino night", () => {
  const casino = useCasino({ start: startServer });

  it("runs through a mistyped card, a void and a restart, and its standings equal the ledger", async () => {
    const { server } = casino;
    const host = await casino.visit(`/admin#key=${ADMIN_KEY}`);
    await button(host, "Open a Casino night").click();
    const pathIn = async (label) =>
      (await host.getByRole("dialog").getByLabel(label, { exact: true }).inputValue()).replace(casino.origin, "");
    await button(host, "Close room").waitFor();
    await button(host, /Invite guests/).click();
    const joinPath = await pathIn("Join link");
    await host.keyboard.press("Escape");
    await button(host, "New dealer link").click();
    await button(host, "Make the link").click();
    const dealer = await casino.visit(await pathIn("Dealer link"), { device: TABLET });
    await host.keyboard.press("Escape");
    const table = joinPath.split("/").at(-1);
    expect(await server.view(table)).toMatchObject({ shoe: "physical", mode: "dealer", seats: null });

    const guests = [];
    for (const name of ["Sam", "Sam", "=小明"]) {
      const phone = await casino.visit(joinPath, { device: PHONE });
      await phone.getByLabel("Your name").fill(name);
      await phone.keyboard.press("Enter");
      await phone.locator(".tray").waitFor();
      guests.push(phone);
    }
    const [sam, otherSam, ming] = guests;
    const everyoneSees = (text) => Promise.all(guests.map((phone) => textOf(phone.locator("body")).toContain(text)));
    const closeBettingAt = async (stakes) => {
      await textOf(dealer.getByRole("list", { name: "Stakes" })).toContain(stakes);
      await takeStep(dealer, "Close betting");
    };

    // Round 1: a 6 is typed as a 9, which would have given Player the round. Banker wins 8 over 6.
    await takeStep(dealer, "Open betting");
    await Promise.all([bet(sam, 25, "banker"), bet(otherSam, 100, "player"), bet(ming, 5, "tie", "bankerPair")]);
    await closeBettingAt("Player 100 Banker 25 Tie 5 Player Pair 0 Banker Pair 5");
    await dealer.keyboard.type("KS\n4C\n9H\n4D\n");
    await textOf(dealer.locator(".console-call")).toContain("Player wins 9 over 8");
    await button(dealer, /^Correct Player's second card/).tap();
    await tapCard(dealer.getByRole("dialog"), "6", "hearts");
    await dealer.getByLabel("Reason (optional)").fill("It was upside down");
    await button(dealer, "Correct the card").tap();
    await everyoneSees("It was upside down");
    await takeStep(dealer, "Confirm and pay");
    await textOf(dealer.getByRole("region", { name: "Who is paid what" })).toMatch(/60 \+50.*48\.75 \+23\.75.*0 −100/);

    // Round 2 is void with cards on the table.
    await takeStep(dealer, "Start the next round");
    await Promise.all([bet(sam, 500, "player"), bet(ming, 100, "banker")]);
    await closeBettingAt("Player 500 Banker 100");
    await dealer.keyboard.type("9S2C");
    await textOf(dealer.locator(".big-button")).toBe("Enter Player's second card");
    await button(dealer, "Void the round").tap();
    await button(dealer, "Misdeal").tap();
    await button(dealer.getByRole("dialog"), "Void the round").tap();
    await everyoneSees("Misdeal");

    // Round 3: the server is killed between cards, and the dealer scans on. Player wins 8 over 5.
    await Promise.all([bet(sam, 5, "banker"), bet(otherSam, 25, "player", "player"), bet(ming, 25, "tie")]);
    await closeBettingAt("Player 50 Banker 5 Tie 25");
    await dealer.keyboard.type("10H\n2C\n4S\n");
    await textOf(dealer.locator(".big-button")).toBe("Enter Banker's second card");
    await server.stop();
    await textOf(dealer.getByRole("alert")).toContain("Connection lost");
    await dealer.keyboard.type("3H\n4D\nKD\n");
    await server.start();
    await textOf(dealer.locator(".console-call")).toContain("Player wins 8 over 5");
    await takeStep(dealer, "Confirm and pay");

    const nets = [25 * 0.95 - 5, -100 + 50, -5 + 5 * 11 - 25];
    await Promise.all(
      guests.map((phone, seat) =>
        textOf(phone.locator("body")).toContain((10_000 + nets[seat]).toLocaleString("en-US")),
      ),
    );
    await textOf(host.getByRole("region", { name: "Standings" })).toMatch(
      /1 =小明 \+25 .*2 Sam #\w{4} \+18\.75 .*3 Sam #\w{4} −50 /,
    );
    const row = (rank, name, net) => ({ rank, name, net, balance: 10_000 + net, staked: 0 });
    expect(await downloadStandings(host)).toMatchObject([
      row(1, "'=小明", nets[2]),
      row(2, "Sam", nets[0]),
      row(3, "Sam", nets[1]),
    ]);
    expect((await server.view(table)).currentShoe.results.map(({ winner }) => winner)).toEqual(["banker", "player"]);
    const audit = await baccarat(["audit", "--data", server.data]);
    expect(audit).toMatchObject({ code: 0, stdout: expect.stringContaining("All agree") });
  }, 180_000);
});
