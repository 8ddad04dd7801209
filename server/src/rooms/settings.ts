import { invalid, isRoomOfPoints, policyOf, Refusal, type RoomSettings } from "@baccarat/shared";
import { parse, wholeChips } from "@baccarat/shared/contract";
import { z } from "zod";
import { readPoints } from "../store/repositories/points.ts";
import { changeSettings } from "../store/repositories/rooms.ts";
import type { Commit, Store } from "../store/store.ts";

/** Returns what the commit must expect. */
async function checkStartingBalance(store: Store, room: string, startingBalance: number): Promise<Commit["expect"]> {
  // Only a room that can have members can have their points.
  if (!policyOf(room).hasGuestIds) parse(z.object({ startingBalance: wholeChips }), { startingBalance });
  const { isPoints, contest, held, asRead } = await readPoints(store, room);
  if (isPoints === isRoomOfPoints({ startingBalance })) return asRead;
  // Newcomers, rebuys and contests would mix free chips with them.
  if (isPoints && held > 0) throw new Refusal("room-of-points", { kind: "held" });
  if (isPoints || !contest) return asRead;
  if (contest.state !== "ended") throw new Refusal("contest-on");
  // Its tables would wait for ever for the next contest.
  const problem = "startingBalance: a room that has held a contest cannot be one of points; open a new room";
  throw new Refusal(invalid({ field: "startingBalance", rule: "form", problem }));
}

export async function changeRoomSettings(
  store: Store,
  room: string,
  change: Partial<RoomSettings> & { name?: string },
): Promise<void> {
  const { startingBalance } = change;
  for (;;) {
    const expect = startingBalance === undefined ? [] : await checkStartingBalance(store, room, startingBalance);
    if (await changeSettings(store, room, change, expect)) return;
  }
}
