import { CONTEST_REQUESTS, docRow, readDoc, unchanged } from "../layout.ts";
import { readContest } from "../repositories/contests.ts";
import { everyRoom } from "../repositories/rooms.ts";
import type { Ref, Store } from "../store.ts";
import type { Turn } from "./turn.ts";

/** Format 2 knew the request behind only a room's latest contest. */
const LATEST_REQUEST: Ref = ["room", "contestAttempt"];

async function indexContestRequest(store: Store, room: string): Promise<void> {
  const request = await readDoc<string>(store, room, ...LATEST_REQUEST);
  const contest = await readContest(store, room);
  if (!request || !contest) return;
  await store.storage.commit(room, {
    expect: [unchanged(LATEST_REQUEST, request)],
    put: [docRow(...LATEST_REQUEST, undefined), docRow(CONTEST_REQUESTS, request, contest.number)],
  });
}

/** Each commit expects what it replaces, so a node that has lost its turn can do no harm. */
export async function toFormat3(store: Store, turn: Turn): Promise<void> {
  for await (const room of everyRoom(store)) {
    await indexContestRequest(store, room);
    await turn.pulse();
  }
}
