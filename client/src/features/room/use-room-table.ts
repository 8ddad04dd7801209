import { MAIN, type RoomProfile, roomOf } from "@baccarat/shared";
import { useEffect, useEffectEvent, useMemo } from "preact/compat";
import { Stored } from "../../browser/stored.ts";
import { isResultComing, type TableProps } from "../stage/session.ts";
import type { WatchedRoom } from "./use-room.ts";
import { useRoom, useRoomProfile } from "./use-room.ts";

/** Neither the host's settings nor the rounds of other tables are pushed to this one. */
const ROOM_EVERY_MS = 15_000;
const PLACE_EVERY_MS = 5_000;
/** Long enough to take in the last round's result. */
export const PODIUM_AFTER_MS = 2_500;

export interface RoomAtTable {
  room: WatchedRoom | null;
  me: RoomProfile | null;
}

/** The table's room and the player's place in it. `onPodium` is called once in a tab for each contest that ends. */
export function useRoomAtTable({ session: { token }, shown }: TableProps, onPodium: () => void): RoomAtTable {
  const { view, guest, status } = shown;
  const id = roomOf(view.id);
  const { contest } = view;
  const stage = `${contest?.number} ${contest?.state} ${contest?.frozen} ${status}`;
  const room = useRoom(id, { token, everyMs: ROOM_EVERY_MS, version: stage }).data;
  const isComing = isResultComing(shown);
  const version = `${stage} ${view.round} ${view.crowd.seated}`;
  const me = useRoomProfile(id === MAIN || !guest || isComing ? null : id, {
    token,
    everyMs: PLACE_EVERY_MS,
    version,
  }).data;

  const lastSeen = useMemo(() => new Stored(`podium.${id}`, 0, "tab"), [id]);
  const ended = contest?.state === "ended" && !shown.isBehind ? contest.number : 0;
  const show = useEffectEvent(onPodium);
  useEffect(() => {
    if (ended <= lastSeen.get()) return;
    const timer = setTimeout(() => {
      lastSeen.set(ended);
      show();
    }, PODIUM_AFTER_MS);
    return () => clearTimeout(timer);
  }, [ended, lastSeen]);
  return { room, me };
}
