import { z } from "zod";
import { amount, count, flag, named, text, time } from "./values.ts";

export const member = named(
  "Member",
  "A signed-in user of the host's site.",
  z.object({
    id: text.describe("Their guest id, which transfers need."),
    token: text.describe(
      "A player's token for this room alone. A socket takes it as `auth.token`, and never as a `key`.",
    ),
    expiresAt: time.describe(
      'After this the token gets `bad-token` with `kind: "expired"`, and its sockets are signed out.',
    ),
  }),
);
export type Member = z.infer<typeof member>;

const resultItem = named(
  "ResultItem",
  "What one guest won or lost in one round.",
  z.object({
    guest: text,
    externalId: text.exactOptional(),
    table: text,
    round: count,
    at: time,
    staked: amount,
    net: amount,
    correction: flag.describe("The round was paid again. `staked` is 0, and `net` is the difference that was moved."),
    forfeit: flag.describe("They missed a round of a heat, and lost the minimum."),
  }),
);
export type ResultItem = z.infer<typeof resultItem>;

export const resultsPage = z.object({ items: z.array(resultItem), next: text });
export type ResultsPage = z.infer<typeof resultsPage>;
