import { z } from "zod";
import { contestResult } from "./contests.ts";
import { roadResult } from "./game.ts";
import { rankedGuest } from "./guests.ts";
import { roomDoor, roomInfo, roomTable } from "./rooms.ts";
import { count, flag, pageOf, text } from "./values.ts";

export const lobbyWatch = z.object({
  room: text
    .min(1)
    .max(64)
    .exactOptional()
    .describe(
      "A room's id, or `main`, to get `lobby:room` too. Without it, only the public tables are sent. If the socket's player is a guest of that room, the socket then belongs to it.",
    ),
  page: z.int().min(1).max(1_000).exactOptional().describe("A page has 24 tables in `main`, and 48 in any other room."),
  key: text.max(1_000).exactOptional().describe("A staff key or the wall key."),
  brief: z.boolean().exactOptional().describe("Leaves out the tables and the standings."),
});
export type LobbyWatch = z.infer<typeof lobbyWatch>;

/** What is not pushed, and may be worth reading again: any place, the reader's own guest, or the host's lists. */
const roomTopic = z.enum(["standings", "own", "host"]);
export type RoomTopic = z.infer<typeof roomTopic>;

export const roomUpdate = z.object({
  info: roomInfo.omit({ tables: true, isHost: true, serverTime: true }).exactOptional(),
  isHost: z.boolean().exactOptional().describe("Only in an update that has everything, as the first does."),
  tableCount: count.exactOptional().describe("How many tables it lists, for a watcher who is not sent them."),
  standings: pageOf(rankedGuest, text).exactOptional().describe("The first 20. Not in `main`."),
  result: contestResult.nullable().exactOptional().describe("The latest contest, once it has ended."),
  changed: z
    .array(roomTopic)
    .exactOptional()
    .describe(
      "What to read again, since it is not pushed: any place in the `standings`, the reader's `own` guest, or the `host`'s lists.",
    ),
  spreadMs: count
    .exactOptional()
    .describe("Wait a random part of this before reading the standings again, so that a crowd does not ask at once."),
  door: roomDoor.exactOptional().describe("Sent in place of all else while the watcher is kept out."),
  isClosed: flag.describe("The room has been closed, and no update follows."),
});
export type RoomUpdate = z.infer<typeof roomUpdate>;

const lobbyChange = roomTable.partial().extend({
  id: text,
  newResults: z
    .array(roadResult)
    .exactOptional()
    .describe("Comes in place of `results` when the road has only grown. Add them to it."),
});
export type LobbyChange = z.infer<typeof lobbyChange>;

export const lobbyUpdate = z.object({
  page: count.describe("From 1."),
  isWhole: flag.describe("This update has everything, as the first after each `lobby:watch` does."),
  order: z
    .array(text)
    .exactOptional()
    .describe("The ids of the page's tables. It and `hasMore` are sent when either changes."),
  hasMore: z.boolean().exactOptional(),
  tables: z
    .array(lobbyChange)
    .describe(
      "Each table's `id` and changed fields, and every field for a table that is new to the page. `hands`, `squeeze` and `bettingMs` are not sent in `main`.",
    ),
});
export type LobbyUpdate = z.infer<typeof lobbyUpdate>;
