import { z } from "zod";
import { recordedRound, shoeRecord } from "../game.ts";
import { evening } from "../guests.ts";
import { paging, plainName, reason } from "../inputs.ts";
import { changedTable, hostedTable, openedTable } from "../rooms.ts";
import type { Route } from "../route.ts";
import { tableChange, tableSpec } from "../settings.ts";
import { tableView, videoInfo } from "../tables.ts";
import { count, nothing, text } from "../values.ts";

export const TABLE_ROUTES = {
  "POST /rooms/:room/tables": {
    who: "host",
    does: "Opens a table. If `forContest` is the number of a contest under way, the table closes when that ends. A repeat gets `id-reused` if its body differs or the dealer key was replaced, and `table-closed` once the table has closed.",
    query: z.object({ forContest: z.coerce.number().int().min(1).optional() }),
    body: tableSpec,
    answer: openedTable,
    status: 201,
    idempotent: true,
    cost: "table",
    shortPath: "/tables",
  },
  "GET /rooms/:room/tables": {
    who: "host",
    does: "Lists every open table, with its settings.",
    answer: z.array(hostedTable),
    shortPath: "/admin/tables",
  },
  "GET /tables/:table": { who: "watcher", does: "Gives the table's view.", answer: tableView },
  "GET /tables/:table/shoes/:number": {
    who: "watcher",
    does: "Gives the record of a shoe, numbered from 1.",
    answer: shoeRecord,
  },
  "GET /tables/:table/rounds/:number": {
    who: "watcher",
    does: "Gives one finished round, as its shoe's record has it, without the slips.",
    answer: recordedRound,
  },
  "GET /tables/:table/evenings/:guest": {
    who: "watcher",
    does: "Says how a guest who is seated here has done in the room since their last break of 30 minutes, from at most 500 lines of their statement. Pass the round that your screen has yet to show as `before`, so that the answer gives no result away. In a contest's secret rounds the answer is `secret-rounds`.",
    query: paging.pick({ before: true }),
    answer: evening,
  },
  "PATCH /tables/:table": {
    who: "host",
    does: "Changes a table's settings. The change waits for the round to end, or voids an empty round that has no dealer and no clock.",
    body: tableChange,
    answer: changedTable,
    cost: "table",
  },
  "DELETE /tables/:table": {
    who: "host",
    does: "Closes a table, once no stakes or cards are down. A heat that is there goes on at the next free table.",
    answer: z.object({ pending: z.boolean() }),
    cost: "table",
  },
  "POST /tables/:table/dealer-key": {
    who: "host",
    does: "Replaces the dealer key, which also ends the picture and the camera key.",
    answer: z.object({ dealerKey: text }),
  },
  "POST /tables/:table/void": {
    who: "host",
    does: "Voids the round, as `dealer:void` does.",
    body: z.object({ round: count, reason }),
    answer: nothing,
  },
  "GET /tables/:table/video": {
    who: "viewer",
    does: "Tells a viewer how to connect. TURN servers are named only while a camera is live.",
    answer: videoInfo,
  },
  "POST /tables/:table/video": {
    who: "publisher",
    does: "Tells a publisher how to connect, with the TURN servers for sending.",
    answer: videoInfo,
  },
  "POST /tables/:table/camera-key": {
    who: "dealer",
    does: "Gives a key that can publish the picture and do nothing else. It lasts until the dealer key is replaced.",
    answer: z.object({ cameraKey: text }),
  },
  "POST /tables/:table/whep": {
    who: "viewer",
    does: "Watches the camera, by WHEP. The offer must hold its candidates, so `PATCH` answers 405; `GET` answers 204. The session is in `Location`, and the ICE servers are in `Link` headers, which `OPTIONS` gives too. Any site's page may call it. It can be refused with `no-camera`, `camera-full`, `needs-relay` or `no-media`.",
    body: "application/sdp",
    answer: "application/sdp",
    status: 201,
    cost: "read",
  },
  "DELETE /tables/:table/whep/:camera/:session": {
    who: "anyone",
    does: "Ends a viewer's session, and frees its place. Only that viewer knows the session's name.",
    answer: null,
  },
  "POST /tables/:table/whip": {
    who: "publisher",
    does: "Publishes a picture by [WHIP](https://www.rfc-editor.org/rfc/rfc9725), with the same headers and methods as WHEP. It takes over from another camera once its picture has arrived, unless it has `?source=NAME&resume`. Without a media server the answer is `direct-only`, and to another content type 415.",
    query: z.object({ source: plainName.optional(), resume: text.optional() }),
    body: "application/sdp",
    answer: "application/sdp",
    status: 201,
  },
  "DELETE /tables/:table/whip/:camera/:session": { who: "publisher", does: "Ends the picture.", answer: null },
} as const satisfies Record<string, Route>;
