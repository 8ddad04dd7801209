import { subjectOf } from "../layout.ts";
import { guestAccount } from "../ledger.ts";
import type { Collection, Ref } from "../store.ts";

// Where format 1 differs from layout.ts. It had one house and no partitions; a player was their own guest; and a
// history line was a `HistoryEntry`, with its stamp inside.

/** The admin key and the house's settings. */
export const HOUSE = "house";
export const IMPORTING_FORMAT_1: Ref = [HOUSE, "importing"];
/** The time of opening by table id. */
export const OPENED_AT: Collection<number> = "openTables";
/** `TableSecrets`, with no `openedAt`. */
export const HEADS = "heads";

export function accountInFormat2(name: string): string {
  const player = subjectOf(name, (id) => `player:${id}`);
  return player === null ? name : guestAccount(player);
}
