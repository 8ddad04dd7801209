import { hash } from "node:crypto";
import {
  edgeWarnings,
  invalid,
  logoTypeOf,
  MAIN,
  type OpenedTable,
  Refusal,
  roomOf,
  settingsOf,
} from "@baccarat/shared";
import * as schemas from "@baccarat/shared/schemas";
import { type Request, Router } from "express";
import { handOver } from "../rooms/hand-over.ts";
import { notInMain, replaceCode, replaceWallKey } from "../rooms/rooms.ts";
import { everyHostedTable } from "../rooms/table-reads.ts";
import { openTable } from "../rooms/tables.ts";
import { askTables, closeRoom } from "../rooms/upkeep.ts";
import { hashSecret, newSecret } from "../secrets.ts";
import type { Services } from "../services.ts";
import { changeRoom, changeSettings, readSettings, setLogo } from "../store/repositories/rooms.ts";
import { logHostAction, readStaffLog } from "../store/repositories/staff-log.ts";
import { readOpenTables } from "../store/repositories/tables.ts";
import type { TableRequest } from "../table/requests.ts";
import { chargeForVoid, checkRoomsPace } from "./charges.ts";
import { sendList } from "./lists.ts";
import { attemptOf, bearerOf, bodyOf } from "./requests.ts";
import { RoomAccess } from "./room-access.ts";

const { parse } = schemas;

/** A room's host and its tables. */
export function hostRoutes(services: Services): Router {
  const { store, node, keys, limits, addressOf } = services;
  const routes = Router();
  const access = new RoomAccess(services);

  const open = async (request: Request, room: string): Promise<OpenedTable> => {
    const spec = parse(schemas.tableSpec, request.body ?? {});
    await checkRoomsPace(services, room, spec);
    const opened = await openTable(store, room, spec, attemptOf(request), limits.tablesARoom);
    return { ...opened, warnings: edgeWarnings(settingsOf(spec)) };
  };
  /** The request is made only once the caller is known to be the host of the table's room. */
  const order = async (
    request: Request<{ id: string }>,
    make: () => TableRequest | Promise<TableRequest>,
  ): Promise<object> => {
    await keys.admitHost(roomOf(request.params.id), bearerOf(request), addressOf(request));
    return bodyOf(await node.ask(request.params.id, await make()));
  };

  routes.post("/tables", async (request, response) => {
    await keys.admitAdmin(bearerOf(request), addressOf(request));
    response.status(201).json(await open(request, MAIN));
  });
  routes.patch("/tables/:id", async (request, response) => {
    const make = async (): Promise<TableRequest> => {
      const change = parse(schemas.tableChange, request.body ?? {});
      await checkRoomsPace(services, roomOf(request.params.id), change);
      return { name: "change", change };
    };
    response.json(await order(request, make));
  });
  routes.delete("/tables/:id", async (request, response) => {
    response.json(await order(request, () => ({ name: "close" })));
  });
  routes.post("/tables/:id/dealer-key", async (request, response) => {
    const dealerKey = newSecret();
    response.json({
      ...(await order(request, () => ({ name: "replaceKey", hash: hashSecret(dealerKey) }))),
      dealerKey,
    });
  });
  routes.post("/tables/:id/void", async (request, response) => {
    const make = async (): Promise<TableRequest> => {
      const payload = { ...parse(schemas.roundVoid, request.body ?? {}), id: "host's void", table: request.params.id };
      await chargeForVoid(services, request, request.params.id, payload.reason);
      return { name: "dealer:void", payload, staff: "host" };
    };
    response.json(await order(request, make));
  });

  routes.post("/rooms/:room/tables", async (request, response) => {
    response.status(201).json(await open(request, (await access.host(request)).id));
  });
  routes.get("/rooms/:room/tables", async (request, response) => {
    await sendList(response, everyHostedTable(store, (await access.host(request)).id));
  });
  routes.get("/rooms/:room/settings", async (request, response) => {
    const room = await access.host(request);
    const wallKey = room.id === MAIN ? null : keys.wallKeyOf(room);
    response.json({ ...(await services.idleRooms.describe(room)), ...(await readSettings(store, room.id)), wallKey });
  });
  routes.patch("/rooms/:room", async (request, response) => {
    const { id } = await access.host(request);
    const change = parse(schemas.roomChange, request.body ?? {});
    const { name } = change;
    if (name || change.door) notInMain(id);
    if (name) await changeRoom(store, id, () => ({ name }));
    if (Object.keys(change).length > 0) await changeSettings(store, id, change);
    response.json({});
  });
  routes.delete("/rooms/:room", async (request, response) => {
    const room = await access.host(request);
    notInMain(room.id);
    services.telemetry.log.info({ room: room.id }, "a host is deleting their room");
    await closeRoom(services, room);
    response.json({});
  });
  routes.post("/rooms/:room/host-key", async (request, response) => {
    const { id } = await access.host(request);
    notInMain(id);
    const hostKey = newSecret();
    await changeRoom(store, id, () => ({ hostKeyHash: hashSecret(hostKey) }));
    await logHostAction(store, id, { action: "room:hostKey", details: {} });
    // The answer must not be lost for a table that is away: each command checks its key anyway.
    await askTables(services, (await readOpenTables(store, id)).ids, { name: "hostKeyReplaced" }).catch(() => {});
    response.json({ hostKey });
  });
  routes.post("/rooms/:room/host", async (request, response) => {
    await handOver(services, await access.host(request), parse(schemas.handOver, request.body ?? {}).guest);
    response.json({});
  });
  routes.post("/rooms/:room/code", async (request, response) => {
    const { id } = await access.host(request);
    notInMain(id);
    response.json({ code: await replaceCode(store, id) });
  });

  routes.post("/rooms/:room/wall-key", async (request, response) => {
    const { id } = await access.host(request);
    notInMain(id);
    response.json({ wallKey: keys.wallKeyOf(await replaceWallKey(store, id)) });
  });

  routes.put("/rooms/:room/logo", async (request, response) => {
    const { id } = await access.host(request);
    notInMain(id);
    const bytes = (request.body as Buffer | undefined) ?? Buffer.alloc(0);
    const type = logoTypeOf(bytes);
    if (!type)
      throw new Refusal(invalid({ field: "", rule: "picture", problem: "A logo must be a PNG, JPEG or WebP picture" }));
    await setLogo(store, id, { type, base64: bytes.toString("base64") }, hash("sha256", bytes).slice(0, 16));
    response.json({});
  });
  routes.delete("/rooms/:room/logo", async (request, response) => {
    await setLogo(store, (await access.host(request)).id);
    response.json({});
  });
  routes.get("/rooms/:room/log", async (request, response) => {
    response.json(await readStaffLog(store, (await access.host(request)).id, parse(schemas.paging, request.query)));
  });
  return routes;
}
