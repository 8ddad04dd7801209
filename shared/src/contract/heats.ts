import { z } from "zod";
import { MAX_HEAT_SEATS } from "../protocol/tournament.ts";
import { entrant } from "./guests.ts";
import { amount, count, flag, named, text, time } from "./values.ts";

export const heatTerms = z.strictObject({
  /** The most in one heat. */
  seats: count.min(2).max(MAX_HEAT_SEATS),
  /** How many of each heat go on. */
  advance: count.min(1),
  inTurn: z.boolean().exactOptional(),
  /** For each player in each heat. */
  secretBets: count.exactOptional(),
  /** No heat starts until the host says. */
  hostStarts: z.boolean().exactOptional(),
});
export type HeatTerms = z.infer<typeof heatTerms>;

const heatSeat = entrant.extend({
  seat: count,
  /** Their chips as the round began, stakes included. */
  balance: amount,
  /** They have gone on to the next stage, or won the final. */
  advances: z.boolean(),
  /** They still bet in this heat. In a tie-break, only those who are tied do. */
  isPlaying: z.boolean(),
  /** How many they have left. */
  secretBets: count,
  /** How many rounds they lasted, if they can no longer cover the minimum. */
  outAfter: count.exactOptional(),
  withdrawn: flag,
});
export type HeatSeat = z.infer<typeof heatSeat>;

export const heat = named(
  "Heat",
  z.object({
    contest: count,
    /** Both from 1. */
    stage: count,
    number: count,
    isFinal: z.boolean(),
    /** How many go on, which for the final is its winner. */
    places: count,
    state: z.enum(["waiting", "playing", "tieBreak", "ended"]),
    /** Null while it waits, and if the tournament was ended before it had one. */
    table: text.nullable(),
    rounds: count,
    /** Those of a tie-break included. */
    roundsPlayed: count,
    /** How many it had played when its tie-break began. */
    tiedAfter: count.exactOptional(),
    /** The seat that bets first. */
    marker: count,
    seats: z.array(heatSeat),
    /** The ids of those between whom lots were drawn, the luckiest first. */
    lots: z.array(text).exactOptional(),
    /** The host has said that it may start. */
    isStarted: flag,
    /** The tournament was ended before this heat was decided. */
    isCutShort: flag,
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
  /** The number of the heat at each table. One that has ended stays on show until `freeAt`. */
  tables: z.record(text, z.object({ heat: count, freeAt: time.exactOptional() })),
  /** A waiting heat may be able to start. */
  isCallDue: flag,
  /** Rises whenever a heat or a table is changed from outside its play. */
  revision: count,
});
export type StageProgress = z.infer<typeof stageProgress>;
