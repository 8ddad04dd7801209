// Writes the README's pictures from a real server and browser.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cardAt, cardsInOrder, PRIVATE_TABLE } from "@baccarat/shared";
import { atom } from "nanostores";
import UPNG from "upng-js";
import { NO_SHARE_NOTES } from "../client/src/connection/share-notes.ts";
import { accepted, DESKTOP, openTable, spot, TALL_PHONE, visit, WALL } from "../test/browser/table-driver.ts";
import { launchBrowser } from "../test/support/browser.ts";
import { cleanUp, ROOT } from "../test/support/processes.ts";
import { openRoom } from "../test/support/rooms.ts";
import { startServer } from "../test/support/server.ts";

const FOLDER = join(ROOT, "docs/images");
const ROUNDS_ON_THE_ROADS = 45;
const PALETTE = 256;
const FRIENDS = [
  ["Mei", "rabbit", { banker: 10_000, bankerPair: 500 }],
  ["Oscar", "owl", { player: 2_500, tie: 500 }],
  ["Priya", "tiger", { banker: 50_000 }],
  ["Kofi", "frog", { player: 30_000, playerBonus: 2_500 }],
  ["Ann", "fox", { banker: 20_000 }],
];

/** `talk` is done last, since what friends say does not stay. */
async function save(page, name, talk = undefined) {
  await page.waitForLoadState("networkidle");
  if (talk)
    await Promise.all([talk(), page.locator(".bubble").waitFor(), page.locator(".seat-reaction").first().waitFor()]);
  const picture = UPNG.decode(await page.screenshot({ animations: "disabled" }));
  writeFileSync(
    join(FOLDER, name),
    Buffer.from(UPNG.encode(UPNG.toRGBA8(picture), picture.width, picture.height, PALETTE)),
  );
  console.log(`docs/images/${name}`);
}

/** A Banker win that shows both third cards and some court cards. */
function isWorthShowing({ hands, result, currentShoe }) {
  const cards = cardsInOrder(hands);
  const courts = cards.filter((card) => /[JQK]/.test(card));
  return result.winner === "banker" && cards.length === 6 && courts.length >= 2 && !currentShoe.lastRound;
}

async function placeSlips(table, seats) {
  await table.openBetting();
  for (const { connection, slip } of seats) {
    await connection.until(({ seq }) => seq >= table.view().seq);
    await accepted(connection.bet(slip));
  }
}

/** The shoe is a real one, so this tries fresh tables and guests until a round makes a good picture. */
async function findRound(server) {
  for (;;) {
    const room = await openRoom(server, { name: "Friday night" });
    const inRoom = { ...server, newTable: room.newTable };
    const table = await openTable(inRoom, { ...PRIVATE_TABLE, shoe: "virtual", seats: 7 });
    for (let round = 0; round < ROUNDS_ON_THE_ROADS; round++) await table.play();
    const seats = [];
    for (const [name, face, slip] of FRIENDS) {
      const guest = await server.ok("POST", "/api/players", { body: { name, face } });
      const shareNotes = atom(NO_SHARE_NOTES);
      const connection = await server.connect(table.id, "player", { token: guest.token, shareNotes });
      seats.push({ guest, slip, connection, shareNotes });
    }
    for (let tries = 0; tries < 12; tries++) {
      await placeSlips(table, seats);
      if (isWorthShowing(await table.deal())) return { inRoom, table, seats };
    }
  }
}

try {
  mkdirSync(FOLDER, { recursive: true });
  const server = await startServer({ args: ["--public-url", "http://baccarat.example"] });
  const browser = await launchBrowser({ isWhole: true });
  const { inRoom, table, seats } = await findRound(server);
  const [mei, oscar, priya, kofi, ann] = seats;
  const say = ({ connection }, text) => accepted(connection.send("chat:send", { text }));
  const react = ({ connection }, reaction) =>
    accepted(connection.link.ask("table:react", { table: table.id, reaction }));
  await say(ann, "Banker again for me");
  const address = `${server.url}/tables/${table.id}`;

  // Ann's pages take over from the connection that gave her share, as a reloaded page would.
  const { guest } = ann;
  const notes = [`baccarat.shares.${guest.id}.${table.id}`, JSON.stringify(ann.shareNotes.get())];
  const prepare = (page) => page.addInitScript((entry) => sessionStorage.setItem(...entry), notes);
  const desktop = await visit(browser, address, { guest, device: DESKTOP, prepare });
  await desktop.locator(".your-result").waitFor();
  await save(desktop, "table.png", () =>
    Promise.all([say(kofi, "So close"), react(mei, "clap"), react(oscar, "ouch")]),
  );
  await desktop.close();

  const wall = await visit(browser, `${address}/display`, { device: WALL, deviceScaleFactor: 2 / 3 });
  await wall.locator(".display-leaders li").first().waitFor();
  await save(wall, "display.png");
  await wall.close();

  const onPhone = { guest, device: TALL_PHONE, deviceScaleFactor: 1.5, prepare };
  const phone = await visit(browser, address, onPhone);
  await phone.locator(".your-result").waitFor();
  await placeSlips(table, seats);
  for (const { connection } of [mei, priya]) await accepted(connection.send("bet:ready", {}));
  await phone.locator(".gathered[data-ready]").nth(1).waitFor();
  await save(phone, "phone.png", () => Promise.all([say(priya, "Banker is on a run"), react(oscar, "luck")]));

  // Kofi hands his cards back, and Priya peels one with pips along its side.
  for (;;) {
    await table.advance();
    if (/[6-8]/.test(cardAt(table.view().hands, "B2"))) break;
    await table.deal();
    await placeSlips(table, seats);
  }
  await kofi.connection.until(({ seq }) => seq >= table.view().seq);
  await accepted(kofi.connection.send("card:handBack", {}));
  await accepted(priya.connection.send("card:turn", { position: "B1" }));
  await phone.locator('[data-position="B1"][data-enlarged="true"] [data-face="up"]').waitFor();
  // For the holder's clock.
  await accepted(table.dealer.send("dealer:mode", { mode: "auto" }));
  priya.connection.peel("B2", "left", 0.7);
  await phone.locator(".peeled-card[data-edge]").waitFor();
  await phone.locator(".bubble").waitFor({ state: "detached" });
  await save(phone, "squeeze.png", () => Promise.all([say(mei, "Three sides!"), react(oscar, "wow")]));
  await accepted(table.dealer.send("dealer:mode", { mode: "dealer" }));
  await table.deal();

  const tables = [table];
  for (const [name, variant] of Object.entries({
    "EZ Baccarat": "ez",
    "Classic Baccarat": "classic",
    "No Commission": "no-commission",
  })) {
    const other = await openTable(inRoom, { name, variant, shoe: "virtual" });
    for (let round = 0; round < ROUNDS_ON_THE_ROADS / 2; round++) await other.play();
    await other.openBetting();
    tables.push(other);
  }
  await phone.goto(`${server.url}/several?tables=${tables.map(({ id }) => id)}`);
  await phone.locator(spot("player")).nth(1).click();
  await phone.locator(spot("banker")).nth(2).click();
  await save(phone, "several.png");

  const real = await openTable(inRoom, { name: "Table 1" });
  await real.openBetting();
  const connection = await server.connect(real.id, "player", { token: mei.guest.token });
  await accepted(connection.bet(mei.slip));
  await real.advance();
  for (const card of ["TH", "2C", "4S", "3H", "4D"]) {
    if (!real.view().due) await real.advance();
    await real.enter(real.view().due, card);
  }
  if (!real.view().due) await real.advance();
  const dealer = await visit(browser, `${server.url}/tables/${real.id}/dealer#key=${real.dealerKey}`);
  await dealer.getByText("Banker has 5").first().waitFor();
  await save(dealer, "console.png");
} finally {
  await cleanUp();
}
