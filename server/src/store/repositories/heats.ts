import { type Contest, type Heat, roomOf } from "@baccarat/shared";
import { ENTRANTS, heatKey, heatsOf, readDoc, stagePrefix } from "../layout.ts";
import { allOf, sortedDocs } from "../paging.ts";
import type { Store, Value } from "../store.ts";
import { guestChannel } from "./channels.ts";
import { stamped } from "./wallets.ts";

const HEATS_A_READ = 50;

/** In order: all of a tournament's, or one stage's. */
export function readHeats(store: Store, room: string, contest: number, stage?: number): Promise<Heat[]> {
  return allOf(
    sortedDocs(store, room, heatsOf(contest), { prefix: stage ? stagePrefix(stage) : "", limit: HEATS_A_READ }),
  );
}

export function readHeat(
  store: Store,
  room: string,
  heat: Pick<Heat, "contest" | "stage" | "number">,
): Promise<Heat | null> {
  return readDoc(store, room, heatsOf(heat.contest), heatKey(heat));
}

export async function readHeatAt(store: Store, table: string, contest: Contest | null): Promise<Heat | null> {
  const number = contest?.stage?.tables[table]?.heat;
  if (!contest?.stage || !number) return null;
  return readHeat(store, roomOf(table), { contest: contest.number, stage: contest.stage.number, number });
}

/** The last that the guest was drawn in, if `contest` is the room's latest. */
export async function readHeatOf(
  store: Store,
  room: string,
  contest: Contest | null,
  guest: string,
): Promise<Heat | null> {
  const key = contest?.heats && (await readDoc(store, room, ENTRANTS, guest));
  return key ? readDoc(store, room, heatsOf(contest.number), key) : null;
}

/** Has each of these guests' pages read their heat again. */
export function heatUpdates(room: string, guests: { id: string }[]): [channel: string, message: Value][] {
  return guests.map(({ id }) => [guestChannel(room, id), stamped(id, JSON.stringify({ reason: "heat" }))]);
}
