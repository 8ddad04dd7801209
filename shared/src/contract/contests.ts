import { z } from "zod";
import { entrant, rankedGuest } from "./guests.ts";
import { heatTerms, stage, stageProgress } from "./heats.ts";
import { amount, count, flag, named, text, time } from "./values.ts";

const rounds = count.max(10_000);
export const endTime = count.max(Date.UTC(2200, 0));

export const contestTerms = z.strictObject({
  endsAt: endTime
    .exactOptional()
    .describe("When it ends. With `rounds` too, it ends at whichever comes first; with neither, when the host says."),
  rounds: rounds
    .min(1)
    .exactOptional()
    .describe("How many rounds it lasts, not counting voids. Without `heats`, the room must have exactly one table."),
  secretRounds: rounds
    .exactOptional()
    .describe(
      "This many last rounds are [secret](protocol.md#contests): stakes and standings are withheld from everyone.",
    ),
  minRounds: rounds.exactOptional().describe("How many rounds a guest must bet on to be ranked."),
  heats: heatTerms.exactOptional().describe("Makes it a tournament, whose `rounds` are those of each heat."),
});
export type ContestTerms = z.infer<typeof contestTerms>;

export const contest = named(
  "Contest",
  "A stretch of play that starts every guest on the same chips, and ends with stored results.",
  z.object({
    ...contestTerms.shape,
    number: count,
    state: z
      .enum(["starting", "running", "finishing", "ended"])
      .describe(
        "It is `starting` until no stakes are down, and then every balance, net and count of rebuys is reset. It is `running` until its time or rounds are up or the host ends it, and `finishing` until the last stake is paid. It stays `ended`, with its results as the room's standings, until the next contest. In any state but `running`, bets and new rounds get `contest-holds`.",
      ),
    startingBalance: amount,
    startedAt: time,
    endedAt: time.exactOptional(),
    roundsPlayed: count.describe("Counted only where it has `rounds`, and no heats."),
    frozen: flag.describe("The standings are those from before the secret rounds."),
    corrections: count.exactOptional().describe("How many times the round before the secret ones was paid again."),
    stage: stageProgress.exactOptional().describe("How far a tournament has come."),
    roomName: text.exactOptional().describe("What the room was called when it ended."),
  }),
);
export type Contest = z.infer<typeof contest>;

export const raffleDraw = named(
  "RaffleDraw",
  "The winner of one raffle draw.",
  entrant.extend({
    at: time,
    tickets: count.describe("How many of the `total` the winner held."),
    total: count,
    ticket: count.describe("The one that was drawn. Tickets are numbered from 1, down the standings."),
  }),
);
export type RaffleDraw = z.infer<typeof raffleDraw>;

export const contestResult = named(
  "ContestResult",
  "A contest with its standings.",
  contest.extend({
    standings: z
      .array(rankedGuest)
      .describe("One page. Until a tournament ends these are only the wallets' nets, so follow `stages`."),
    next: text.nullable(),
    draws: z.array(raffleDraw),
    stages: z
      .array(stage)
      .exactOptional()
      .describe("A tournament's bracket. It can be large, so a player's program should read its own heat instead."),
  }),
);
export type ContestResult = z.infer<typeof contestResult>;
