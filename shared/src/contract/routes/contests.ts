import { z } from "zod";
import { contest, contestResult, contestTerms, endTime, raffleDraw } from "../contests.ts";
import { heat } from "../heats.ts";
import { identifier, paging, standingsPaging, words } from "../inputs.ts";
import type { Route } from "../route.ts";
import { count, nothing, pageOf } from "../values.ts";

export const CONTEST_ROUTES = {
  "POST /rooms/:room/contests": {
    who: "host",
    does: "`contest-on` until the last has ended. With `heats` it is a [tournament](protocol.md#tournaments) of every guest who is not in `leaveOut`.",
    body: contestTerms.extend({ leaveOut: z.array(identifier).exactOptional() }),
    answer: z.object({ number: count }),
    status: 201,
    needs: "hasContests",
    idempotent: true,
  },
  "GET /rooms/:room/contests": { who: "watcher", does: "Newest first.", query: paging, answer: pageOf(contest, count) },
  "GET /rooms/:room/contests/:number": {
    who: "watcher",
    does: "With a page of its standings, its draws and a tournament's `stages`.",
    query: standingsPaging,
    answer: contestResult,
  },
  "PATCH /rooms/:room/contests/:number": {
    who: "host",
    does: "`contest-over` once its time is up.",
    body: z.strictObject({ endsAt: endTime }),
    answer: nothing,
  },
  "POST /rooms/:room/contests/:number/end": {
    who: "host",
    does: "Rounds under way still finish and count.",
    answer: nothing,
    cost: "stop",
  },
  "POST /rooms/:room/contests/:number/stages/:stage/heats/:heat/start": {
    who: "host",
    does: "In a tournament with `hostStarts`: lets that heat start, once it has a table.",
    answer: nothing,
  },
  "PUT /rooms/:room/contests/:number/entrants/:guest": {
    who: "host",
    does: "Seats a latecomer in the smallest heat of the first stage that is still waiting, and answers with it.",
    answer: heat,
  },
  "DELETE /rooms/:room/contests/:number/entrants/:guest": {
    who: "host",
    does: "Withdraws a player. One whose first heat has yet to start is no longer an entrant at all.",
    answer: nothing,
    cost: "stop",
  },
  "GET /rooms/:room/me/heat": {
    who: "guest",
    does: "The last heat that they were drawn in, in the room's latest contest.",
    answer: z.object({ heat: heat.nullable() }),
  },
  "POST /rooms/:room/contests/:number/draws": {
    who: "host",
    does: "Asked again with its `number`, from 1, a draw is the same.",
    body: z.object({ number: count.min(1).optional() }),
    answer: raffleDraw,
    status: 201,
  },
  "GET /rooms/:room/contests/:number/results.csv": {
    who: "watcher",
    does: "Once it has ended. A tournament's has each player's heat at every stage.",
    answer: "text/csv",
  },
  "POST /rooms/:room/contests/:number/results.csv": {
    who: "watcher",
    does: "The same, with `words` in place of English, by heading.",
    body: z.object({ words }),
    answer: "text/csv",
  },
} as const satisfies Record<string, Route>;
