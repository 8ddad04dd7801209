import {
  type Answer,
  accepted,
  type ChangedTable,
  edgeWarnings,
  isTournamentOn,
  publicView,
  settingsOf,
} from "@baccarat/shared";
import { parse, videoSession } from "@baccarat/shared/contract";
import { readEvening } from "../../rooms/evening.ts";
import { readRoundRecord, readShoeRecord } from "../../rooms/shoe-records.ts";
import { everyHostedTable, requireOpenView, requireView } from "../../rooms/table-reads.ts";
import { openTable } from "../../rooms/tables.ts";
import { tellTables } from "../../rooms/upkeep.ts";
import { hashSecret, newId, newSecret } from "../../secrets.ts";
import type { Services } from "../../services.ts";
import { readContest } from "../../store/repositories/contests.ts";
import type { TableRequest } from "../../table/requests.ts";
import { checkRoomsPace } from "../charges.ts";
import { listOf, objectWithList } from "../lists.ts";
import type { Handlers } from "../router.ts";
import { offerIn, sdpAnswer, wrongType } from "../whip.ts";

export function tableHandlers(services: Services): Handlers<"tables"> {
  const { store, node, keys, limits, video } = services;
  /** The fields of a table's answer. Throws if it was a refusal. */
  const ask = async <Fields>(table: string, request: TableRequest): Promise<Fields> => {
    const { ok: _ok, ...fields } = accepted((await node.ask(table, request)) as Answer<object>);
    return fields as Fields;
  };
  return {
    async "POST /rooms/:room/tables"({ room, body, query, idempotencyKey }) {
      await checkRoomsPace(services, room.id, body);
      const opened = await openTable(store, room.id, body, idempotencyKey, limits.tablesARoom, query.forContest);
      if (isTournamentOn(await readContest(store, room.id))) await tellTables(services, room.id);
      return { ...opened, warnings: edgeWarnings(settingsOf(body)) };
    },
    "GET /rooms/:room/tables": ({ room }) => listOf(everyHostedTable(store, room.id)),
    "GET /tables/:table": async ({ table }) => publicView(await requireView(store, table)),
    "GET /tables/:table/shoes/:number": async ({ table, params }) => {
      const [shoe, rounds] = await readShoeRecord(store, table, params.number);
      return objectWithList(shoe, "rounds", rounds);
    },
    "GET /tables/:table/rounds/:number": ({ table, params }) => readRoundRecord(store, table, params.number),
    "GET /tables/:table/evenings/:guest": ({ table, params, query }) =>
      readEvening(store, table, params.guest, query.before),
    async "PATCH /tables/:table"({ table, place, body }) {
      await checkRoomsPace(services, place.room, body);
      return ask<ChangedTable>(table, { name: "change", change: body });
    },
    "DELETE /tables/:table": ({ table }) => ask<{ pending: boolean }>(table, { name: "close" }),
    async "POST /tables/:table/dealer-key"({ table }) {
      const dealerKey = newSecret();
      await ask(table, { name: "replaceKey", hash: hashSecret(dealerKey) });
      return { dealerKey };
    },
    async "POST /tables/:table/void"({ table, body, payer }) {
      await payer?.payForVoid(table, body.reason);
      await ask(table, { name: "dealer:void", payload: { ...body, id: "host's void", table }, staff: "host" });
    },
    "GET /tables/:table/video": ({ table, viewer }) => video.infoFor(table, viewer),
    async "POST /tables/:table/video"({ table }) {
      await requireOpenView(store, table);
      return video.infoToSend(table);
    },
    async "POST /tables/:table/camera-key"({ table }) {
      await requireOpenView(store, table);
      return { cameraKey: await keys.cameraKeyOf(table) };
    },
    "POST /tables/:table/whep": async ({ table, body, viewer }) =>
      sdpAnswer(services.publicAddress.path, table, "whep", await video.watch(table, offerIn(body), viewer)),
    "DELETE /tables/:table/whep/:camera/:session"({ table, params }) {
      const { camera, session } = parse(videoSession, params);
      return video.stopWatching(table, camera, session);
    },
    async "POST /tables/:table/whip"({ table, query, body, request, bearer, address }) {
      if (request.is("application/sdp") === false) return wrongType;
      const checkKey = (): Promise<void> => keys.admitCamera(table, bearer, address);
      const from = { source: query.source ?? newId(), takeOver: query.resume === undefined, checkKey };
      return sdpAnswer(services.publicAddress.path, table, "whip", await video.publish(table, offerIn(body), from));
    },
    "DELETE /tables/:table/whip/:camera/:session"({ table, params }) {
      const { camera, session } = parse(videoSession, params);
      return video.stopPublishing(table, camera, session);
    },
  };
}
