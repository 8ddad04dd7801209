import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { scan, ZBARIMG } from "../support/qr-scanner.ts";
import { openRoom } from "../support/rooms.ts";
import { ADMIN_KEY } from "../support/server.ts";
import { button } from "./staff-support.ts";
import { PHONE, sees, useCasino, WALL } from "./table-support.ts";

describe.skipIf(!CHROMIUM || !ZBARIMG)("QR codes, read from the screen", () => {
  const casino = useCasino({ isDrawn: true });
  const joinLink = (id) => `${casino.origin}/tables/${id}`;
  const visitHost = () => casino.visit(`/admin#key=${ADMIN_KEY}`);
  const linkIn = (dialog, name) => dialog.getByRole("textbox", { name }).inputValue();

  async function expectClaims(dialog, guest) {
    const link = await linkIn(dialog, "Private link");
    expect(await scan(dialog)).toEqual([link]);
    const [address, code] = link.split("#");
    expect(address).toBe(`${casino.origin}/claim`);
    expect(await casino.server.ok("POST", "/api/claims", { body: { code } })).toMatchObject({ id: guest.id });
  }

  it.each([
    ["wall display", "display"],
    ["overlay", "display?overlay"],
  ])("lead from the %s to its table", async (_, path) => {
    const { id } = await casino.server.newTable();
    expect(await scan(await casino.visit(`/tables/${id}/${path}`, { device: WALL }))).toEqual([joinLink(id)]);
  });

  it("lead from the host's row for a table, and from its invitation, to that table", async () => {
    const { id } = await casino.server.newTable({ name: "Friday table" });
    const host = await visitHost();
    const row = host.getByRole("article", { name: "Friday table" });
    expect(await scan(row)).toEqual([joinLink(id)]);
    await button(row, /Invite guests/).click();
    expect(await scan(host.getByRole("dialog"))).toEqual([joinLink(id)]);
  });

  it("show only a new table's join link until the host unfolds the one to its console", async () => {
    const host = await visitHost();
    await button(host, "Open a table").click();
    const dialog = host.getByRole("dialog");
    await dialog.getByLabel("Name", { exact: true }).fill("Sunday table");
    await dialog.getByLabel("Cards", { exact: true }).selectOption("physical");
    await button(dialog, "Open the table").click();
    const id = (await linkIn(dialog, "Join link")).split("/").at(-1);
    expect(await scan(dialog)).toEqual([joinLink(id)]);
    await dialog.getByText("Deal from another device").click();
    const link = await linkIn(dialog, "Dealer link");
    expect(await scan(dialog)).toContain(link);
    await sees(await casino.visit(link.replace(casino.origin, "")), ".big-button", "Open betting");
  });

  it("lead to the console with a dealer key that replaces the old one", async () => {
    const { id } = await casino.server.newTable({ name: "Saturday table", mode: "dealer" });
    const host = await visitHost();
    await button(host.getByRole("article", { name: "Saturday table" }), "New dealer link").click();
    await button(host, "Make the link").click();
    const dialog = host.getByRole("dialog");
    const link = await linkIn(dialog, "Dealer link");
    expect(await scan(dialog)).toEqual([link]);
    expect(link).toContain(`${joinLink(id)}/dealer#key=`);
    await sees(await casino.visit(link.replace(casino.origin, "")), ".big-button", "Open betting");
  });

  it("lead a guest from the host's screen back to their chips", async () => {
    const guest = await casino.server.newLobbyGuest("Sam");
    const host = await visitHost();
    await button(host, /^Sam/).click();
    await button(host, "Link back to their chips").click();
    await expectClaims(host.getByRole("dialog"), guest);
  });

  it("lead from a full wall to its room, and from the room's host to a guest's chips", async () => {
    const room = await openRoom(casino.server);
    for (let number = 1; number <= 5; number++) await room.seat(await room.dealer(), `Guest ${number}`);
    const wall = await casino.visit(`/r/${room.code}/display`, { device: WALL });
    await sees(wall, ".wall-standings", "Guest");
    expect(await scan(wall)).toEqual([`${casino.origin}/r/${room.id}`]);
    const host = await casino.visit(`/r/${room.id}/host`, { guest: room.maker });
    await button(host, /^Guest 1/).click();
    await button(host, "Link back to their chips").click();
    const dialog = host.getByRole("dialog");
    expect(await scan(dialog)).toEqual([await linkIn(dialog, "Private link")]);
  });

  it("say so if they cannot be fetched, and leave the link", async () => {
    const room = await openRoom(casino.server);
    const prepare = (page) => page.route(/qr-drawing/, (route) => route.abort());
    const phone = await casino.visit(`/r/${room.id}`, { guest: room.maker, device: PHONE, prepare });
    await button(phone, "Invite").click();
    await sees(phone, "dialog", "reload the page");
    expect(await linkIn(phone, "Join link")).toContain(room.id);
  });

  it("move a player from a phone to another device", async () => {
    const guest = await casino.server.newPlayer("Ann");
    const phone = await casino.visit("/", { guest, device: PHONE });
    await button(phone, "Menu").click();
    await button(phone, "Move to another device").click();
    await button(phone, "Make a link").click();
    await expectClaims(phone.getByRole("dialog"), guest);
  });
});
