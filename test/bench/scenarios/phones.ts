import { setTimeout as sleep } from "node:timers/promises";
import { onCleanUp } from "../../support/processes.ts";
import { seededRandom } from "../../support/random.ts";
import { openRoom } from "../../support/rooms.ts";
import { decodeEvent, openSocketIo } from "../light-client.ts";
import { insist, many, onBothStores, startOurs } from "../servers.ts";

const [PHONES, TABLES, BETTORS] = [300, 4, 7];
const MEASURED_MS = 20_000;
const QUIET_MS = 8_000;

/** Does what a room's page does: watches, pings when it has heard nothing, and reads its place when told to. */
async function openPhone(ours, room, player, random, onRead) {
  const phone = await openSocketIo(ours.port, { token: player.token });
  let reading = null;
  const ping = setTimeout(() => phone.ask("link:ping", {}).then(() => ping.refresh()), QUIET_MS);
  const read = () => {
    reading = null;
    return room.get("/me", player).then(onRead, () => {});
  };
  phone.onEvent = (payload) => {
    ping.refresh();
    const [, { changed, spreadMs }] = decodeEvent(payload);
    if (changed?.includes("standings")) reading ??= setTimeout(read, random.next() * spreadMs);
  };
  onCleanUp(() => {
    for (const timer of [ping, reading]) clearTimeout(timer);
    phone.close();
  });
  await insist(phone, "lobby:watch", { room: room.id });
}

/** A round in which everyone bets. */
async function playRound(dealer, bettors) {
  await dealer.advanceTo("betting");
  await Promise.all(
    bettors.map((bettor, seat) => bettor.bet(dealer.view.round, { [seat % 2 ? "banker" : "player"]: 500 })),
  );
  await sleep(10_000);
  while (dealer.view.phase !== "settlement") await Promise.all([dealer.advance(), sleep(1_000)]);
}

/** 300 guests leave a room's page open, first in a quiet room and then while four tables play. */
export async function phones(report) {
  await onBothStores(async (store) => {
    const ours = await startOurs(store);
    const room = await openRoom(ours, {}, null);
    const random = seededRandom(1);
    const tables = await many(TABLES, async () => {
      const dealer = await ours.deal((await room.newTable({ mode: "dealer" })).id);
      return [dealer, await ours.seat(dealer.view.id, await ours.newPlayers(BETTORS))];
    });
    const players = await ours.newPlayers(PHONES);
    await many(PHONES, (index) => room.tries(players[index], "POST", "/guests"));
    let reads = 0;
    await sleep(1_000);
    await many(PHONES, (index) => openPhone(ours, room, players[index], random, () => reads++));
    const measure = async (name, work) => {
      const [cpuMs, startedAt, readsBefore] = [await ours.cpuMs(), performance.now(), reads];
      await Promise.all([work, sleep(MEASURED_MS)]);
      const elapsedMs = performance.now() - startedAt;
      report.add(`300 phones, ${name}, % of a core: ${store}`, (100 * ((await ours.cpuMs()) - cpuMs)) / elapsedMs);
      report.add(`300 phones, ${name}, requests a second: ${store}`, (1_000 * (reads - readsBefore)) / elapsedMs);
    };
    await measure("quiet room");
    const play = () => Promise.all(tables.map((table, index) => sleep(1_500 * index).then(() => playRound(...table))));
    // The first round sets the phones' reads going.
    await play();
    await measure("four tables playing", play());
  });
}
