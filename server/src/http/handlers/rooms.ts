import { hash } from "node:crypto";
import { type HostedSettings, invalid, logoTypeOf, policyOf, Refusal, type RoomSettings } from "@baccarat/shared";
import { requireEmbedding } from "../../access/embedding.ts";
import { whyKeptOut } from "../../access/watchers.ts";
import { askTables } from "../../rooms/ask-tables.ts";
import { handOver } from "../../rooms/hand-over.ts";
import { playOn } from "../../rooms/play-on.ts";
import { requireFound, requirePolicy } from "../../rooms/refusals.ts";
import { readRoomDoor, readRoomInfo } from "../../rooms/room-info.ts";
import { openRoom, replaceCode, replaceWallKey } from "../../rooms/rooms.ts";
import { changeRoomSettings } from "../../rooms/settings.ts";
import { closeRoom } from "../../rooms/upkeep.ts";
import { hashSecret, newSecret } from "../../secrets.ts";
import type { Services } from "../../services.ts";
import type { StoredRoom } from "../../store/records.ts";
import { changeRoom, readLogo, readSettings, setLogo } from "../../store/repositories/rooms.ts";
import { logHostAction, readStaffLog } from "../../store/repositories/staff-log.ts";
import { readOpenTables } from "../../store/repositories/tables.ts";
import { watcherOf } from "../access.ts";
import type { Handlers } from "../router.ts";

export function roomHandlers(services: Services): Handlers<"rooms"> {
  const { store, keys, limits, idleRooms, telemetry } = services;
  const readHostedSettings = async (room: StoredRoom): Promise<HostedSettings> => ({
    ...(await idleRooms.describe(room)),
    ...(await readSettings(store, room.id)),
    wallKey: policyOf(room.id).hasDoor ? keys.wallKeyOf(room) : null,
  });
  const checkEmbedding = (
    room: Pick<StoredRoom, "maker">,
    { origins, door, startingBalance }: Partial<RoomSettings>,
  ): void => {
    if (origins?.length || door === "members" || startingBalance === 0) requireEmbedding(services, room);
  };
  return {
    async "POST /rooms"({ maker, body, idempotencyKey, address }) {
      checkEmbedding(maker ? { maker } : {}, body);
      if (maker) await limits.newRooms.spend(address);
      return openRoom(store, body, maker, idempotencyKey);
    },
    async "GET /rooms/:room"(call) {
      const { room, place } = call;
      const watcher = await watcherOf(services, call);
      const isKeptOut = await whyKeptOut(services, place, watcher);
      return isKeptOut ? readRoomDoor(services, room) : readRoomInfo(services, room, watcher.player);
    },
    async "PATCH /rooms/:room"({ room, body }) {
      const { name } = body;
      if (name) requirePolicy(room.id, "hasOwner");
      if (body.door) requirePolicy(room.id, "hasDoor");
      checkEmbedding(room, body);
      if (Object.keys(body).length > 0) await changeRoomSettings(store, room.id, body);
      const renamed = name ? await changeRoom(store, room.id, () => ({ name })) : null;
      return readHostedSettings(renamed ?? room);
    },
    "DELETE /rooms/:room"({ room }) {
      telemetry.log.info({ room: room.id }, "a host is deleting their room");
      return closeRoom(services, room);
    },
    "GET /rooms/:room/settings": ({ room }) => readHostedSettings(room),
    "POST /rooms/:room/host": ({ room, body }) => handOver(services, room, body.guest),
    async "POST /rooms/:room/host-key"({ room: { id } }) {
      const hostKey = newSecret();
      await changeRoom(store, id, () => ({ hostKeyHash: hashSecret(hostKey) }));
      await logHostAction(store, id, { action: "room:hostKey", details: {} });
      // The answer must not be lost for a table that is away: each command checks its key anyway.
      await askTables(services, await readOpenTables(store, id), { name: "hostKeyReplaced" }).catch(() => {});
      return { hostKey };
    },
    "POST /rooms/:room/wall-key": async ({ room }) => ({
      wallKey: keys.wallKeyOf(await replaceWallKey(store, room.id)),
    }),
    "POST /rooms/:room/code": async ({ room }) => ({ code: await replaceCode(store, room.id) }),
    async "GET /rooms/:room/logo"({ room, request }) {
      const logo = requireFound(await readLogo(store, room.id), "logo");
      return (response) => {
        // The address that a room gives changes with the picture.
        if (request.query.v) response.set("Cache-Control", "private, max-age=31536000, immutable");
        response.type(logo.type).send(Buffer.from(logo.base64, "base64"));
      };
    },
    "PUT /rooms/:room/logo"({ room, body }) {
      const bytes = Buffer.isBuffer(body) ? body : Buffer.alloc(0);
      const type = logoTypeOf(bytes);
      const problem = "A logo must be a PNG, JPEG or WebP picture";
      if (!type) throw new Refusal(invalid({ field: "", rule: "picture", problem }));
      return setLogo(store, room.id, { type, base64: bytes.toString("base64") }, hash("sha256", bytes).slice(0, 16));
    },
    "DELETE /rooms/:room/logo": ({ room }) => setLogo(store, room.id),
    "GET /rooms/:room/log": ({ room, query }) => readStaffLog(store, room.id, query),
    "POST /rooms/:room/play-on": ({ room, guest, body, payer }) =>
      playOn(services, room, {
        ...body,
        guest: guest.id,
        admit: async (terms) => payer?.payForContest(room.id, terms),
      }),
  };
}
