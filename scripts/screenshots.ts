// Writes the README's pictures from a real server and browser.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cardsInOrder } from "@baccarat/shared";
import { atom } from "nanostores";
import UPNG from "upng-js";
import { NO_SHARE_NOTES } from "../client/src/connection/share-notes.ts";
import { accepted, DESKTOP, openTable, PHONE, spot, visit, WALL } from "../test/browser/table-driver.ts";
import { launchBrowser } from "../test/support/browser.ts";
import { cleanUp, ROOT } from "../test/support/processes.ts";
import { startServer } from "../test/support/server.ts";

const FOLDER = join(ROOT, "docs/images");
const ROUNDS_ON_THE_ROADS = 45;
const PALETTE = 256;
const BOT_SLIPS = {
  Mei: { banker: 10_000, bankerPair: 500 },
  Oscar: { player: 2_500, tie: 500 },
  Priya: { banker: 50_000 },
  Kofi: { player: 30_000, playerBonus: 2_500 },
  Zoë: { banker: 7_500 },
};

async function save(page, name) {
  await page.waitForLoadState("networkidle");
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
    const table = await openTable(server, { name: "Mini Baccarat", shoe: "virtual" });
    for (let round = 0; round < ROUNDS_ON_THE_ROADS; round++) await table.play();
    const seats = [];
    for (const [name, slip] of Object.entries({ ...BOT_SLIPS, Ann: { banker: 20_000 } })) {
      const guest = await server.ok("POST", "/api/players", { body: { name, bot: name in BOT_SLIPS } });
      const shareNotes = atom(NO_SHARE_NOTES);
      const connection = await server.connect(table.id, "player", { token: guest.token, shareNotes });
      seats.push({ guest, slip, connection, shareNotes });
    }
    for (let tries = 0; tries < 12; tries++) {
      await placeSlips(table, seats);
      if (isWorthShowing(await table.deal())) return { table, seats };
    }
    for (const { guest } of seats) await server.admin("DELETE", `/api/admin/players/${guest.id}`);
  }
}

try {
  mkdirSync(FOLDER, { recursive: true });
  const server = await startServer({ args: ["--public-url", "http://baccarat.example"] });
  const browser = await launchBrowser({ isWhole: true });
  const { table, seats } = await findRound(server);
  const { guest, connection, shareNotes } = seats.pop();
  await accepted(connection.send("chat:send", { text: "Banker again for me" }));
  const address = `${server.url}/tables/${table.id}`;

  // Ann's pages take over from the connection that gave her share, as a reloaded page would.
  const notes = [`baccarat.shares.${guest.id}.${table.id}`, JSON.stringify(shareNotes.get())];
  const prepare = (page) => page.addInitScript((entry) => sessionStorage.setItem(...entry), notes);
  const desktop = await visit(browser, address, { guest, device: DESKTOP, prepare });
  await desktop.locator(".your-result").waitFor();
  await save(desktop, "table.png");

  const wall = await visit(browser, `${address}/display`, { device: WALL, deviceScaleFactor: 2 / 3 });
  await wall.locator(".display-leaders li").first().waitFor();
  await save(wall, "display.png");

  const tables = [table];
  for (const [name, variant] of Object.entries({
    "EZ Baccarat": "ez",
    "Classic Baccarat": "classic",
    "No Commission": "no-commission",
  })) {
    const other = await openTable(server, { name, variant, shoe: "virtual" });
    for (let round = 0; round < ROUNDS_ON_THE_ROADS / 2; round++) await other.play();
    await other.openBetting();
    tables.push(other);
  }
  const onPhone = { guest, device: PHONE, deviceScaleFactor: 1.5, prepare };
  const several = await visit(browser, `${server.url}/several?tables=${tables.map(({ id }) => id)}`, onPhone);
  await several.locator(spot("player")).nth(1).click();
  await several.locator(spot("banker")).nth(2).click();
  await save(several, "several.png");

  const phone = await visit(browser, address, onPhone);
  await phone.locator(".your-result").waitFor();
  await placeSlips(table, [...seats, { connection, slip: { banker: 63_000, tie: 2_500 } }]);
  await phone.locator('.table-screen[data-phase="betting"]').waitFor();
  await phone.locator(".spot-stake").first().waitFor();
  await save(phone, "phone.png");
} finally {
  await cleanUp();
}
