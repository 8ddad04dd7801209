import { z } from "zod";
import { FACES } from "../../protocol/people.ts";
import { COMMANDS } from "../commands.ts";
import { member, resultsPage } from "../embedding.ts";
import { balance } from "../guests.ts";
import { name } from "../inputs.ts";
import { roomInfo } from "../rooms.ts";
import type { Route } from "../route.ts";
import { text } from "../values.ts";

export const EMBEDDING_ROUTES = {
  "PUT /rooms/:room/members/:externalId": {
    who: "host",
    does: "Signs in a user of the host's site, whatever the door. The same `externalId` is always the same guest. The token works in this room alone, for 12 hours, and earlier ones go on working.",
    body: z.strictObject({ name, face: z.enum(FACES).exactOptional(), bot: z.boolean().exactOptional() }),
    answer: member,
    needs: "hasGuestIds",
    cost: "entry",
  },
  "GET /rooms/:room/results": {
    who: "host",
    does: "What each guest won or lost in each round, oldest first, up to 500 at a time. Pass `next` as `after`. `wait` holds an empty answer for up to that many seconds.",
    query: z.object({ after: text.max(100).optional(), wait: z.coerce.number().min(0).max(60).default(0) }),
    answer: resultsPage,
  },
  "POST /tables/:table/bets": {
    who: "player",
    does: "Takes a seat if need be, and does as `bet:set`; with `ready`, then as `bet:ready`. It wakes a resting table, and counts as being there for `seatHoldMs`. Ready waits only for a caller who sends `ready`.",
    body: COMMANDS["bet:set"].takes.omit({ table: true }).extend({ ready: z.boolean().exactOptional() }),
    answer: balance,
    cost: "read",
  },
  "GET /tables/:table/embedding": {
    who: "anyone",
    does: "The room's theme, if the site at `origin` may frame the table. Any page may ask, so that one which is refused learns why.",
    query: z.object({ origin: text.max(300) }),
    answer: roomInfo.pick({ theme: true }),
  },
} as const satisfies Record<string, Route>;
