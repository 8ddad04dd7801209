import { MAIN, Refusal } from "@baccarat/shared";
import { checkDoor, requireNotBarred } from "../rooms/guests.ts";
import { requireRoom } from "../rooms/rooms.ts";
import { hashSecret } from "../secrets.ts";
import type { Services } from "../services.ts";
import { readGuestOf } from "../store/repositories/guests.ts";
import type { Place } from "./keys.ts";
import { isToken, recognise } from "./players.ts";

/** Somebody who asks to see a room; empty for a stranger. It holds no secret, so it can be stored and checked again. */
export interface Watcher {
  player?: string;
  /** Of a random key. The admin key may have been chosen, so no hash of it is kept. */
  keyHash?: string;
  isAdmin?: true;
}

type Checkers = Pick<Services, "store" | "keys">;

/** A token or a key that does not hold makes a stranger, whom an open door still lets watch. */
export async function identify(
  { store, keys }: Checkers,
  place: Place,
  credential: string | undefined,
  address: string,
): Promise<Watcher> {
  const given = credential?.trim();
  if (!given || place.room === MAIN) return {};
  if (isToken(given)) {
    const player = await recognise(store, given);
    return player ? { player: player.id } : {};
  }
  const keyHash = hashSecret(given);
  if (await keys.letsWatch(place, keyHash)) return { keyHash };
  return (await keys.recogniseAdmin(given, address)) ? { isAdmin: true } : {};
}

/** Throws unless the door is open, or the watcher is a guest, the room's maker or the holder of a key that still holds. */
export async function checkMayWatch({ store, keys }: Checkers, place: Place, watcher: Watcher): Promise<void> {
  const { room } = place;
  if (room === MAIN || watcher.isAdmin || (watcher.keyHash && (await keys.letsWatch(place, watcher.keyHash)))) return;
  const guest = watcher.player ? await readGuestOf(store, room, watcher.player) : null;
  if (guest && !guest.removed) return;
  // First, since a room that is being erased has lost its door with its other settings.
  const { maker } = await requireRoom(store, room);
  if (maker !== undefined && maker === watcher.player) return;
  requireNotBarred(guest);
  await checkDoor(store, room);
}

/** Why the watcher may not see this, or null if they may. */
export function whyKeptOut(checkers: Checkers, place: Place, watcher: Watcher): Promise<Refusal | null> {
  return checkMayWatch(checkers, place, watcher).then(
    () => null,
    (error: unknown) => (error instanceof Refusal ? error : Promise.reject(error)),
  );
}
