import "./room.css";
import type { RoomInfo } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";

/** The room's name always stands beside it, so it needs no words of its own. */
export function Logo({ room }: { room: Pick<RoomInfo, "logo"> | null }): ReactElement | null {
  return room?.logo ? <img className="room-logo" src={room.logo} alt="" /> : null;
}

export function RoomCode({ code }: { code: string | null }): ReactElement {
  return (
    <b className="room-code" translate={false}>
      {code}
    </b>
  );
}
