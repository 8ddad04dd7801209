import { type RoomProfile, roomOf } from "@baccarat/shared";
import { useEffect, useEffectEvent, useMemo, useState } from "preact/compat";
import { Stored } from "../../browser/stored.ts";
import { useDebounced } from "../../browser/use-settled.ts";
import { isResultComing, type TableProps } from "../table/session.ts";
import { useRoom, useRoomProfile, type WatchedRoom } from "./use-room.ts";

/** After a round, the players of a crowded table read their places over this long for each of them. */
const SPREAD_MS_A_SEAT = 5;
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
  const room = useRoom(id, { token }).data;
  const isComing = isResultComing(shown);
  const [turn] = useState(Math.random);
  const wasComing = useDebounced(isComing, turn * Math.min(view.crowd.seated, 1_000) * SPREAD_MS_A_SEAT);
  const me = useRoomProfile(room && id, {
    token,
    isPaused: !guest || isComing || wasComing,
    version: `${contest?.frozen} ${status}`,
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
