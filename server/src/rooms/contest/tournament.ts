import { isDeepStrictEqual } from "node:util";
import { type Contest, type Entrant, type Heat, personOf, Refusal, type Stage } from "@baccarat/shared";
import { withCalls, withDraw } from "../../contest/decide.ts";
import { cutShort } from "../../contest/heat.ts";
import { shuffleBy } from "../../contest/shuffle.ts";
import { callHeats, drawHeats, rankEntrants } from "../../contest/stages.ts";
import { pauseLongRead } from "../../pacing.ts";
import { newSeed } from "../../secrets.ts";
import type { Account } from "../../store/accounts.ts";
import { allOf, inGroups } from "../../store/paging.ts";
import type { SnapshotRow } from "../../store/records.ts";
import { readContest } from "../../store/repositories/contests.ts";
import { everyGuest } from "../../store/repositories/guests.ts";
import { readHeats } from "../../store/repositories/heats.ts";
import { namesakesAmong } from "../../store/repositories/namesakes.ts";
import { RoomChange } from "../../store/repositories/room-change.ts";
import { readOpenTables } from "../../store/repositories/tables.ts";
import { readWallets } from "../../store/repositories/wallets.ts";
import type { Store } from "../../store/store.ts";
import { commitWithRetry } from "../commit.ts";
import { canPlay } from "../guests.ts";

// The work behind a tournament's steps. Each adds to the step's commit, and returns the contest that it is to store.

/** Few enough that no other room waits long for the commit. */
const WALLETS_A_COMMIT = 100;

/** Every guest who could play and is not in `leaveOut`, marked if another's name looks the same. */
export async function readEntrants(store: Store, room: string, leaveOut: string[] = []): Promise<Entrant[]> {
  const guests = await allOf(everyGuest(store, room));
  const leftOut = new Set(leaveOut);
  // Or a mistaken id would enter the guest whom it was meant to leave out.
  if (guests.filter(({ id }) => leftOut.has(id)).length < leftOut.size)
    throw new Refusal("not-found", { what: "player" });
  const namesakes = namesakesAmong(guests);
  return guests
    .filter((guest) => canPlay(guest) && !leftOut.has(guest.id))
    .map((guest) => ({ ...personOf(guest), ...(namesakes.has(guest.id) && { namesake: true }) }));
}

export function addStage(change: RoomChange, contest: Contest, entrants: Entrant[]): Contest {
  const heats = drawHeats(contest, (contest.stage?.number ?? 0) + 1, entrants, shuffleBy(newSeed));
  change.addHeats(heats);
  return withDraw(contest, heats);
}

export function isLevel({ startingBalance }: Contest, { balance, net, countdown }: Account): boolean {
  return balance === startingBalance && net === 0 && countdown === 0;
}

export function level(
  change: RoomChange,
  { startingBalance, minRounds = 0 }: Contest,
  guest: string,
  wallet: Account,
): void {
  change
    .expectWallet(guest, wallet)
    .setRoundsToRank(guest, minRounds)
    .credit(guest, "reset", startingBalance - wallet.balance)
    .clearNet(guest, wallet.net);
}

/**
 * Levels these guests before the commit of a step. No heat is on, and a tournament has no rebuys or grants, so they stay
 * level. It stops if the contest changes, and then the step's own commit fails.
 */
async function levelInGroups(store: Store, room: string, contest: Contest, guests: { id: string }[]): Promise<void> {
  for (const group of inGroups([...new Set(guests.map(({ id }) => id))], WALLETS_A_COMMIT)) {
    await commitWithRetry(store, async () => {
      const [latest, wallets] = await Promise.all([readContest(store, room), readWallets(store, room, group)]);
      if (!isDeepStrictEqual(latest, contest) || wallets.every((wallet) => isLevel(contest, wallet))) return null;
      const change = new RoomChange(room).expectContest(latest);
      for (const [index, wallet] of wallets.entries()) {
        if (!isLevel(contest, wallet)) level(change, contest, group[index] as string, wallet);
      }
      return change;
    });
    await pauseLongRead();
  }
}

/** Whoever was drawn, though they may have been removed since, and whoever might yet be seated. */
export async function levelTournament(store: Store, room: string, contest: Contest): Promise<void> {
  const drawn = (await readHeats(store, room, contest.number)).flatMap(({ seats }) => seats);
  await levelInGroups(store, room, contest, [...drawn, ...(await readEntrants(store, room))]);
}

export async function drawNextStage(
  store: Store,
  room: string,
  contest: Contest,
  change: RoomChange,
): Promise<Contest> {
  const heats = await readHeats(store, room, contest.number, contest.stage?.number);
  const through = new Set(heats.flatMap(({ seats }) => seats.flatMap(({ id, advances }) => (advances ? id : []))));
  const entrants = (await readEntrants(store, room)).filter(({ id }) => through.has(id));
  await levelInGroups(store, room, contest, entrants);
  return addStage(change, contest, entrants);
}

export async function startHeats(store: Store, room: string, contest: Contest, change: RoomChange): Promise<Contest> {
  const heats = await readHeats(store, room, contest.number, contest.stage?.number);
  const called = callHeats(contest, heats, await readOpenTables(store, room));
  for (const heat of called) change.setHeat(heats[heat.number - 1] as Heat, heat, heat.seats);
  return withCalls(contest, called);
}

/** Ends any heat that has yet to, and gives the results. One who has been removed from the room has no rank. */
export async function endTournament(
  store: Store,
  room: string,
  contest: Contest,
  change: RoomChange,
): Promise<SnapshotRow[]> {
  const heats = (await readHeats(store, room, contest.number)).map((heat) => {
    if (heat.state === "ended") return heat;
    change.setHeat(heat, cutShort(heat));
    return cutShort(heat);
  });
  const entrants = new Map((await readEntrants(store, room)).map((entrant) => [entrant.id, entrant]));
  return rankEntrants(heats, (id) => entrants.has(id)).map(({ seat: { id, balance }, ...finish }) => {
    const figures = { net: balance - contest.startingBalance, rebuys: 0, chips: balance };
    return { gap: null, lead: null, ...(entrants.get(id) as Entrant), ...finish, ...figures };
  });
}

export async function readStages(store: Store, room: string, { number }: Contest): Promise<Stage[]> {
  const stages: Stage[] = [];
  for (const heat of await readHeats(store, room, number)) {
    if (!stages[heat.stage - 1]?.heats.push(heat)) stages.push({ heats: [heat] });
  }
  return stages;
}
