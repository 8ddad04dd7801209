import type { Page, StaffEntry } from "@baccarat/shared";
import { STAFF_LOG } from "../layout.ts";
import { type Paging, readPage } from "../paging.ts";
import type { Store } from "../store.ts";
import { hintTo } from "./channels.ts";

export type HostAction = Omit<StaffEntry, "at" | "by"> & { by?: "guest" };

/** The staff log's line for an action, to be appended in the same commit as its effect. */
export function hostLine(action: HostAction): [log: string, line: string] {
  return [STAFF_LOG, JSON.stringify({ at: Date.now(), by: "host", ...action })];
}

/** For an action whose effect lies outside the room. */
export async function logHostAction({ storage }: Store, room: string, action: HostAction): Promise<void> {
  await storage.commit(room, { append: [hostLine(action)], publish: [hintTo(room, { host: true })] });
}

export function readStaffLog(store: Store, room: string, paging: Paging): Promise<Page<StaffEntry>> {
  return readPage(store, room, STAFF_LOG, paging, JSON.parse);
}
