import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { openRoom } from "../support/rooms.ts";
import { button, expectNoSideScroll, textOf } from "./staff-support.ts";
import { counts, expectAccessible, PHONE, photograph, press, sees, useCasino } from "./table-support.ts";

async function openMenu(page, ...items) {
  await press(page, "Menu");
  for (const name of items) await page.getByRole("button", { name, exact: true }).press("Enter");
}

describe.skipIf(!CHROMIUM)("entry cards", () => {
  const casino = useCasino();
  const hostOf = (room, options) => casino.visit(`/r/${room.id}/host#key=${room.hostKey}`, options);
  const paste = (host, list) => host.getByLabel("Names", { exact: true }).fill(list);
  const cardLink = (room, { code }) => `/r/${room.id}#guest=${code}`;

  it("are made on a phone from the columns, heading and rows that the host chose", async () => {
    const room = await openRoom(casino.server);
    const host = await hostOf(room, { device: PHONE });
    await press(host, "Entry cards");
    await photograph(host, "cards-empty");
    const list =
      "Soirée\nNom\tPrénom\tBillet\tCourriel\nLi\tLily\tMember\tlily@example.org\nMa\tMry\tGuest\n\t\tGuest\nRay\tBob\tGuest";
    await paste(host, list);
    await press(host, "Make cards");
    await sees(host, ".form-end", "Tick the column or columns that hold the names");
    await host.getByLabel("Heading row").selectOption("2");
    await host.getByLabel("B: Prénom").check();
    await host.getByLabel("A: Nom").check();
    await host.getByLabel("A card for row 6").uncheck();
    await paste(host, list.replace("Mry", "Mary"));
    await sees(host, "dialog", "Rows: 6. With a card: 2. Left out: 4.");
    expect(await host.locator(".guest-list-rows tbody th").allInnerTexts()).toEqual([
      "Above the heading",
      "Heading",
      "Lily Li",
      "Mary Ma",
      "Its name is empty",
      "Left out by you",
    ]);
    await expectNoSideScroll(host);
    await expectAccessible(host);
    await photograph(host, "cards-table-phone");
    await press(host, "Make 2 cards");
    await counts(host, ".entry-card", 2);
    expect((await room.host("GET", "/guests")).items.map(({ name }) => name)).toEqual(["Lily Li", "Mary Ma"]);
  });

  it("show the few rows to check among 2,000", async () => {
    const host = await hostOf(await openRoom(casino.server));
    await press(host, "Entry cards");
    const rows = Array.from(
      { length: 2_000 },
      (_, index) => `${index === 1_500 ? "" : `Ann ${index}`}\tMember\t${index}`,
    );
    await host.getByLabel("Names", { exact: true }).evaluate(
      (field, list) => {
        field.value = list;
        field.dispatchEvent(new Event("input", { bubbles: true }));
      },
      ["Name\tTicket\tSeat", ...rows].join("\n"),
    );
    await sees(host, "dialog", /Rows: 2,?001\. With a card: 1,?999\. Left out: 2\./);
    await photograph(host, "cards-table-long");
    await press(host.locator("dialog"), "Next");
    await sees(host, "dialog", "Page 2 of 41");
    await host.getByLabel("Show only rows left out or in doubt (2)").check();
    await textOf(host.locator(".guest-list-rows tbody")).toMatch(/^1 Heading .* 1502 Its name is empty Member 1500$/);
  });

  it("take a new name from their host, and from their guest", async () => {
    const room = await openRoom(casino.server);
    await room.newTable({ shoe: "physical" });
    const [card] = await room.host("POST", "/cards", { names: ["An Lee"] });
    const phone = await casino.visit(`${cardLink(room, card)}).`, { device: PHONE });
    await press(phone, "Join as An Lee");
    await phone.locator(".tray").waitFor();
    const host = await hostOf(room);
    await button(host, /^An Lee/).click();
    await press(host, "Change the name");
    await host.getByLabel("Name on the card").fill("Ann Lee");
    await photograph(host, "cards-rename");
    await press(host, "Save the name");
    await sees(host, "dialog h2", "Ann Lee #");
    await openMenu(phone, "Name and face");
    await expect.poll(() => phone.getByLabel("Your name").inputValue()).toBe("Ann Lee");
    await phone.getByLabel("Your name").fill("Annie");
    await press(phone, "Save");
    await sees(host, "dialog h2", "Annie #");
  });

  it("lead from the phone's camera back to the chat app that opened them, and from there to the browser", async () => {
    const room = await openRoom(casino.server, { door: "cards" });
    const table = await room.newTable({ shoe: "physical" });
    const [ann, bob] = await room.host("POST", "/cards", { names: ["Ann", "Bob"] });
    const enter = async (page, path) => {
      await page.goto(casino.origin);
      await page.getByLabel("Have a code?").fill(`Here it is (${casino.origin}${path}).`);
      await press(page.locator(".friends"), "Join");
    };
    const chatApp = await casino.visit("/", { device: PHONE });
    for (const card of [ann, bob, ann]) {
      await enter(chatApp, cardLink(room, card));
      await press(chatApp, `Join as ${card.name}`);
      await button(chatApp, `Join as ${card.name}`).waitFor({ state: "detached" });
      await chatApp.locator(".tray").or(chatApp.locator(".lobby-guest")).waitFor();
    }
    await enter(chatApp, `/tables/${table.id}`);
    await chatApp.locator(".tray").waitFor();

    const browser = await casino.visit(cardLink(room, ann), { device: PHONE });
    await sees(
      browser,
      "main",
      /chat app or another browser, scan it there again.*Menu → More → Move to another device/s,
    );
    await photograph(browser, "cards-in-use");
    await openMenu(chatApp, "More", "Move to another device");
    await press(chatApp, "Make a link");
    const link = await chatApp.getByLabel("Private link", { exact: true }).inputValue();
    await photograph(chatApp, "cards-move");
    await enter(browser, link.slice(casino.origin.length));
    await press(browser, "Play on this device");
    await sees(browser, "main", "Welcome back, Ann");
    await browser.goto(`${casino.origin}/r/${room.id}.`);
    await sees(browser, ".room-hero", /Playing as\s*Ann/);
  });
});
