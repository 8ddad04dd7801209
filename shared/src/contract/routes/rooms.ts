import { z } from "zod";
import { identifier, paging, roomName, roomOptions } from "../inputs.ts";
import { hostedSettings, openedRoom, roomDoor, roomInfo } from "../rooms.ts";
import type { Route } from "../route.ts";
import { staffEntry } from "../staff-log.ts";
import { count, nothing, pageOf, text } from "../values.ts";

export const ROOM_ROUTES = {
  "POST /rooms": {
    who: "opener",
    does: "Opens a room, with no table yet.",
    body: roomOptions.extend({ name: roomName }),
    answer: openedRoom,
    status: 201,
    idempotent: true,
  },
  "GET /rooms/:room": {
    who: "anyone",
    does: "With its first 48 listed tables. One who is not a watcher gets only its door.",
    answer: z.union([roomInfo, roomDoor]),
  },
  "PATCH /rooms/:room": {
    who: "host",
    does: "Changes its name or settings.",
    body: roomOptions.extend({ name: roomName.exactOptional() }),
    answer: hostedSettings,
  },
  "DELETE /rooms/:room": {
    who: "host",
    does: "Closes its tables at once, voiding what can be, and deletes it.",
    answer: nothing,
    needs: "hasOwner",
    cost: "stop",
  },
  "GET /rooms/:room/settings": {
    who: "host",
    does: "With its dates and its `wallKey`.",
    answer: hostedSettings,
  },
  "POST /rooms/:room/host": {
    who: "host",
    does: "Makes that guest's player the host, and replaces the host, dealer and wall keys. Not in the admin's rooms.",
    body: z.strictObject({ guest: identifier }),
    answer: nothing,
  },
  "POST /rooms/:room/host-key": {
    who: "host",
    does: "A new one, in place of the last.",
    answer: z.object({ hostKey: text }),
    needs: "hasOwner",
  },
  "POST /rooms/:room/wall-key": {
    who: "host",
    does: "A new one, in place of the last.",
    answer: z.object({ wallKey: text }),
    needs: "hasDoor",
  },
  "POST /rooms/:room/code": {
    who: "host",
    does: "A new one, in place of the last. The id, and so every link and card, stays.",
    answer: z.object({ code: text }),
    needs: "hasDoor",
  },
  "GET /rooms/:room/logo": { who: "anyone", does: "The picture.", answer: "image/*" },
  "PUT /rooms/:room/logo": {
    who: "host",
    does: "PNG, JPEG or WebP bytes.",
    body: "image/*",
    answer: nothing,
    needs: "hasOwner",
  },
  "DELETE /rooms/:room/logo": { who: "host", does: "Takes it away.", answer: nothing },
  "GET /rooms/:room/log": {
    who: "host",
    does: "Staff actions, newest first.",
    query: paging,
    answer: pageOf(staffEntry, count),
    shortPath: "/admin/log",
  },
  "POST /rooms/:room/play-on": {
    who: "guest",
    does: "For one seated at `table`, from the room's `playOnAt`. Plays contest `after` again, and puts a paused or hand-dealt virtual table with no dealer on the clock.",
    body: z.strictObject({ table: identifier, after: count.min(1).optional() }),
    answer: nothing,
  },
} as const satisfies Record<string, Route>;
