import { Refusal } from "@baccarat/shared";
import { hashSecret, newSecret } from "../secrets.ts";
import type { StoredRoom } from "../store/records.ts";
import { changeRoom, markHostSeen } from "../store/repositories/rooms.ts";
import { logHostAction } from "../store/repositories/staff-log.ts";
import { readOpenTables } from "../store/repositories/tables.ts";
import { askTables, type StoreAndNode } from "./ask-tables.ts";
import { requireGuest, requireNoMember } from "./guests.ts";

/** A guest becomes the host, by their own token. Every key that the old host could have is replaced. */
export async function handOver(services: StoreAndNode, room: StoredRoom, to: string): Promise<void> {
  const { store } = services;
  if (!room.maker) throw new Refusal("admins-room");
  const { player, removed } = requireNoMember(await requireGuest(store, room.id, to));
  if (!player) throw new Refusal("unclaimed");
  if (removed) throw new Refusal("not-found", { what: "player" });
  if (player === room.maker) return;
  const ids = await readOpenTables(store, room.id);
  // First, so that if a table cannot be reached the old host can still ask again.
  await Promise.all(ids.map((id) => askTables(services, [id], { name: "replaceKey", hash: hashSecret(newSecret()) })));
  await markHostSeen(store, room.id);
  const changed = await changeRoom(store, room.id, ({ maker, wallKeysReplaced = 0 }) => {
    if (maker !== room.maker) throw new Refusal("bad-key");
    return { maker: player, hostKeyHash: hashSecret(newSecret()), wallKeysReplaced: wallKeysReplaced + 1 };
  });
  if (!changed) throw new Refusal("not-found", { what: "room" });
  await logHostAction(store, room.id, { action: "room:handOver", player: to, details: {} });
  // It only closes the old host's consoles sooner: each command checks its key anyway.
  await askTables(services, ids, { name: "hostKeyReplaced" }).catch(() => {});
}
