import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { clockFrom } from "../support/club.ts";
import { PDFTOPPM, scanPrinted, ZBARIMG } from "../support/qr-scanner.ts";
import { openRoom, playerWins } from "../support/rooms.ts";
import { ADMIN_KEY, startServer } from "../support/server.ts";
import { eventually } from "../support/stock-client.ts";
import { expectAuditToPass } from "../support/stores.ts";
import {
  button,
  download,
  playerIn,
  podiumByLedger,
  podiumOf,
  startContest,
  takeStep,
  textOf,
} from "./staff-support.ts";
import {
  bet,
  counts,
  expectAccessible,
  expectInSight,
  PHONE,
  photograph,
  press,
  sees,
  TABLET,
  useCasino,
  WALL,
} from "./table-support.ts";

const PLAYER_WINS = "9S\n2H\nKS\n3H\n";
const LIST = "Table\tFirst name\tSurname\r\n1\tAnn\tLee\r\n1\tBob\tRay\r\n\r\n2\t小明\t王\r\n2\tNo\tShow\r\n";

/** A picture as a file: a crest on clear ground, or with `isPhoto` a 12-megapixel one that barely compresses. */
async function picture(page, type, isPhoto) {
  const draw = ([mime, isNoisy]) => {
    const canvas = Object.assign(
      document.createElement("canvas"),
      isNoisy ? { width: 4032, height: 3024 } : { width: 600, height: 600 },
    );
    const context = canvas.getContext("2d");
    if (isNoisy) {
      const noise = context.createImageData(canvas.width, canvas.height);
      const pixels = new Uint32Array(noise.data.buffer);
      for (let index = 0, seed = 1; index < pixels.length; index++) {
        seed = Math.imul(seed, 1_664_525) + 1_013_904_223;
        pixels[index] = 0xff000000 | (seed >>> 8);
      }
      context.putImageData(noise, 0, 0);
    }
    Object.assign(context, { fillStyle: "#1f5fd0", font: "bold 300px serif", textAlign: "center" }).arc(
      300,
      300,
      290,
      0,
      7,
    );
    context.fill();
    Object.assign(context, { fillStyle: "#fff" }).fillText("RC", 300, 400);
    return canvas.toDataURL(mime).split(",")[1];
  };
  const buffer = Buffer.from(await page.evaluate(draw, [`image/${type}`, isPhoto]), "base64");
  return { name: `logo.${type}`, mimeType: `image/${type}`, buffer };
}

describe.skipIf(!CHROMIUM || !ZBARIMG || !PDFTOPPM)("an evening with a winner", () => {
  const casino = useCasino({ start: startServer });
  const pathOf = (url) => url.replace(casino.origin, "");
  const chooseLogo = (host, file) => host.locator('input[type="file"]').setInputFiles(file);

  it("runs at two tables from printed cards, through a rebuy, a lost phone and a kill at the close, to a tie that equals the ledger", async () => {
    const { server } = casino;
    const host = await casino.visit(`/admin#key=${ADMIN_KEY}`, { timezoneId: "UTC" });
    await press(host, "Open a Casino night");
    await host.getByLabel("Room's name").fill("Rowing Club Casino Night");
    await press(host, "Rename");
    await chooseLogo(host, await picture(host, "png"));
    await counts(host, ".room-logo", 1);
    await press(host, "Open a table");
    await press(host, "Open the table");
    await sees(host, "dialog", "Table 2 is open");
    await host.keyboard.press("Escape");
    await host.getByLabel("Who can join").selectOption("cards");
    await press(host, "Entry cards");
    await host.getByLabel("Names", { exact: true }).fill(LIST);
    await host.getByLabel("Cards with no name").fill("1");
    await expectAccessible(host);
    await photograph(host, "night-cards-form");
    await press(host, "Make 5 cards");
    await counts(host, ".entry-card", 5);
    await host.reload();
    await counts(host, ".entry-card", 5);
    const [printed] = await scanPrinted(host, "night-cards");
    await host.goBack();
    const room = /\/r\/(\w+)/.exec(host.url())[1];
    const listed = (await server.admin("GET", `/api/rooms/${room}/guests`)).items;
    const cardOf = (name) =>
      pathOf(printed.find((url) => url.includes(`=${listed.find((guest) => guest.name === name).id}.`)));

    const { tables } = await server.admin("GET", `/api/rooms/${room}`);
    const consoles = [];
    for (const { id } of tables)
      consoles.push(await casino.visit(`/tables/${id}/dealer#key=${ADMIN_KEY}`, { device: TABLET }));
    const sitAt = async (phone, table) => {
      await phone.getByRole("link", { name: `Play at ${table}` }).click();
      await phone.locator(".tray").waitFor();
      return phone;
    };
    const arrive = async (path, name, table) => {
      const phone = await casino.visit(path, { device: PHONE });
      await button(phone, `Join as ${name}`).waitFor();
      await photograph(phone, "night-card-scanned");
      await press(phone, `Join as ${name}`);
      await sees(phone, ".room-hero", "Playing as");
      return sitAt(phone, table);
    };
    const [ann, bob, ming] = [
      await arrive(cardOf("Ann Lee"), "Ann Lee", "Table 1"),
      await arrive(cardOf("Bob Ray"), "Bob Ray", "Table 1"),
      await arrive(cardOf("王小明"), "王小明", "Table 2"),
    ];
    const di = await casino.visit(cardOf("Ann Lee"), { device: PHONE });
    await sees(di, "main", "This card is already in use");
    await press(di, "Dismiss");
    await sees(di, "main", "admits only guests with an entry card");
    await di.goto(casino.origin + cardOf("№ 5"));
    await di.getByLabel("Your name").pressSequentially("Di\n");
    await sees(di, ".room-hero", "Playing as");
    await sitAt(di, "Table 2");
    const { wallKey } = await server.admin("GET", `/api/rooms/${room}/settings`);
    const wall = await casino.visit(`/r/${room}/display#key=${wallKey}`, { device: WALL });

    // The form takes whole minutes.
    const endsAt = Math.ceil((Date.now() + 300_000) / 60_000) * 60_000;
    const terms = {
      "End time": new Date(endsAt).toISOString().slice(11, 16),
      "Starting chips": "100",
      "Rebuys for each guest": "1",
      "Rounds to be ranked": "0",
    };
    await startContest(host, "Start a contest", "At a time", terms);
    const onEach = (step) => Promise.all(consoles.map(step));
    const close = (dealer, stakes) =>
      textOf(dealer.getByRole("list", { name: "Stakes" }))
        .toContain(stakes)
        .then(() => takeStep(dealer, "Close betting"));
    const pay = (dealer) => dealer.keyboard.type(PLAYER_WINS).then(() => takeStep(dealer, "Confirm and pay"));
    await onEach((dealer) => takeStep(dealer, "Open betting"));
    await Promise.all([bet(ann, 25, "player"), bet(bob, 100, "banker"), bet(ming, 5, "player")]);
    await Promise.all([close(consoles[0], "Player 25 Banker 100"), close(consoles[1], "Player 5 ")]);
    await onEach(pay);
    await sees(bob, ".alerts", "You have 1 rebuy left");
    await press(bob, "Get more chips");
    await sees(ming, ".room-bar", /Rank 2 · 20 to move up.*\d:\d\d left/);
    await textOf(wall.locator(".wall-standings")).toMatch(/1 Ann Lee \+25 2 王小明 \+5 3 Di 0 4 Bob Ray 1 rebuy −100/);
    await photograph(wall, "night-wall");
    await photograph(ming, "night-phone");

    await button(host, /^王小明/).click();
    await press(host, "Link back to their chips");
    const wayBack = await host.getByRole("textbox", { name: "Private link" }).inputValue();
    await host.keyboard.press("Escape");
    const borrowed = await arrive(pathOf(wayBack), "王小明", "Table 2");
    await sees(ming, "main", "moved your chips in this room to another device");
    await sees(borrowed, ".tray-balance", "105");

    await onEach((dealer) => takeStep(dealer, "Start the next round"));
    await Promise.all([bet(ann, 5, "player"), bet(borrowed, 25, "player")]);
    await close(consoles[0], "Player 5 ");
    await textOf(consoles[1].getByRole("list", { name: "Stakes" })).toContain("Player 25 ");
    expect(Date.now()).toBeLessThan(endsAt);
    await server.stop("SIGKILL");
    await server.start(clockFrom(endsAt + 1));

    await sees(di, ".alerts", "No more bets in this contest");
    await counts(di, '.spot[aria-disabled="false"]', 0);
    await textOf(host.getByRole("region", { name: "Contest 1" })).toMatch(
      /Table 1 has stakes down.*Table 2 has stakes down/,
    );
    await photograph(di, "night-finishing");
    await photograph(host, "night-host", { fullPage: true });
    await pay(consoles[0]);
    await textOf(consoles[0].locator(".big-button")).toBe("No round can open");
    await photograph(consoles[0], "night-console");
    await takeStep(consoles[1], "Close betting");
    await pay(consoles[1]);

    const phones = [ann, bob, borrowed, di];
    const podium = [
      [1, ["Ann Lee", "王小明"], 30],
      [3, ["Di"], 0],
    ];
    for (const page of [wall, host, ...phones]) await podiumOf(page).toEqual(podium);
    expect(await podiumByLedger(server, room, await Promise.all(phones.map(playerIn)))).toEqual(podium);
    await press(host, "Draw a raffle winner");
    await button(host, "Draw another").waitFor();
    const { draws } = await server.admin("GET", `/api/rooms/${room}/contests/1`);
    for (const page of [wall, bob]) await sees(page, ".podium-raffle", `1. ${draws[0].name}`);
    await expectAccessible(wall);
    await expectInSight(wall.locator(".podium"));
    await photograph(wall, "night-podium-wall");
    await photograph(bob, "night-podium-phone");
    expect(await download(bob, "Download results")).toMatch(/\r\n4,"Bob Ray","#\w{4}",-100,1,/);
    expect(await download(host, "Download results")).toContain('"raffle draw"');
    await photograph(host, "night-host-ended", { fullPage: true });
    await expectAuditToPass(server);

    await startContest(host, "Play again", "When I say");
    await counts(wall, ".wall-table", 2);
    await ann.goto(casino.origin + cardOf("Ann Lee"));
    await sees(ann, ".room-hero", /Ann Lee.*100 chips/);
    await arrive(cardOf("No Show"), "No Show", "Table 1");
  }, 300_000);

  it("takes a logo as PNG, JPEG or WebP, a phone's photo included, and refuses the rest by name", async () => {
    const room = await openRoom(casino.server);
    const host = await casino.visit(`/r/${room.id}/host`, { guest: room.maker, device: PHONE });
    await button(host, "Add a logo").waitFor();
    const photo = await picture(host, "jpeg", true);
    expect(photo.buffer.length).toBeGreaterThan(8_000_000);
    for (const [file, size] of [
      [photo, [480, 360]],
      [await picture(host, "webp"), [480, 480]],
    ]) {
      await chooseLogo(host, file);
      await expect
        .poll(() => host.locator(".room-logo").evaluate((image) => [image.naturalWidth, image.naturalHeight]))
        .toEqual(size);
    }
    const refused = [
      ["IMG_1.HEIC", "\0\0\0\x18ftypheic", "is not a PNG, JPEG or WebP"],
      ["crest.svg", "<svg/>", "is not a PNG, JPEG or WebP"],
      ["renamed.png", "GIF89a", "is not a PNG, JPEG or WebP"],
      ["cut.jpg", "\xff\xd8\xff\xe0", "is damaged"],
    ];
    for (const [name, bytes, why] of refused) {
      await chooseLogo(host, { name, mimeType: "image/png", buffer: Buffer.from(bytes, "latin1") });
      await sees(host, ".notice-bad", `${name} ${why}`);
    }
    await press(host, "Remove it");
    await counts(host, ".room-logo", 0);
  });

  it.each([
    ["A4", "en-GB"],
    ["Letter", "zh-CN"],
  ])("prints a poster on one sheet of %s, and eight cards a sheet, in %s", async (format, locale) => {
    const room = await openRoom(casino.server, { name: "The Very Long Charity Casino Night of the Rowing Club, 2027" });
    const host = await casino.visit(`/r/${room.id}/host`, { guest: room.maker, locale });
    await chooseLogo(host, await picture(host, "png"));
    await counts(host, ".room-logo", 1);
    await host.locator('a[href$="/poster"]').click();
    await host.locator(".poster").waitFor();
    expect(await scanPrinted(host, `night-poster-${format}`, format)).toEqual([[`${casino.origin}/r/${room.id}`]]);
    await expectAccessible(host);
    await host.goBack();
    await host.locator('a[href$="/poster"] + button').click();
    const names = Array.from({ length: 42 }, (_, index) =>
      index === 0 ? "Wolfeschlegelsteinhausenberger Jr".slice(0, 32) : `Guest ${index}`,
    );
    await host.locator("textarea").fill(names.join("\n"));
    await photograph(host, `night-cards-form-${locale}`);
    await host.locator('dialog [type="submit"]').click();
    await expect.poll(() => host.locator(".entry-card h2").allTextContents()).toEqual(names);
    expect((await scanPrinted(host, `night-cards-${format}`, format)).map((codes) => codes.length)).toEqual([
      8, 8, 8, 8, 8, 2,
    ]);
  });

  it("rolls a wall through all the standings, and lets the host void a round that holds up the start", async () => {
    const room = await openRoom(casino.server);
    const dealers = [];
    for (let number = 1; number <= 5; number++) dealers.push(await room.dealer({ name: `Table ${number}` }));
    const guests = [];
    for (let number = 1; number <= 11; number++) guests.push(await room.seat(dealers[number % 2], `Guest ${number}`));
    await guests[0].bet({ player: 500 });
    await guests[1].bet({ player: 700 });
    await playerWins(dealers[0]);
    const wall = await casino.visit(`/r/${room.code}/display`, {
      device: WALL,
      prepare: (page) => page.clock.install(),
    });
    await sees(wall, ".wall-standings", "Guest 2+7");
    await photograph(wall, "night-wall-five");
    for (const next of ["Guest 11", "Guest 2+7"]) {
      await wall.clock.fastForward(7_000);
      await sees(wall, ".wall-standings", next);
    }

    const host = await casino.visit(`/r/${room.id}/host#key=${room.hostKey}`);
    await startContest(host, "Start a contest", "When I say", { "Rounds to be ranked": "0" });
    await sees(wall, ".wall-title", "The contest is starting");
    await press(host, "Void the round");
    await button(host.getByRole("dialog"), "Void the round").press("Enter");
    await eventually(async () => expect((await room.get("")).contest.state).toBe("running"));
    await room.host("PATCH", "", { door: "locked" });
    await host.goto(`${casino.origin}/tables/${dealers[0].table}/display`);
    await sees(host, ".display-side", /Contest on.*Guest 1/);
    await photograph(host, "night-table-wall");
    await room.host("POST", "/contests/1/end");
    await sees(host, ".podium", "and 7 more");
    await photograph(host, "night-table-wall-podium");
  });
});
