import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { button } from "./staff-support.ts";
import { bet, expectAccessible, PHONE, photograph, press, sees, useCasino } from "./table-support.ts";

describe.skipIf(!CHROMIUM)("who a player is", () => {
  const casino = useCasino();

  const playsAs = (page, name) => sees(page, ".lobby-guest bdi", new RegExp(`^${name}$`));
  const linkFor = async ({ token }) =>
    `/claim#${(await casino.server.ok("POST", "/api/me/link", { bearer: token })).code}`;

  async function giveName(page, name) {
    await page.getByLabel("Your name").fill(name);
    await press(page, "Get chips");
    await playsAs(page, name);
  }

  async function newTab(page, path = "/") {
    const tab = await page.context().newPage();
    await tab.goto(new URL(path, page.url()).href);
    return tab;
  }

  it("is the last one chosen when the site is opened again, and can be forgotten for good", async () => {
    const page = await casino.visit("/", { device: PHONE });
    await giveName(page, "Anm");
    await press(page, "Menu");
    await press(page, "Switch player");
    await giveName(page, "Ann");
    await playsAs(await newTab(page), "Ann");
    await photograph(page, "lobby-player");
    await press(page, "Menu");
    await press(page, "Switch player");
    await press(page, "Anm");
    await press(page, "Menu");
    await press(page, "Name and face");
    await press(page, "Forget this player");
    await sees(page, "dialog", "Only a link");
    await press(page, "Forget");
    await page.reload();
    await sees(page, ".name-form .row", /^Or go on asAnn$/);
  });

  it("can be renamed at the table, keeping seat and stake", async () => {
    const { table, page } = await casino.seatOverLink();
    await bet(page, 25, "banker");
    await press(page, "Menu");
    await press(page, "Name and face");
    await page.getByLabel("Your name").fill(" ");
    await press(page, "Save");
    await sees(page, "dialog [role=alert]", "This cannot be empty");
    await photograph(page, "rename");
    await page.getByLabel("Your name").fill("Annie");
    await press(page, "Save");
    await sees(page, '.seat[data-you="true"]', "Annie");
    expect((await table.staked("banker", 2500)).crowd.seated).toBe(1);
  });

  it("has the new name after a rename whose answer was lost", async () => {
    const { link, page } = await casino.seatOverLink();
    await press(page, "Menu");
    await press(page, "Name and face");
    await page.getByLabel("Your name").fill("Bea");
    await Promise.all([link.cutAfter(/^PATCH \/api\/rooms\/main\/me /), press(page, "Save")]);
    await sees(page, "dialog", "No answer from the server");
    link.mend();
    await press(page, "Forget this player");
    await sees(page, "dialog h2", "Forget Bea?");
  });

  it("moves to another device only on a press, once, with true words after a reload and Back", async () => {
    const laptop = await casino.visit("/", { guest: await casino.server.newPlayer("Ann") });
    await press(laptop, "Menu");
    await press(laptop, "Move to another device");
    // By key, since a click this soon and in the same place is taken for a double tap.
    await laptop.getByRole("button", { name: "Make a link" }).press("Enter");
    const link = await laptop.getByLabel("Private link", { exact: true }).inputValue();
    await expectAccessible(laptop);
    await laptop.reload();
    await press(laptop, "Menu");
    await press(laptop, "Move to another device");
    expect(await laptop.getByLabel("Private link", { exact: true }).inputValue()).toBe(link);
    await photograph(laptop, "transfer");

    const path = link.replace(casino.origin, "");
    const scanner = await casino.visit(path);
    await sees(scanner, "h1", "Are you Ann?");
    const phone = await casino.visit(path, { device: PHONE });
    await expectAccessible(phone);
    await press(phone, "Play on this device");
    await sees(phone, "h1", "Welcome back, Ann");
    expect(phone.url()).toBe(`${casino.origin}/claim`);
    await phone.reload();
    await phone.getByRole("link", { name: "Go to the lobby" }).click();
    await sees(phone, ".lobby-guest", "Ann10,000 chips");
    await phone.goBack();
    await sees(phone, "h1", "Welcome back, Ann");
    await sees(await newTab(phone, path), "h1", "Welcome back, Ann");
    await sees(laptop, "dialog", "Your last link has been used");
    await scanner.reload();
    await sees(scanner, "h1", "This link did not work");
  });

  it("finishes a claim whose answer was lost, after a reload", async () => {
    const link = await casino.link();
    const page = await casino.visit(await linkFor(await casino.server.newPlayer("Ann")), { link });
    await button(page, "Play on this device").waitFor();
    await Promise.all([link.cutAfter(/^POST \/api\/claims /), press(page, "Play on this device")]);
    await sees(page, "main", "No answer from the server");
    link.mend();
    await page.reload();
    await press(page, "Play on this device");
    await sees(page, "h1", "Welcome back, Ann");
  });

  it("stays who it is in a seated tab when another tab claims a link", async () => {
    const table = await casino.table();
    const { page } = await casino.seat(table, "Ann");
    const tab = await newTab(page, await linkFor(await casino.server.newPlayer("Bo")));
    await press(tab, "Play on this device");
    await sees(tab, "h1", "Welcome back, Bo");
    await page.reload();
    await sees(page, '.seat[data-you="true"]', "Ann");
    expect(table.view().seating.map(({ name }) => name)).toEqual(["Ann"]);
  });

  it("is tagged beside a name that only looks the same", async () => {
    const table = await casino.table();
    await casino.server.connect(table.id, "player", await casino.server.newPlayer("Cal\u00ad"));
    const { page } = await casino.seat(table, "Cal");
    await sees(page, ".people .person-name", /^Cal\u00ad #\w{4} \| Cal #\w{4}$/);
  });

  it.each(["online", "offline"])("is told of being removed while %s, after a reload too", async (state) => {
    const { link, page, guest } = await casino.seatOverLink();
    if (state === "offline") link.cut();
    await casino.server.admin("DELETE", `/api/admin/players/${guest.id}`);
    link.mend();
    await sees(page, ".dock", "The host has removed your player");
    await page.reload();
    await sees(page, ".dock", "The host has removed your player");
    await photograph(page, "removed");
  });

  it("survives the deletion of all that scripts have stored, as Safari does after seven days", async () => {
    const page = await casino.visit("/");
    await Promise.all([page.waitForResponse((answer) => answer.request().method() === "PUT"), giveName(page, "Ann")]);
    const storageState = { cookies: await page.context().cookies(), origins: [] };
    await playsAs(await casino.visit("/", { storageState }), "Ann");
  });
});
