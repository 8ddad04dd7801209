import type { AnswerOf, HostedSettings, HostedTable, JsonRouteName, RoomPolicy } from "@baccarat/shared";
import type { Input } from "../../connection/api.ts";
import type { WatchedRoom } from "../../features/room/use-room.ts";

/** What every part of the host's page works with. */
export interface Host {
  room: string;
  policy: RoomPolicy;
  key: string;
  settings: HostedSettings;
  tables: HostedTable[];
  /** The origin for links that other devices open. */
  origin: string;
  isReachable: boolean;
  /** The room may have origins, members and points. */
  mayEmbed: boolean;
  /** Rises after each action, and when the server says that something has changed. */
  version: number;
  /** Calls a route as the host, of this room unless another is named, and has the page read everything again. */
  act: <Name extends JsonRouteName>(
    name: Name,
    input: Omit<Input<Name>, "room"> & { room?: string },
  ) => Promise<AnswerOf<Name>>;
}

export interface HostDialogProps {
  host: Host;
  onClose: () => void;
}

export interface HostRoomProps {
  host: Host;
  room: WatchedRoom;
}
