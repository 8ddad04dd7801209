import { PLAYERS_KEPT, personOf } from "@baccarat/shared";
import { Stored } from "../../browser/stored.ts";
import { callApi } from "../../connection/api.ts";
import { sleep } from "../../connection/sleep.ts";
import { errorOf } from "../requests/errors.ts";
import { players } from "./players.ts";

/** The page waits no longer than this to learn who it is. A later answer still counts. */
const PATIENCE_MS = 1_500;

/** It is deleted with the players, and so tells a wiped browser from one that forgot them on purpose. */
const hasReadCookie = new Stored("hasReadCookie", false);

async function readCookie(): Promise<void> {
  if (hasReadCookie.get()) return;
  const kept = (await callApi("GET /kept-players", {})).map((player) => ({ ...personOf(player), token: player.token }));
  const known = players.get();
  const lost = kept.filter(({ id }) => !known.some((player) => player.id === id));
  hasReadCookie.set(true);
  if (lost.length > 0) players.set([...known, ...lost]);
}

async function writeCookie(): Promise<void> {
  // Never before it has been read, which would lose the players in it.
  await readCookie();
  const tokens = players.get().map(({ token }) => token);
  await callApi("PUT /kept-players", { body: { tokens: tokens.slice(0, PLAYERS_KEPT) } });
}

/**
 * Safari deletes a site's storage after seven days without a visit, but not a cookie that its server set.
 * This brings players back from that cookie, and keeps it current. What fails is done at the next visit.
 */
export async function keepPlayers(): Promise<void> {
  let copied = players.get();
  let work: Promise<unknown> = (copied.length > 0 ? writeCookie() : readCookie()).catch(errorOf);
  players.listen(() => {
    if (players.get() === copied) return;
    copied = players.get();
    work = work.then(writeCookie).catch(errorOf);
  });
  if (copied.length === 0) await Promise.race([work, sleep(PATIENCE_MS)]);
}
