import { MAIN, roomOf } from "@baccarat/shared";
import { placeOf } from "../access/keys.ts";
import { type Watcher, whyKeptOut } from "../access/watchers.ts";
import type { Services } from "../services.ts";
import { readGuestOf } from "../store/repositories/guests.ts";
import { readRoom } from "../store/repositories/rooms.ts";

type Checkers = Pick<Services, "store" | "keys">;

/** On what terms somebody was given a table's picture. It holds no secret. */
export interface Admission {
  watcher: Watcher;
  /** They were one of a private room's guests, staff or walls. */
  isMember: boolean;
}

/** Somebody who may watch a table, and asks for its picture. */
export interface Viewer extends Admission {
  isOnOwnNetwork: boolean;
}

export async function isMemberAt({ store, keys }: Checkers, table: string, watcher: Watcher): Promise<boolean> {
  const room = roomOf(table);
  if (room === MAIN) return false;
  if (watcher.isAdmin) return true;
  if (watcher.keyHash) return keys.letsWatch(placeOf(table), watcher.keyHash);
  if (!watcher.player) return false;
  const guest = await readGuestOf(store, room, watcher.player);
  return (!!guest && !guest.removed && !guest.barred) || (await readRoom(store, room))?.maker === watcher.player;
}

/** One who is a member no more must ask again, even at an open door, since a stranger's terms may differ. */
export async function isStillAdmitted(checkers: Checkers, table: string, admission: Admission): Promise<boolean> {
  const { watcher, isMember } = admission;
  if (await whyKeptOut(checkers, placeOf(table), watcher)) return false;
  return !isMember || isMemberAt(checkers, table, watcher);
}
