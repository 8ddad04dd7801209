import "./room.css";
import type { RoomInfo } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { edgesOf } from "./logo-edges.ts";

/** The room's name always stands beside it, so it needs no words of its own. */
export function Logo({ room }: { room: Pick<RoomInfo, "logo"> | null }): ReactElement | null {
  if (!room?.logo) return null;
  return (
    <img
      className="room-logo"
      src={room.logo}
      alt=""
      onLoad={({ currentTarget: image }) => image.setAttribute("data-edges", edgesOf(image))}
    />
  );
}

export function RoomCode({ code }: { code: string | null }): ReactElement {
  return (
    <b className="room-code" translate={false}>
      {code}
    </b>
  );
}
