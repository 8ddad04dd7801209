import { z } from "zod";
import { amount, count, flag, named, text, time } from "./values.ts";

/** `id` is the guest's. */
export const member = named("Member", z.object({ id: text, token: text, expiresAt: time }));
export type Member = z.infer<typeof member>;

export const resultItem = named(
  "ResultItem",
  z.object({
    guest: text,
    externalId: text.exactOptional(),
    table: text,
    round: count,
    at: time,
    staked: amount,
    net: amount,
    /** The round was paid again, and `net` is the difference that was moved. */
    correction: flag,
    /** They missed a round of a heat. */
    forfeit: flag,
  }),
);
export type ResultItem = z.infer<typeof resultItem>;

export const resultsPage = z.object({ items: z.array(resultItem), next: text });
export type ResultsPage = z.infer<typeof resultsPage>;
