import "./room-notices.css";
import type { RoomProfile } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { useSecondsLeft } from "../../felt/use-seconds-left.ts";
import { t } from "../../i18n/text.ts";
import { Toast } from "../../ui/toast.tsx";
import type { TableProps } from "../table/session.ts";
import { PlayOn, waitsForHost } from "./play-on.tsx";
import type { WatchedRoom } from "./use-room.ts";
import type { RoomAtTable } from "./use-room-table.ts";

export function RaffleWin({ me }: { me: RoomProfile | null }): ReactElement | null {
  return me?.raffleDraw ? <Toast tone="good">{t("contest:wonRaffle", { number: me.raffleDraw })}</Toast> : null;
}

/** What a guest at a table must learn of the room without opening anything. */
export function RoomNotices({ room, me, ...table }: TableProps & RoomAtTable & { room: WatchedRoom }): ReactElement {
  const [wasHost] = useState(room.isHost);
  const { view, isBehind } = table.shown;
  const { contest } = view;
  const isEndless = contest?.state === "running" && !contest.endsAt && !contest.rounds;
  const isHostGone = useSecondsLeft(room.playOnAt, room.clock) === 0;
  return (
    <div className="room-notices stack stack-tight">
      {contest?.state === "ended" && <RaffleWin me={me} />}
      {room.isHost && !wasHost && <Toast tone="good">{t("contest:nowHost")}</Toast>}
      {room.isGuests && !room.isHost && !isBehind && waitsForHost(view) && <PlayOn {...table} room={room} />}
      {isEndless && isHostGone && <Toast>{t("contest:hostEnds")}</Toast>}
    </div>
  );
}
