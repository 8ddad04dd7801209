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
  /** How many a guest may take; null for no limit. */
  rebuys: count.nullable(),
  door: z.enum(DOORS),
  /** The sites that may frame its tables, and call it from a page. */
  origins: z.array(text),
  /** As `#rrggbb`. */
  theme: z.object({ felt: text.exactOptional(), accent: text.exactOptional() }),
});
export type RoomSettings = z.infer<typeof roomSettings>;

export const siteInfo = roomSettings.pick({ startingBalance: true, topUps: true }).extend({
  /** The address that other devices can reach, or null if the server listens on loopback only. */
  publicUrl: text.nullable(),
  /** Who may open a room. */
  rooms: z.enum(ROOM_OPENERS),
  /** Whose rooms may have origins, members and points. */
  embedding: z.enum(ROOM_OPENERS),
});
export type SiteInfo = z.infer<typeof siteInfo>;

/** `main` has no code. */
const roomSummary = z.object({ id: text, code: text.nullable(), name: text });
export type RoomSummary = z.infer<typeof roomSummary>;

export const openedRoom = roomSummary.extend({ hostKey: text });
export type OpenedRoom = z.infer<typeof openedRoom>;

export const ownRoom = roomSummary.extend({ isHost: z.boolean() });
export type OwnRoom = z.infer<typeof ownRoom>;

export const roomTable = lobbyTable.extend({ hands, squeeze: tableView.shape.squeeze, bettingMs: count });
export type RoomTable = z.infer<typeof roomTable>;

export const roomInfo = named(
  "RoomInfo",
  roomSummary.extend({
    ...roomSettings.shape,
    /** The address of its picture. */
    logo: text.nullable(),
    tables: z.array(roomTable),
    /** The latest. */
    contest: contest.nullable(),
    /** The bearer's token is its maker's, or that of the guest to whom it was handed over. */
    isHost: z.boolean(),
    /** A guest opened it, and not the admin. */
    isGuests: z.boolean(),
    /** Set while the host of such a room is away: from when its seated guests may play on by themselves. */
    playOnAt: time.nullable(),
    serverTime: time,
  }),
);
export type RoomInfo = z.infer<typeof roomInfo>;

/** All that a room tells one who may not watch it. */
export const roomDoor = named(
  "RoomDoor",
  roomInfo.pick({ id: true, name: true, logo: true, door: true }).extend({ keptOut: z.literal(true) }),
);
export type RoomDoor = z.infer<typeof roomDoor>;

export const hostedRoom = roomSummary.extend({
  openedAt: time,
  usedAt: time,
  isGuests: z.boolean(),
  /** When it goes unless it is used. Null unless the server deletes idle rooms, and for the admin's. */
  deleteAt: time.nullable(),
});
export type HostedRoom = z.infer<typeof hostedRoom>;

/** `wallKey` lets a screen watch the room whatever its door. `main` needs none. */
export const hostedSettings = named(
  "HostedSettings",
  hostedRoom.extend({ ...roomSettings.shape, wallKey: text.nullable() }),
);
export type HostedSettings = z.infer<typeof hostedSettings>;

export const hostedTable = named(
  "HostedTable",
  lobbyTable.extend({
    /** What the host last asked for, including a change that is still pending. */
    spec: tableSpec,
    /** Its round has stakes that are yet to be paid or returned. */
    hasStakes: z.boolean(),
  }),
);
export type HostedTable = z.infer<typeof hostedTable>;

export const openedTable = z.object({ id: text, dealerKey: text, warnings: z.array(edgeWarning) });
export type OpenedTable = z.infer<typeof openedTable>;

/** With `pending`, the change waits for the round to end. */
export const changedTable = z.object({ pending: z.boolean(), warnings: z.array(edgeWarning) });
export type ChangedTable = z.infer<typeof changedTable>;

/** How other devices can find a node. */
export const reach = z.object({
  /** This machine's addresses, the likeliest first. Empty with `--public-url`. */
  choices: z.array(z.object({ name: text, url: text })),
  /** Starts it again as it is, but open to the network. */
  command: text,
});
export type Reach = z.infer<typeof reach>;
