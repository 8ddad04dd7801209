import { z } from "zod";
import { contest, contestResult, contestTerms, endTime, raffleDraw } from "../contests.ts";
import { heat } from "../heats.ts";
import { identifier, paging, standingsPaging, words } from "../inputs.ts";
import type { Route } from "../route.ts";
import { count, nothing, pageOf } from "../values.ts";

export const CONTEST_ROUTES = {
  "POST /rooms/:room/contests": {
    who: "host",
    does: "Starts a contest, or answers `contest-on` until the last has ended. With `heats` it is a [tournament](protocol.md#tournaments). Every guest is then an entrant, connected or not, except those in `leaveOut`, removed guests and unused entry cards.",
    body: contestTerms.extend({ leaveOut: z.array(identifier).exactOptional() }),
    answer: z.object({ number: count }),
    status: 201,
    needs: "hasContests",
    idempotent: true,
  },
  "GET /rooms/:room/contests": {
    who: "watcher",
    does: "Lists the room's contests, newest first.",
    query: paging,
    answer: pageOf(contest, count),
  },
  "GET /rooms/:room/contests/:number": {
    who: "watcher",
    does: "Gives a contest, with a page of its standings, its raffle draws and a tournament's stages.",
    query: standingsPaging,
    answer: contestResult,
  },
  "PATCH /rooms/:room/contests/:number": {
    who: "host",
    does: "Changes the end time. Once that has passed, the answer is `contest-over`.",
    body: z.strictObject({ endsAt: endTime }),
    answer: nothing,
  },
  "POST /rooms/:room/contests/:number/end": {
    who: "host",
    does: "Ends a contest. Rounds under way still finish and count.",
    answer: nothing,
    cost: "stop",
  },
  "POST /rooms/:room/contests/:number/stages/:stage/heats/:heat/start": {
    who: "host",
    does: "Lets a heat start once it has a table, in a tournament with `hostStarts`.",
    answer: nothing,
  },
  "PUT /rooms/:room/contests/:number/entrants/:guest": {
    who: "host",
    does: "Seats a latecomer in the smallest heat of the first stage that is still waiting.",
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
    does: "Gives the last heat that the caller was drawn in, in the room's latest contest.",
    answer: z.object({ heat: heat.nullable() }),
  },
  "POST /rooms/:room/contests/:number/draws": {
    who: "host",
    does: "Draws a raffle winner. Give the draw's `number`, from 1, so that a repeat gets the same one.",
    body: z.object({ number: count.min(1).optional() }),
    answer: raffleDraw,
    status: 201,
  },
  "GET /rooms/:room/contests/:number/results.csv": {
    who: "watcher",
    does: "Downloads the results of a contest that has ended. A tournament's have each player's heat at every stage.",
    answer: "text/csv",
  },
  "POST /rooms/:room/contests/:number/results.csv": {
    who: "watcher",
    does: "Downloads the results with `words` in place of their English headings.",
    body: z.object({ words }),
    answer: "text/csv",
  },
} as const satisfies Record<string, Route>;
