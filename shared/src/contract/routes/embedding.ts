import { z } from "zod";
import { COMMANDS } from "../commands.ts";
import { member, resultsPage } from "../embedding.ts";
import { balance, face } from "../guests.ts";
import { name } from "../inputs.ts";
import { roomInfo } from "../rooms.ts";
import type { Route } from "../route.ts";
import { text } from "../values.ts";

export const EMBEDDING_ROUTES = {
  "PUT /rooms/:room/members/:externalId": {
    who: "host",
    does: "Signs in a user of the host's site, whatever the door. `externalId` is the site's own id for them: up to 256 characters, percent-encoded, compared exactly, and never shown to other players. The same one is always the same guest. A new `name` renames them, and `bot` counts only on the first call. The token lasts 12 hours, and earlier ones go on working.",
    body: z.strictObject({ name, face: face.exactOptional(), bot: z.boolean().exactOptional() }),
    answer: member,
    needs: "hasGuestIds",
    cost: "entry",
  },
  "GET /rooms/:room/results": {
    who: "host",
    does: "Lists what each guest won or lost in each round, oldest first. A page has up to 500 items, and may end in mid-round. A void round has none. The list stops before a secret round until its contest ends.",
    query: z.object({
      after: text
        .max(100)
        .optional()
        .describe("The `next` of the last answer. Leave it out to start from the beginning."),
      wait: z.coerce.number().min(0).max(60).default(0).describe("Holds an empty answer for up to this many seconds."),
    }),
    answer: resultsPage,
  },
  "POST /tables/:table/bets": {
    who: "player",
    does: "Bets with no socket: takes a seat if need be, and does as `bet:set`. Any call wakes a resting table, even one that is refused with `betting-closed` or `wrong-round`. The caller counts as being there for `seatHoldMs`, so the table goes on dealing. A restart, or the table's move to another node, ends that until the next call.",
    body: COMMANDS["bet:set"].takes.omit({ table: true }).extend({
      ready: z
        .boolean()
        .exactOptional()
        .describe(
          "Also says `bet:ready`, which in a heat ends the turn. Ready waits only for a caller whose last call had this.",
        ),
    }),
    answer: balance,
    cost: "read",
  },
  "GET /tables/:table/embedding": {
    who: "anyone",
    does: "Gives the room's theme, if the site at `origin` may frame the table. Any page may ask, so that one which is refused learns why.",
    query: z.object({ origin: text.max(300) }),
    answer: roomInfo.pick({ theme: true }),
  },
} as const satisfies Record<string, Route>;
