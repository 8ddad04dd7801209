import type { AnswerOf } from "@baccarat/shared";
import { atom } from "nanostores";
import { useEffect, useSyncExternalStore } from "preact/compat";
import type { Input } from "../../connection/api.ts";
import { type FeedState, RoomFeed, type Topic } from "../requests/room-feed.ts";
import { type Fetched, useFetched } from "../requests/use-fetched.ts";
import { usePlayer } from "./players.ts";

const feeds = new Map<string, RoomFeed>();
const $noFeed = atom<FeedState>({ changes: {} });

export interface FeedOptions {
  /** The page of tables, which brings the standings too. By default neither is sent. */
  page?: number;
  /** A wall that is left on must not count as its player being there. */
  isScreen?: boolean;
}

/** A room's feed, which all on the page who give the same token or key share. Null for no room. */
export function useFeed(room: string | null, bearer: string | undefined, options: FeedOptions = {}): RoomFeed | null {
  const { page = 0, isScreen } = options;
  const isPlayers = usePlayer()?.token === bearer && !isScreen;
  const [token, key] = isPlayers ? [bearer, undefined] : [undefined, bearer];
  const name = `${room} ${token} ${key}`;
  if (room !== null && !feeds.has(name)) feeds.set(name, new RoomFeed(room, token, key));
  const feed = room === null ? null : (feeds.get(name) as RoomFeed);
  useEffect(() => feed?.use(page), [feed, page]);
  return feed;
}

/** Renders again only when the part that is picked changes. */
export function useFeedState<Part>(feed: RoomFeed | null, pick: (state: FeedState) => Part): Part {
  const $state = feed?.$state ?? $noFeed;
  return useSyncExternalStore($state.listen, () => pick($state.get()));
}

/** A `version` for `useFetched`, which changes when the topic may have. */
export function useChanges(feed: RoomFeed | null, topic: Topic): number {
  return useFeedState(feed, ({ changes }) => changes[topic] ?? 0);
}

/** The same for a player's own chips, stakes and lines in a room. */
export function useOwnChanges(room: string | null, token: string | undefined): number {
  return useChanges(useFeed(token ? room : null, token), "own");
}

/** Reads what a player has in a room, and again when that or `version` changes. It waits for a room and a token. */
export function useOwn<Name extends "GET /rooms/:room/me" | `GET /rooms/:room/me/${"stakes" | "session"}`>(
  name: Name,
  room: string | null,
  token: string | undefined,
  version?: unknown,
): Fetched<AnswerOf<Name>> {
  const input: unknown = room && token ? { room, bearer: token } : null;
  return useFetched(name, input as Input<Name> | null, { version: `${version} ${useOwnChanges(room, token)}` });
}
