import { z } from "zod";
import { entrant, rankedGuest } from "./guests.ts";
import { heatTerms, stage, stageProgress } from "./heats.ts";
import { amount, count, flag, named, text, time } from "./values.ts";

const rounds = count.max(10_000);
export const endTime = count.max(Date.UTC(2200, 0));

/** With neither `endsAt` nor `rounds` it ends when the host says, and with both at whichever comes first. */
export const contestTerms = z.strictObject({
  endsAt: endTime.exactOptional(),
  rounds: rounds.min(1).exactOptional(),
  /** In this many last rounds, stakes and standings are withheld. */
  secretRounds: rounds.exactOptional(),
  /** How many rounds a guest must bet on to be ranked. */
  minRounds: rounds.exactOptional(),
  /** Makes it a tournament, whose `rounds` are those of each heat. */
  heats: heatTerms.exactOptional(),
});
export type ContestTerms = z.infer<typeof contestTerms>;

export const contest = named(
  "Contest",
  z.object({
    ...contestTerms.shape,
    number: count,
    /** It is `starting` and `finishing` for as long as the room has stakes down. */
    state: z.enum(["starting", "running", "finishing", "ended"]),
    startingBalance: amount,
    startedAt: time,
    endedAt: time.exactOptional(),
    /** Counted only where it has `rounds`, and no heats. */
    roundsPlayed: count,
    /** The standings are those of the last open round. */
    frozen: flag,
    /** How many times its last open round was paid again. */
    corrections: count.exactOptional(),
    /** A tournament's latest. */
    stage: stageProgress.exactOptional(),
    /** What the room was called when it ended. */
    roomName: text.exactOptional(),
  }),
);
export type Contest = z.infer<typeof contest>;

/** The winner has `tickets` of `total`. They are numbered from 1 down the standings, and `ticket` was drawn. */
export const raffleDraw = named(
  "RaffleDraw",
  entrant.extend({ at: time, tickets: count, total: count, ticket: count }),
);
export type RaffleDraw = z.infer<typeof raffleDraw>;

export const contestResult = named(
  "ContestResult",
  contest.extend({
    standings: z.array(rankedGuest),
    next: text.nullable(),
    draws: z.array(raffleDraw),
    stages: z.array(stage).exactOptional(),
  }),
);
export type ContestResult = z.infer<typeof contestResult>;
