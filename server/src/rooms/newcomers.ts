import { policyOf } from "@baccarat/shared";
import type { StoredGuest, StoredPlayer } from "../store/records.ts";
import { everyGuest, readGuest } from "../store/repositories/guests.ts";
import { everyPlayer, readPlayer } from "../store/repositories/players.ts";
import { readSettings } from "../store/repositories/rooms.ts";
import { readWallet } from "../store/repositories/wallets.ts";
import type { Store } from "../store/store.ts";
import { enterRoom, type Figures, newGuest, requireGuest, requireGuestOf, syncedWith } from "./guests.ts";
import { requireFound } from "./refusals.ts";

// Every player is a guest of a room that has no guest ids, but it stores nothing of them until they enter. Till then
// they are a newcomer: unranked, and shown the chips that they would be given. No commit may start from one.

const ROUNDS_TO_RANK = 1;

export const newcomerOf = (player: StoredPlayer): StoredGuest => syncedWith(player, newGuest(player, player.id, 0));

export async function readNewcomersWallet(store: Store, room: string): Promise<Figures> {
  const { startingBalance } = await readSettings(store, room);
  return { balance: startingBalance, staked: 0, net: 0, version: 0, countdown: ROUNDS_TO_RANK };
}

/** Every wallet has had its first chips posted to it, so one with no version is not stored. */
export async function readShownWallet(store: Store, room: string, guest: string): Promise<Figures> {
  const wallet = await readWallet(store, room, guest);
  return wallet.version > 0 || policyOf(room).hasGuestIds ? wallet : readNewcomersWallet(store, room);
}

export async function requireShownGuest(store: Store, room: string, id: string): Promise<StoredGuest> {
  if (policyOf(room).hasGuestIds) return requireGuest(store, room, id);
  const guest = await readGuest(store, room, id);
  if (guest) return guest;
  const player = await readPlayer(store, id);
  return newcomerOf(requireFound(player?.onlyIn ? null : player, "player"));
}

export function requireShownGuestOf(store: Store, room: string, player: string): Promise<StoredGuest> {
  return (policyOf(room).hasGuestIds ? requireGuestOf : requireShownGuest)(store, room, player);
}

/** Those who have entered, and then every player as a newcomer. So only the first mention of a guest counts. */
export async function* everyShownGuest(store: Store, room: string): AsyncGenerator<StoredGuest[]> {
  yield* everyGuest(store, room);
  if (!policyOf(room).hasGuestIds) for await (const players of everyPlayer(store)) yield players.map(newcomerOf);
}

/** Comes before a guest is given chips. A newcomer is stored as they were shown, so it puts no name in the standings. */
export async function storeIfNewcomer(store: Store, room: string, id: string): Promise<void> {
  if (!policyOf(room).hasGuestIds)
    await enterRoom(store, room, await requireShownGuest(store, room, id), ROUNDS_TO_RANK);
}
