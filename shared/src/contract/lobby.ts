import { z } from "zod";
import { contestResult } from "./contests.ts";
import { roadResult } from "./game.ts";
import { rankedGuest } from "./guests.ts";
import { roomDoor, roomInfo, roomTable } from "./rooms.ts";
import { count, flag, pageOf, text } from "./values.ts";

export const lobbyWatch = z.object({
  /** A room's id. Without it, the tables of `main` are pushed and nothing else. */
  room: text.min(1).max(64).exactOptional(),
  page: z.int().min(1).max(1_000).exactOptional(),
  /** For staff and walls. */
  key: text.max(1_000).exactOptional(),
  /** Leaves out the tables and the standings. */
  brief: z.boolean().exactOptional(),
});
export type LobbyWatch = z.infer<typeof lobbyWatch>;

/** What is not pushed, and may be worth reading again: any place, the reader's own guest, or the host's lists. */
const roomTopic = z.enum(["standings", "own", "host"]);
export type RoomTopic = z.infer<typeof roomTopic>;

/** What has changed in a room, besides its tables. Each part comes whole. */
export const roomUpdate = z.object({
  info: roomInfo.omit({ tables: true, isHost: true, serverTime: true }).exactOptional(),
  /** Given in the first update, which has everything, and in each that starts afresh. */
  isHost: z.boolean().exactOptional(),
  /** How many tables it lists, for a watcher who is not sent them. */
  tableCount: count.exactOptional(),
  /** The first page. Not in `main`. */
  standings: pageOf(rankedGuest, text).exactOptional(),
  /** Of the latest contest, once it has ended. */
  result: contestResult.nullable().exactOptional(),
  changed: z.array(roomTopic).exactOptional(),
  /** With `standings` changed: a crowd should spread its reads over this long. */
  spreadMs: count.exactOptional(),
  /** In place of all else, for as long as the watcher is kept out. */
  door: roomDoor.exactOptional(),
  /** The last update. */
  isClosed: flag,
});
export type RoomUpdate = z.infer<typeof roomUpdate>;

/** `newResults` comes in place of `results` when the road has only grown. */
const lobbyChange = roomTable.partial().extend({ id: text, newResults: z.array(roadResult).exactOptional() });
export type LobbyChange = z.infer<typeof lobbyChange>;

/** What has changed on a page of the lobby. */
export const lobbyUpdate = z.object({
  /** From 1. */
  page: count,
  /** It has everything, as the first after each `lobby:watch` does. */
  isWhole: flag,
  /** The page's tables, and whether a page follows it. Sent when either changes. */
  order: z.array(text).exactOptional(),
  hasMore: z.boolean().exactOptional(),
  /** The fields that have changed, and all of them for a table that is new to the page. */
  tables: z.array(lobbyChange),
});
export type LobbyUpdate = z.infer<typeof lobbyUpdate>;
