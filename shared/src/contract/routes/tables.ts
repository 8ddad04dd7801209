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
    does: "Opens a table. With the number of a contest that is under way as `forContest`, it closes when that ends.",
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
    does: "Every open table, with its `spec`.",
    answer: z.array(hostedTable),
    shortPath: "/admin/tables",
  },
  "GET /tables/:table": { who: "watcher", does: "The view.", answer: tableView },
  "GET /tables/:table/shoes/:number": {
    who: "watcher",
    does: "The record of a shoe, from 1, with its finished rounds. [`verify`](fairness.md) checks it.",
    answer: shoeRecord,
  },
  "GET /tables/:table/rounds/:number": {
    who: "watcher",
    does: "One finished round, as its shoe's record has it, without the slips.",
    answer: recordedRound,
  },
  "GET /tables/:table/evenings/:guest": {
    who: "watcher",
    does: "How a guest who is seated here has done in the room since their last break of 30 minutes, from at most 500 lines of their statement. `before` leaves out this table's rounds from that one on. In a contest's secret rounds, `secret-rounds`.",
    query: paging.pick({ before: true }),
    answer: evening,
  },
  "PATCH /tables/:table": {
    who: "host",
    does: "It waits for the round to end, or voids an empty one that has no dealer and no clock.",
    body: tableChange,
    answer: changedTable,
    cost: "table",
  },
  "DELETE /tables/:table": {
    who: "host",
    does: "It waits while stakes or cards are down. A heat that is there goes on at the next free table.",
    answer: z.object({ pending: z.boolean() }),
    cost: "table",
  },
  "POST /tables/:table/dealer-key": {
    who: "host",
    does: "A new one, in place of the last.",
    answer: z.object({ dealerKey: text }),
  },
  "POST /tables/:table/void": {
    who: "host",
    does: "As `dealer:void`.",
    body: z.object({ round: count, reason }),
    answer: nothing,
  },
  "GET /tables/:table/video": {
    who: "viewer",
    does: "`route` is `direct` or `media`. TURN servers are named only while a camera is live.",
    answer: videoInfo,
  },
  "POST /tables/:table/video": { who: "publisher", does: "With the TURN servers for sending.", answer: videoInfo },
  "POST /tables/:table/camera-key": {
    who: "dealer",
    does: "It lasts until the dealer key is replaced.",
    answer: z.object({ cameraKey: text }),
  },
  "POST /tables/:table/whep": {
    who: "viewer",
    does: "The session is in `Location`. Otherwise `no-camera`, `camera-full`, `needs-relay` or `no-media`.",
    body: "application/sdp",
    answer: "application/sdp",
    status: 201,
    cost: "read",
  },
  "DELETE /tables/:table/whep/:camera/:session": {
    who: "anyone",
    does: "Frees the place. Only its viewer knows a session's name.",
    answer: null,
  },
  "POST /tables/:table/whip": {
    who: "publisher",
    does: "The session is in `Location`. Otherwise `direct-only` where the table has no media server, or 415 for another type.",
    query: z.object({ source: plainName.optional(), resume: text.optional() }),
    body: "application/sdp",
    answer: "application/sdp",
    status: 201,
  },
  "DELETE /tables/:table/whip/:camera/:session": { who: "publisher", does: "Ends the picture.", answer: null },
} as const satisfies Record<string, Route>;
