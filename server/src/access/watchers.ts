import { policyOf, Refusal } from "@baccarat/shared";
import { checkDoor, requireNotBarred } from "../rooms/guests.ts";
import { requireRefusal } from "../rooms/refusals.ts";
import { requireRoom } from "../rooms/rooms.ts";
import { hashSecret } from "../secrets.ts";
import type { Services } from "../services.ts";
import { readGuestOf } from "../store/repositories/guests.ts";
import { readPlayer } from "../store/repositories/players.ts";
import type { Place } from "./keys.ts";
import { isKey, recognise } from "./players.ts";

/** Somebody who asks to see a room; empty for a stranger. It holds no secret, so it can be stored and checked again. */
export interface Watcher {
  player?: string;
  /** Of a random key. The admin key may have been chosen, so no hash of it is kept. */
  keyHash?: string;
  isAdmin?: true;
}

export type Checkers = Pick<Services, "store" | "keys">;

/** What somebody brings. A socket may have signed in as a `player` besides. */
export interface Credentials {
  bearer: string | undefined;
  address: string;
  player?: string | undefined;
}

/** A token or a key that does not hold makes a stranger, whom an open door still lets watch. */
export async function identify({ store, keys }: Checkers, place: Place, brought: Credentials): Promise<Watcher> {
  const given = brought.bearer?.trim();
  const signedIn = brought.player ? { player: brought.player } : {};
  if (!given || !policyOf(place.room).hasDoor) return signedIn;
  if (!isKey(given)) {
    const player = brought.player ?? (await recognise(store, given, place.room))?.id;
    return player ? { player } : {};
  }
  const keyHash = hashSecret(given);
  if (await keys.letsWatch(place, keyHash)) return { ...signedIn, keyHash };
  return (await keys.recogniseAdmin(given, brought.address)) ? { ...signedIn, isAdmin: true } : signedIn;
}

/** A socket is signed out when the token that it connected with expires. One given as a key would go on for ever. */
export async function identifyOnSocket(checkers: Checkers, place: Place, brought: Credentials): Promise<Watcher> {
  const watcher = await identify(checkers, place, brought);
  const keyOwner = watcher.player && !brought.player ? await readPlayer(checkers.store, watcher.player) : null;
  if (keyOwner?.onlyIn) throw new Refusal("bad-key", { kind: "memberToken" });
  return watcher;
}

/**
 * Throws unless the watcher is a member or the door is open, and returns whether they are one. The members of a room
 * with a door are its guests, its maker and the holders of keys that still work.
 */
export async function checkMayWatch({ store, keys }: Checkers, place: Place, watcher: Watcher): Promise<boolean> {
  const { room } = place;
  if (!policyOf(room).hasDoor) return false;
  if (watcher.isAdmin || (watcher.keyHash && (await keys.letsWatch(place, watcher.keyHash)))) return true;
  const guest = watcher.player ? await readGuestOf(store, room, watcher.player) : null;
  if (guest && !guest.removed) return true;
  // First, since a room that is being erased has lost its door with its other settings.
  const { maker } = await requireRoom(store, room);
  if (maker !== undefined && maker === watcher.player) return true;
  requireNotBarred(guest);
  await checkDoor(store, room);
  return false;
}

/** Why the watcher may not see this, or null if they may. */
export function whyKeptOut(checkers: Checkers, place: Place, watcher: Watcher): Promise<Refusal | null> {
  return checkMayWatch(checkers, place, watcher).then(() => null, requireRefusal);
}
