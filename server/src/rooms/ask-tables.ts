import { isRetryable, personOf, Refusal } from "@baccarat/shared";
import type { ClusterNode } from "../cluster/node.ts";
import type { StoredGuest } from "../store/records.ts";
import { readVisits } from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import type { TableRequest } from "../table/requests.ts";
import { renameEntrant, withdrawIfEntered } from "./contest/entrants.ts";
import { ignoreRefusal } from "./refusals.ts";

export interface StoreAndNode {
  store: Store;
  node: Pick<ClusterNode, "ask">;
}

/** Throws if a table could not be reached. */
export async function askTables({ node }: StoreAndNode, tables: string[], request: TableRequest): Promise<void> {
  for (const answer of await Promise.all(tables.map((table) => node.ask(table, request)))) {
    if (!answer.ok && isRetryable(answer.error.code)) throw new Refusal(answer);
  }
}

/** One who can no longer play also leaves any tournament. A table that misses this still frees the seat when its hold runs out. */
export async function unseat(
  services: StoreAndNode,
  room: string,
  { id, removed, retired }: StoredGuest,
): Promise<void> {
  if (removed || retired) await withdrawIfEntered(services.store, room, id);
  const tables = await readVisits(services.store, room, id);
  await askTables(services, tables, { name: "stand", guest: id }).catch(ignoreRefusal);
}

/** A table that missed it would show the old name for as long as the seat is kept, so the client must ask again. */
export async function renameSeats(services: StoreAndNode, room: string, guest: StoredGuest): Promise<void> {
  await renameEntrant(services.store, room, personOf(guest));
  const tables = await readVisits(services.store, room, guest.id);
  await askTables(services, tables, { name: "rename", person: personOf(guest) });
}
