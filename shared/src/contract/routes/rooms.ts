import { z } from "zod";
import { identifier, paging, roomName, roomOptions } from "../inputs.ts";
import { hostedSettings, openedRoom, roomDoor, roomInfo } from "../rooms.ts";
import type { Route } from "../route.ts";
import { staffEntry } from "../staff-log.ts";
import { count, nothing, pageOf, text } from "../values.ts";

export const ROOM_ROUTES = {
  "POST /rooms": {
    who: "opener",
    does: "Opens a room, with no table yet. A repeat gets `id-reused` if its body differs, the host key was replaced, or the room has been deleted.",
    body: roomOptions.extend({ name: roomName }),
    answer: openedRoom,
    status: 201,
    idempotent: true,
  },
  "GET /rooms/:room": {
    who: "anyone",
    does: "Gives the room and its tables. A caller who is not a watcher gets only its door.",
    answer: z.union([roomInfo, roomDoor]),
  },
  "PATCH /rooms/:room": {
    who: "host",
    does: "Changes the room's name or settings.",
    body: roomOptions.extend({ name: roomName.exactOptional() }),
    answer: hostedSettings,
  },
  "DELETE /rooms/:room": {
    who: "host",
    does: "Closes the room's tables at once, voiding what can be voided, and deletes the room.",
    answer: nothing,
    needs: "hasOwner",
    cost: "stop",
  },
  "GET /rooms/:room/settings": {
    who: "host",
    does: "Gives the room's settings, its dates and its `wallKey`.",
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
    does: "Replaces the host key.",
    answer: z.object({ hostKey: text }),
    needs: "hasOwner",
  },
  "POST /rooms/:room/wall-key": {
    who: "host",
    does: "Replaces the wall key.",
    answer: z.object({ wallKey: text }),
    needs: "hasDoor",
  },
  "POST /rooms/:room/code": {
    who: "host",
    does: "Replaces the room's code. Its id stays, so every link and entry card goes on working.",
    answer: z.object({ code: text }),
    needs: "hasDoor",
  },
  "GET /rooms/:room/logo": { who: "anyone", does: "Gives the room's logo.", answer: "image/*" },
  "PUT /rooms/:room/logo": {
    who: "host",
    does: "Sets the logo, from PNG, JPEG or WebP bytes.",
    body: "image/*",
    answer: nothing,
    needs: "hasOwner",
  },
  "DELETE /rooms/:room/logo": { who: "host", does: "Removes the logo.", answer: nothing },
  "GET /rooms/:room/log": {
    who: "host",
    does: "Lists the actions of the host and the dealers, newest first.",
    query: paging,
    answer: pageOf(staffEntry, count),
    shortPath: "/admin/log",
  },
  "POST /rooms/:room/play-on": {
    who: "guest",
    does: "Lets a guest seated at `table` carry on without the host, from the room's `playOnAt`. It plays contest `after` again, and puts a paused or hand-dealt virtual table with no dealer on the clock.",
    body: z.strictObject({ table: identifier, after: count.min(1).optional() }),
    answer: nothing,
  },
} as const satisfies Record<string, Route>;
