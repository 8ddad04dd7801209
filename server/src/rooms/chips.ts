import { DEFAULT_LIMITS, Refusal } from "@baccarat/shared";
import { roomOf } from "../ids.ts";
import { readSettings } from "../store/repositories/rooms.ts";
import { addGrant, addRebuy } from "../store/repositories/wallets.ts";
import type { Store } from "../store/store.ts";
import { findView } from "./table-reads.ts";

/** Refills to the starting balance a guest who cannot make the smallest bet, at `table` if one is named. */
export async function topUp(store: Store, room: string, guest: string, table?: string): Promise<void> {
  if (table && roomOf(table) !== room) throw new Refusal("no-such-table");
  const smallestBet = (table ? (await findView(store, table)).limits : DEFAULT_LIMITS).min;
  const { startingBalance, topUps } = await readSettings(store, room);
  if (!topUps) throw new Refusal("top-ups-off");
  const min = Math.min(smallestBet, startingBalance);
  const outcome = await addRebuy(store, room, guest, ({ balance, staked }) => {
    // Otherwise a guest could stake everything, ask for more, and take the stakes back.
    if (balance >= min || staked > 0) throw new Refusal("top-up-not-needed", { min });
    return startingBalance - balance;
  });
  if (outcome === "short") throw new Refusal("too-many-chips");
}

/** A grant that is sent again with the same `id` is made once. */
export async function grantChips(store: Store, room: string, guest: string, amount: number, id: string): Promise<void> {
  const outcome = await addGrant(store, room, guest, amount, id);
  if (outcome !== "done") throw new Refusal(outcome === "short" ? "too-many-chips" : "id-reused");
}
