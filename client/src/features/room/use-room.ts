import { MAIN, type RoomInfo, type RoomProfile } from "@baccarat/shared";
import { useMemo } from "preact/compat";
import { clockFrom } from "../../connection/clock.ts";
import type { Clock } from "../../felt/use-seconds-left.ts";
import { type Fetched, useFetched } from "../network/use-fetched.ts";

export const roomRoute = (room: string, path = ""): string => `/api/rooms/${encodeURIComponent(room)}${path}`;

/** The page that lists a room's tables. */
export const lobbyOf = (room: string): string => (room === MAIN ? "/" : `/r/${room}`);

export const hostPageOf = (room: string): string => (room === MAIN ? "/admin" : `/r/${room}/host`);

interface Following {
  token?: string | undefined;
  everyMs?: number;
  version?: unknown;
  keepLast?: boolean;
}

/** Nothing is read of `main`, which has a lobby of its own. */
export function useRoom(room: string, { token, ...options }: Following = {}): Fetched<RoomInfo> {
  return useFetched(room === MAIN ? null : roomRoute(room), { bearer: token, ...options });
}

/** The player's guest there. A null room pauses it, and keeps what was last read. */
export function useRoomProfile(room: string | null, { token, ...options }: Following): Fetched<RoomProfile> {
  return useFetched(room && token ? roomRoute(room, "/me") : null, { bearer: token, keepLast: true, ...options });
}

/** The server's time, as of the last answer, for a device whose own may be wrong. */
export function useRoomClock({ serverTime }: Pick<RoomInfo, "serverTime">): Clock {
  return useMemo(() => clockFrom(serverTime), [serverTime]);
}
