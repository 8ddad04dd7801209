import { policyOf, type RoomDoor, type RoomInfo, type RoomProfile, type RoomTable } from "@baccarat/shared";
import { useMemo, useRef, useState } from "preact/compat";
import type { Clock } from "../../felt/use-seconds-left.ts";
import { type FeedOptions, useChanges, useFeed, useFeedState } from "../player/use-feed.ts";
import type { RoomFeed } from "../requests/room-feed.ts";
import { type Fetched, useFetched } from "../requests/use-fetched.ts";
import { adminKey, hostKeyOf, isPossibleKey } from "../staff/keys.ts";

interface Following extends FeedOptions {
  /** A player's, or a key. */
  token?: string | undefined;
  keepLast?: boolean;
}

/** With the token or key that this browser may read the room by, which its other routes need too. */
export interface WatchedRoom extends RoomInfo {
  bearer: string | undefined;
  feed: RoomFeed;
  /** The server's time, for a device whose own may be wrong. */
  clock: Clock;
  /** `tables` is empty unless a `page` of them was asked for. */
  tableCount: number;
  /** The page that `tables` holds, which may not yet be the one that was asked for. */
  page: number;
  hasMore: boolean;
}

interface FetchedRoom extends Fetched<WatchedRoom> {
  /** In place of `data`, for a browser that may not watch. */
  door: RoomDoor | null;
}

function useWatched(id: string | null, bearer: string | undefined, options: FeedOptions): FetchedRoom {
  const feed = useFeed(id, bearer, options);
  const info = useFeedState(feed, (state) => state.info);
  const shown = useFeedState(feed, (state) => (options.page ? state.shown : null));
  const isHost = useFeedState(feed, (state) => !!state.isHost);
  const tableCount = useFeedState(feed, (state) => state.tableCount ?? 0);
  const clock = useFeedState(feed, (state) => state.clock);
  const door = useFeedState(feed, (state) => state.door ?? null);
  const error = useFeedState(feed, (state) => state.error ?? null);
  const data = useMemo(() => {
    if (!feed || !info || !clock || door || shown === undefined) return null;
    const listed = { page: 0, hasMore: false, ...shown, tables: (shown?.tables ?? []) as RoomTable[] };
    return { ...info, ...listed, isHost, tableCount, serverTime: clock.serverNow(), bearer, feed, clock };
  }, [feed, info, shown, isHost, tableCount, clock, door, bearer]);
  return { data, door, error };
}

/**
 * Behind a shut door, a staff key of this browser's stands in for its player.
 * A room with no bound on its crowd is watched only for its tables.
 */
export function useRoom(id: string | null, { token, keepLast, ...options }: Following = {}): FetchedRoom {
  const asPlayer = useWatched(id && (policyOf(id).isBounded || options.page) ? id : null, token, options);
  const key = id && asPlayer.door ? (hostKeyOf(id).get() ?? adminKey.get()) : null;
  // Each try of an old key counts as a guess.
  const [oldKey, setOldKey] = useState<string | null>(null);
  const bearer = key && key !== oldKey && isPossibleKey(key) ? key : undefined;
  const asStaff = useWatched(bearer ? id : null, bearer, options);
  if (bearer && asStaff.door) setOldKey(bearer);
  const now = bearer ? { ...asStaff, door: null } : asPlayer;
  const last = useRef(now);
  if (!keepLast || now.data || now.door) last.current = now;
  return { ...last.current, error: now.error };
}

/** The player's guest there. While it is paused, what was last read is kept. */
export function useRoomProfile(
  room: string | null,
  { token, version, isPaused, keepLast = true }: Following & { version?: unknown; isPaused?: boolean },
): Fetched<RoomProfile> {
  const feed = useFeed(token ? room : null, token);
  const place = useChanges(feed, "place");
  const id = useRef<string>(undefined);
  // The few whom the pushed standings or draws name do not wait for their turn in the crowd.
  const named = useFeedState(feed, ({ standings, result }) => {
    const isOwn = (guest: { id: string }): boolean => guest.id === id.current;
    return `${standings?.items.find(isOwn)?.rank} ${!!result?.draws.some(isOwn)}`;
  });
  const stage = useFeedState(feed, ({ info }) => `${info?.contest?.number} ${info?.contest?.state}`);
  const input = room && token && !isPaused ? { room, bearer: token } : null;
  const profile = useFetched("GET /rooms/:room/me", input, {
    keepLast,
    version: `${version} ${place} ${named} ${stage}`,
  });
  id.current = profile.data?.id;
  return profile;
}
