import { accepted, isLeftStopped, Refusal, roomOf } from "@baccarat/shared";
import { newId } from "../secrets.ts";
import type { StoredRoom } from "../store/records.ts";
import { logHostAction } from "../store/repositories/staff-log.ts";
import type { StoreAndNode } from "./ask-tables.ts";
import { type Admit, repeatContest } from "./contest/contests.ts";
import type { HostPresence } from "./host-presence.ts";
import { readYou, requireOpen } from "./table-reads.ts";
import { tellTables } from "./upkeep.ts";

interface PlayOnRequest {
  guest: string;
  table: string;
  /** The contest to play again. */
  after?: number | undefined;
  admit: Admit;
}

/**
 * All that a seated guest may do once the host has gone: play an ended contest again, and set their own table going.
 * Neither can change anybody's result, which ending a contest could.
 */
export async function playOn(
  services: StoreAndNode & { hosts: HostPresence },
  room: StoredRoom,
  { guest, table, after, admit }: PlayOnRequest,
): Promise<void> {
  const { store, node, hosts } = services;
  if (!room.maker) throw new Refusal("admins-room");
  if (roomOf(table) !== room.id) throw new Refusal("no-such-table");
  const { view, you } = await readYou(store, table, guest);
  requireOpen(view);
  if (you.seat === null) throw new Refusal("not-seated");
  if (Date.now() < ((await hosts.playOnAt(room)) ?? Number.POSITIVE_INFINITY)) throw new Refusal("host-not-gone");
  if (after) await repeatContest(store, room.id, after, guest, admit);
  if (isLeftStopped(view)) {
    await logHostAction(store, room.id, { by: "guest", action: "table:playOn", table, player: guest, details: {} });
    const at = { table, round: view.round };
    const staff = "guest";
    if (view.paused) {
      accepted(await node.ask(table, { name: "dealer:pause", payload: { ...at, id: newId(), paused: false }, staff }));
    }
    if (view.mode !== "auto") {
      accepted(await node.ask(table, { name: "dealer:mode", payload: { ...at, id: newId(), mode: "auto" }, staff }));
    }
  }
  await tellTables(services, room.id);
}
