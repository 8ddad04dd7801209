import { z } from "zod";
import { MAX_HEAT_SEATS } from "../protocol/tournament.ts";
import { entrant } from "./guests.ts";
import { amount, count, flag, named, text, time } from "./values.ts";

export const heatTerms = z.strictObject({
  seats: count.min(2).max(MAX_HEAT_SEATS).describe("The most players in one heat."),
  advance: count.min(1).describe("How many of each heat go on. Every stage must put somebody out."),
  inTurn: z
    .boolean()
    .exactOptional()
    .describe(
      "Players bet one after another. A turn lasts the table's `bettingMs`, up to 15 seconds, in either mode, and a heat's first bets get one turn's time more. From its second round, a clock that waits only for players who are away is cut to five seconds. After the last turn bets close, unless the table is in `dealer` mode without `dealWhenReady`.",
    ),
  secretBets: count
    .exactOptional()
    .describe(
      "For each player in each heat. With any, the host's lists count stakes in `balance`, and give `staked` and `balanceVersion` as 0.",
    ),
  hostStarts: z.boolean().exactOptional().describe("No heat starts until the host starts it."),
});
export type HeatTerms = z.infer<typeof heatTerms>;

const heatSeat = entrant.extend({
  seat: count,
  balance: amount.describe("Their chips as the round began, stakes included."),
  advances: z.boolean().describe("They have gone on to the next stage, or won the final."),
  isPlaying: z.boolean().describe("They still bet in this heat. In a tie-break, only those who are tied do."),
  secretBets: count.describe("How many secret bets they have left."),
  outAfter: count.exactOptional().describe("How many rounds they lasted, if they can no longer cover the minimum."),
  withdrawn: flag,
});
export type HeatSeat = z.infer<typeof heatSeat>;

export const heat = named(
  "Heat",
  "The players of one table in a stage of a tournament.",
  z.object({
    contest: count,
    stage: count.describe("From 1, as `number` is."),
    number: count,
    isFinal: z.boolean(),
    places: count.describe("How many go on, which for the final is its winner."),
    state: z.enum(["waiting", "playing", "tieBreak", "ended"]),
    table: text.nullable().describe("Null while it waits, and if the tournament was ended before it had one."),
    rounds: count,
    roundsPlayed: count.describe("Those of a tie-break included."),
    tiedAfter: count.exactOptional().describe("How many it had played when its tie-break began."),
    marker: count.describe("The seat that bets first."),
    seats: z.array(heatSeat),
    lots: z.array(text).exactOptional().describe("The ids of those between whom lots were drawn, the luckiest first."),
    isStarted: flag.describe("The host has said that it may start."),
    isCutShort: flag.describe("The tournament was ended before this heat was decided."),
  }),
);
export type Heat = z.infer<typeof heat>;

export const stage = z.object({ heats: z.array(heat) });
export type Stage = z.infer<typeof stage>;

/** How far a tournament has come. */
export const stageProgress = z.object({
  number: count,
  heats: count,
  heatsEnded: count,
  tables: z
    .record(text, z.object({ heat: count, freeAt: time.exactOptional() }))
    .describe("The number of the heat at each table. One that has ended stays on show until `freeAt`."),
  isCallDue: flag.describe("A waiting heat may be able to start."),
  revision: count.describe("Rises whenever a heat or a table is changed from outside its play."),
});
export type StageProgress = z.infer<typeof stageProgress>;
