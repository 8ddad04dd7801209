import { MAIN, type RoomDoor, type RoomInfo, type RoomProfile } from "@baccarat/shared";
import { useMemo, useState } from "preact/compat";
import { clockFrom } from "../../connection/clock.ts";
import type { Clock } from "../../felt/use-seconds-left.ts";
import { type Fetched, useFetched } from "../network/use-fetched.ts";
import { adminKey, hostKeyOf, isPossibleKey } from "../staff/keys.ts";

export const roomRoute = (room: string, path = ""): string => `/api/rooms/${encodeURIComponent(room)}${path}`;

/** The page that lists a room's tables. */
export const lobbyOf = (room: string): string => (room === MAIN ? "/" : `/r/${room}`);

export const hostPageOf = (room: string): string => (room === MAIN ? "/admin" : `/r/${room}/host`);

interface Following {
  /** A player's, or a key. */
  token?: string | undefined;
  everyMs?: number;
  version?: unknown;
  keepLast?: boolean;
}

/** With the token or key that this browser may read the room by, which its other routes need too. */
export interface WatchedRoom extends RoomInfo {
  bearer: string | undefined;
}

export interface FetchedRoom extends Fetched<WatchedRoom> {
  /** In place of `data`, for a browser that may not watch. */
  door: RoomDoor | null;
}

/** Behind a shut door, a staff key of this browser's stands in for its player. Nothing is read of `main`. */
export function useRoom(id: string, { token, ...options }: Following = {}): FetchedRoom {
  const route = id === MAIN ? null : roomRoute(id);
  const asPlayer = useFetched<RoomInfo | RoomDoor>(route, { bearer: token, ...options });
  const door = asPlayer.data && "keptOut" in asPlayer.data ? asPlayer.data : null;
  const key = door ? (hostKeyOf(id).get() ?? adminKey.get()) : null;
  // Each try of an old key counts as a guess.
  const [oldKey, setOldKey] = useState<string | null>(null);
  const bearer = key && key !== oldKey && isPossibleKey(key) ? key : undefined;
  const asStaff = useFetched<RoomInfo | RoomDoor>(bearer ? route : null, { bearer, ...options });
  if (bearer && asStaff.data && "keptOut" in asStaff.data) setOldKey(bearer);
  const { data, error } = bearer ? asStaff : asPlayer;
  const room = useMemo(
    () => (data && !("keptOut" in data) ? { ...data, bearer: bearer ?? token } : null),
    [data, bearer, token],
  );
  return { data: room, error, door: bearer ? null : door };
}

/** A wall's link holds a key that shows the room whatever its door. It is in the fragment, which is never sent. */
export function wallLink(path: string, wallKey: string | null): string {
  return `${path}/display${wallKey ? `#key=${wallKey}` : ""}`;
}

/** The player's guest there. A null room pauses it, and keeps what was last read. */
export function useRoomProfile(room: string | null, { token, ...options }: Following): Fetched<RoomProfile> {
  return useFetched(room && token ? roomRoute(room, "/me") : null, { bearer: token, keepLast: true, ...options });
}

/** The server's time, as of the last answer, for a device whose own may be wrong. */
export function useRoomClock({ serverTime }: Pick<RoomInfo, "serverTime">): Clock {
  return useMemo(() => clockFrom(serverTime), [serverTime]);
}
