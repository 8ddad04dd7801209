import { z } from "zod";
import { contest, contestResult, contestTerms, endTime, raffleDraw } from "../contests.ts";
import { paging, standingsPaging, words } from "../inputs.ts";
import type { Route } from "../route.ts";
import { count, nothing, pageOf } from "../values.ts";

export const CONTEST_ROUTES = {
  "POST /rooms/:room/contests": {
    who: "host",
    does: "`contest-on` until the last has ended.",
    body: contestTerms,
    answer: z.object({ number: count }),
    status: 201,
    needs: "hasContests",
    idempotent: true,
  },
  "GET /rooms/:room/contests": { who: "watcher", does: "Newest first.", query: paging, answer: pageOf(contest, count) },
  "GET /rooms/:room/contests/:number": {
    who: "watcher",
    does: "With a page of its standings, and its draws.",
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
  "POST /rooms/:room/contests/:number/draws": {
    who: "host",
    does: "Asked again with its `number`, from 1, a draw is the same.",
    body: z.object({ number: count.min(1).optional() }),
    answer: raffleDraw,
    status: 201,
  },
  "GET /rooms/:room/contests/:number/results.csv": {
    who: "watcher",
    does: "Once it has ended.",
    answer: "text/csv",
  },
  "POST /rooms/:room/contests/:number/results.csv": {
    who: "watcher",
    does: "The same, with `words` in place of English, by heading.",
    body: z.object({ words }),
    answer: "text/csv",
  },
} as const satisfies Record<string, Route>;
