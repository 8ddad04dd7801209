import { type Contest, personOf, ranker } from "@baccarat/shared";
import { decide, hasStep, nextCallAt } from "../../contest/decide.ts";
import type { Account } from "../../store/accounts.ts";
import { inGroups } from "../../store/paging.ts";
import type { SnapshotRow, StoredGuest } from "../../store/records.ts";
import { readContest } from "../../store/repositories/contests.ts";
import { everyGuest, everyGuestId, readGuest, readGuests } from "../../store/repositories/guests.ts";
import { namesakesAmong } from "../../store/repositories/namesakes.ts";
import { RoomChange } from "../../store/repositories/room-change.ts";
import { markDue, readRoom } from "../../store/repositories/rooms.ts";
import { readEscrows, readOpenTables } from "../../store/repositories/tables.ts";
import { readWallets } from "../../store/repositories/wallets.ts";
import type { Store } from "../../store/store.ts";
import { commitWithRetry, roomQueue } from "../commit.ts";
import { withRebuys } from "../standings.ts";
import { drawNextStage, endTournament, level, levelTournament, startHeats } from "./tournament.ts";

// Carries out what contest/chart.ts decides.
// Each step is one commit that expects the contest as it was, so any node may take it, at any time, and take it again.
// While a contest holds play, no table takes a stake. So a room that has none down stays that way until the step lands.

/** If a node dies between a change of the contest and telling the tables, another tells them after this long. */
export const TELL_TABLES_WITHIN_MS = 5_000;
const GUESTS_A_TURN = 25;

async function readEveryone(store: Store, room: string): Promise<[StoredGuest, Account][]> {
  const all: [StoredGuest, Account][] = [];
  for await (const ids of everyGuestId(store, room)) {
    // Wallets first, so that a guest is never older than their wallet.
    const wallets = await readWallets(store, room, ids);
    const guests = await readGuests(store, room, ids);
    for (const [index, guest] of guests.entries()) all.push([guest, wallets[index] as Account]);
  }
  return all;
}

const hasExtras = ({ rebuys, grants }: StoredGuest): boolean => rebuys > 0 || grants !== undefined;

function withoutExtras({ grants: _grants, ...guest }: StoredGuest): StoredGuest {
  return { ...guest, rebuys: 0 };
}

/** A commit for each guest, since guests can rewrite their own records, and one commit of all might never land. */
async function forgetExtras(store: Store, room: string, contest: Contest): Promise<void> {
  const forget = ({ id }: StoredGuest): Promise<void> =>
    commitWithRetry(store, async () => {
      const [guest, latest] = await Promise.all([readGuest(store, room, id), readContest(store, room)]);
      if (!guest || !hasExtras(guest) || latest?.number !== contest.number || latest.state !== "starting") return null;
      return new RoomChange(room).expectContest(latest).setGuest(guest, withoutExtras(guest));
    });
  for await (const guests of everyGuest(store, room)) {
    for (const some of inGroups(guests.filter(hasExtras), GUESTS_A_TURN)) await Promise.all(some.map(forget));
  }
}

/** It depends only on wallets, which no guest can change while the contest holds play. */
async function levelEveryone(store: Store, room: string, contest: Contest, change: RoomChange): Promise<void> {
  await forgetExtras(store, room, contest);
  if (contest.heats) return levelTournament(store, room, contest);
  for (const [guest, wallet] of await readEveryone(store, room)) {
    if (!guest.player) continue;
    // Only after a grant that has just been made.
    if (hasExtras(guest)) change.setGuest(guest, withoutExtras(guest));
    level(change, contest, guest.id, wallet);
  }
}

async function takeSnapshot(store: Store, room: string): Promise<SnapshotRow[]> {
  const everyone = await readEveryone(store, room);
  const namesakes = namesakesAmong(everyone.map(([guest]) => guest));
  const guests = everyone
    .filter(([guest]) => guest.player && !guest.removed)
    .map(withRebuys)
    .sort((a, b) => b.net - a.net)
    .map(ranker());
  const ranked = guests.filter(({ rank }) => rank !== null);
  return [...ranked, ...guests.filter(({ rank }) => rank === null)].map((guest) => {
    const { rank, net, rebuys, balance, staked } = guest;
    const ahead = rank === null ? undefined : ranked[rank - 2];
    const second = rank === 1 ? ranked[1] : undefined;
    const place = { rank, gap: ahead ? ahead.net - net : null, lead: second ? net - second.net : null };
    const row: SnapshotRow = { ...place, ...personOf(guest), net, rebuys, chips: balance + staked };
    return namesakes.has(guest.id) ? { ...row, namesake: true } : row;
  });
}

async function nextStep(store: Store, room: string, before: Contest): Promise<RoomChange | null> {
  const escrows = await readEscrows(store, room, await readOpenTables(store, room));
  const change = new RoomChange(room);
  const facts = { contest: before, now: change.at, hasStakes: escrows.some((held) => held > 0) };
  const step = decide(facts, { type: "REVIEW" });
  if (!step) return null;
  const { actions } = step;
  let { contest } = step;
  if (actions.includes("drawStage")) contest = await drawNextStage(store, room, before, change);
  if (actions.includes("callHeats")) contest = await startHeats(store, room, contest, change);
  if (actions.includes("levelEveryone")) await levelEveryone(store, room, before, change);
  if (actions.includes("freezeStandings")) change.setSnapshot("frozen", await takeSnapshot(store, room));
  if (actions.includes("recordResults")) {
    contest.roomName = (await readRoom(store, room))?.name ?? "";
    const results = await (contest.heats ? endTournament(store, room, contest, change) : takeSnapshot(store, room));
    change.setSnapshot("frozen", []).setSnapshot(contest.number, results);
  }
  return change.setContest(before, contest);
}

/** For a change to a contest, which the room's tables must then be told of whatever is killed. */
export async function changeContest(
  store: Store,
  room: string,
  plan: () => Promise<RoomChange | null>,
): Promise<boolean> {
  let isChanged = false;
  await commitWithRetry(store, async () => {
    const change = await plan();
    isChanged = change !== null;
    if (change) await markDue(store, room, Date.now() + TELL_TABLES_WITHIN_MS);
    return change;
  });
  if (isChanged) await markDue(store, room, Date.now());
  return isChanged;
}

const inTurn = roomQueue();

/** Takes every step that can be taken, and returns the contest as it then is. Callers take turns, so one does the work. */
export function advanceContest(store: Store, room: string): Promise<Contest | null> {
  let contest: Contest | null = null;
  const step = async (): Promise<RoomChange | null> => {
    contest = await readContest(store, room);
    return contest && hasStep(contest, Date.now()) ? nextStep(store, room, contest) : null;
  };
  return inTurn(store, room, async () => {
    while (await changeContest(store, room, step));
    const callAt = nextCallAt(contest);
    if (callAt !== null) await markDue(store, room, callAt);
    return contest;
  });
}
