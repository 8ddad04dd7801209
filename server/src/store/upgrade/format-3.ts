import { type Contest, MAIN } from "@baccarat/shared";
import { sortable } from "../accounts.ts";
import {
  CONTEST,
  CONTEST_REQUESTS,
  CONTESTS,
  DRAWS,
  docRow,
  GUESTS,
  placesOfSnapshot,
  readDoc,
  rowsOfSnapshot,
  unchanged,
} from "../layout.ts";
import { allOf } from "../paging.ts";
import { readContest, readDraws, readEndedContests, wholeSnapshot } from "../repositories/contests.ts";
import { everyGuest } from "../repositories/guests.ts";
import { namesakeRows, namesakesAmong } from "../repositories/namesakes.ts";
import { everyRoom, readRoom } from "../repositories/rooms.ts";
import type { Commit, Ref, Store } from "../store.ts";
import { upgradeTables } from "./format-3-tables.ts";
import type { UpgradeLock } from "./lock.ts";

/** Format 2 knew the request behind only a room's latest contest. */
const LATEST_REQUEST: Ref<string> = ["room", "contestAttempt"];

async function indexContestRequest(store: Store, room: string): Promise<void> {
  const request = await readDoc(store, room, ...LATEST_REQUEST);
  const contest = await readContest(store, room);
  if (!request || !contest) return;
  await store.storage.commit(room, {
    expect: [unchanged(LATEST_REQUEST, request)],
    put: [docRow(...LATEST_REQUEST, undefined), docRow(CONTEST_REQUESTS, request, contest.number)],
  });
}

async function indexLooks(store: Store, room: string, lock: UpgradeLock): Promise<void> {
  for await (const guests of everyGuest(store, room)) {
    await store.storage.commit(room, {
      expect: guests.map((guest) => unchanged([GUESTS, guest.id], guest)),
      put: guests.flatMap((guest) => namesakeRows(room, null, guest)),
    });
    await lock.heartbeat();
  }
}

/** Format 2 marked no namesakes in results, and did not keep the room's name, so they get its present one. */
async function completeResults(store: Store, room: string, contest: Contest, isLatest: boolean): Promise<void> {
  const { number } = contest;
  const rows = await allOf(wholeSnapshot(store, room, number));
  const namesakes = namesakesAmong(rows);
  const named = { ...contest, roomName: (await readRoom(store, room))?.name };
  const refs: Ref[] = [[CONTESTS, String(number)], ...(isLatest ? [CONTEST] : [])];
  const put: NonNullable<Commit["put"]> = refs.map((ref) => docRow(...ref, named));
  for (const [index, row] of rows.entries()) {
    if (!namesakes.has(row.id)) continue;
    const marked = { ...row, namesake: true as const };
    put.push(docRow(rowsOfSnapshot(number), sortable(index), marked), docRow(placesOfSnapshot(number), row.id, marked));
  }
  const draws = await readDraws(store, room, number);
  const marked = draws.map((draw) => (namesakes.has(draw.id) ? { ...draw, namesake: true as const } : draw));
  if (draws.length > 0) put.push(docRow(DRAWS, String(number), marked));
  await store.storage.commit(room, { expect: refs.map((ref) => unchanged(ref, contest)), put });
}

/** Each commit expects what it replaces, so a node that has lost its lock can do no harm. */
export async function toFormat3(store: Store, lock: UpgradeLock): Promise<void> {
  for await (const room of everyRoom(store)) {
    await upgradeTables(store, room, lock);
    if (room === MAIN) continue;
    await indexContestRequest(store, room);
    await indexLooks(store, room, lock);
    const latest = (await readContest(store, room))?.number ?? 0;
    for (let number = 1; number <= latest; number++) {
      const [ended] = await readEndedContests(store, room, [number]);
      if (ended && ended.roomName === undefined) await completeResults(store, room, ended, number === latest);
      await lock.heartbeat();
    }
    await lock.heartbeat();
  }
}
