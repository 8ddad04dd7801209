import { z } from "zod";
import { DOORS, ROOM_OPENERS } from "../protocol/rooms.ts";
import { contest } from "./contests.ts";
import { hands } from "./game.ts";
import { tableSpec } from "./settings.ts";
import { edgeWarning, lobbyTable, tableView } from "./tables.ts";
import { amount, count, named, text, time } from "./values.ts";

const roomSettings = z.object({
  startingBalance: amount,
  topUps: z.boolean(),
  rebuys: count.nullable(),
  door: z.enum(DOORS),
  origins: z.array(text),
  theme: z.object({ felt: text.exactOptional(), accent: text.exactOptional() }),
});
export type RoomSettings = z.infer<typeof roomSettings>;

export const siteInfo = roomSettings.pick({ startingBalance: true, topUps: true }).extend({
  publicUrl: text
    .nullable()
    .describe("The address that other devices can reach, or null if the server listens on loopback only."),
  rooms: z.enum(ROOM_OPENERS).describe("Who may open a room."),
  embedding: z.enum(ROOM_OPENERS).describe("Whose rooms may have origins, members and points."),
});
export type SiteInfo = z.infer<typeof siteInfo>;

const roomSummary = z.object({
  id: text,
  code: text.nullable().describe("What people type to join. `main` has none."),
  name: text,
});
export type RoomSummary = z.infer<typeof roomSummary>;

export const openedRoom = roomSummary.extend({ hostKey: text });
export type OpenedRoom = z.infer<typeof openedRoom>;

export const ownRoom = roomSummary.extend({ isHost: z.boolean() });
export type OwnRoom = z.infer<typeof ownRoom>;

export const roomTable = lobbyTable.extend({ hands, squeeze: tableView.shape.squeeze, bettingMs: count });
export type RoomTable = z.infer<typeof roomTable>;

export const roomInfo = named(
  "RoomInfo",
  "A room, as anyone who may watch it sees it.",
  roomSummary.extend({
    ...roomSettings.shape,
    logo: text.nullable().describe("The address of its picture."),
    tables: z.array(roomTable).describe("The first 48 that are listed."),
    contest: contest.nullable().describe("The latest contest."),
    isHost: z.boolean().describe("The caller's token is that of the player who opened the room, or was handed it."),
    isGuests: z.boolean().describe("A guest opened it, and not the admin."),
    playOnAt: time
      .nullable()
      .describe(
        "When seated guests may play on without the host. Null while the host is there, and in the admin's rooms.",
      ),
    serverTime: time,
  }),
);
export type RoomInfo = z.infer<typeof roomInfo>;

export const roomDoor = named(
  "RoomDoor",
  "All that a room tells somebody who may not watch it.",
  roomInfo.pick({ id: true, name: true, logo: true, door: true }).extend({ keptOut: z.literal(true) }),
);
export type RoomDoor = z.infer<typeof roomDoor>;

export const hostedRoom = roomSummary.extend({
  openedAt: time,
  usedAt: time,
  isGuests: z.boolean(),
  deleteAt: time
    .nullable()
    .describe(
      "When it will be deleted unless it is used. Null for the admin's rooms, and unless the server deletes idle rooms.",
    ),
});
export type HostedRoom = z.infer<typeof hostedRoom>;

export const hostedSettings = named(
  "HostedSettings",
  "A room's settings, as its host sees them.",
  hostedRoom.extend({
    ...roomSettings.shape,
    wallKey: text
      .nullable()
      .describe("Lets a screen watch the room whatever its door, and do nothing else. `main` needs none."),
  }),
);
export type HostedSettings = z.infer<typeof hostedSettings>;

export const hostedTable = named(
  "HostedTable",
  "A table, as its host sees it.",
  lobbyTable.extend({
    spec: tableSpec.describe("What the host last asked for, including a change that is still pending."),
    hasStakes: z.boolean().describe("Its round has stakes that are yet to be paid or returned."),
  }),
);
export type HostedTable = z.infer<typeof hostedTable>;

export const openedTable = z.object({ id: text, dealerKey: text, warnings: z.array(edgeWarning) });
export type OpenedTable = z.infer<typeof openedTable>;

export const changedTable = z.object({
  pending: z.boolean().describe("The change waits for the round to end."),
  warnings: z.array(edgeWarning),
});
export type ChangedTable = z.infer<typeof changedTable>;

/** How other devices can find a node. */
export const reach = z.object({
  choices: z
    .array(z.object({ name: text, url: text }))
    .describe("This machine's addresses, the likeliest first. Empty with `--public-url`."),
  command: text.describe("Starts the server again as it is, but open to the network."),
});
export type Reach = z.infer<typeof reach>;
