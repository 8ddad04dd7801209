import {
  type Contest,
  type ContestTerms,
  type ErrorCode,
  isInSecretRounds,
  isTimeUp,
  roundsLeft,
} from "@baccarat/shared";
import { setup } from "xstate";

/** All that the chart may ask about a room. */
export interface Facts {
  contest: Contest | null;
  now: number;
  /** Only a review is told. */
  hasStakes?: boolean;
}

export type ContestEvent =
  | { type: "START"; terms: ContestTerms; startingBalance: number }
  | { type: "CHANGE_END_TIME"; endsAt: number }
  | { type: "END" }
  /** A table reports these two, in the commit that pays the round. */
  | { type: "ROUND_FINISHED" }
  | { type: "ROUND_CORRECTED"; secret: boolean }
  /** A tournament's tables report these, in the commit that they tell of. */
  | { type: "HEAT_ENDED"; table: string; freeAt: number }
  | { type: "TABLE_CLOSED"; table: string }
  /** A table has opened, or the host has started a heat or changed who is in it. */
  | { type: "HEATS_CHANGED" }
  /** Asks for the next step, and is sent again until nothing comes of it. Each step is one commit. */
  | { type: "REVIEW" };

/** The chart only names these. decide.ts changes the record, and rooms/contest/steps.ts the wallets and standings. */
export type ActionName =
  | "begin"
  | "levelEveryone"
  | "setEndTime"
  | "endOnceLevel"
  | "countRound"
  | "freezeStandings"
  | "unfreezeStandings"
  | "countHeat"
  | "forgetTable"
  | "askForCall"
  | "callHeats"
  | "drawStage"
  | "recordResults";

export type Action = { type: ActionName; params?: undefined } | { type: "refuse"; params: { code: ErrorCode } };

const refuse = (code: ErrorCode) => ({ actions: { type: "refuse", params: { code } } }) as const;

const START = { target: "starting", actions: "begin" } as const;
const FREEZE = { guard: "freezeDue", actions: "freezeStandings" } as const;
// Once its time is up, guests have been told that no more bets are taken.
const CHANGE_END_TIME = { guard: "timeLeft", actions: "setEndTime" } as const;
const HEATS_CHANGED = { guard: "hasHeats", actions: "askForCall" } as const;

/** When a tournament next has heats to call or a table to clear, or Infinity. */
export function callDueAt({ stage }: Contest): number {
  return stage?.isCallDue ? 0 : Math.min(...Object.values(stage?.tables ?? {}).map(({ freeAt }) => freeAt ?? Infinity));
}

/** A room's contests, one after another. An event that no state takes changes nothing. */
export const contestChart = setup({
  types: { context: {} as Facts, input: {} as Facts, events: {} as ContestEvent },
  actions: {} as Record<ActionName, () => void> & { refuse: (_: unknown, params: { code: ErrorCode }) => void },
  guards: {
    timeIsUp: ({ context: { contest, now } }) => !!contest && isTimeUp(contest, now),
    timeLeft: ({ context: { contest, now } }) => !!contest && !isTimeUp(contest, now),
    nothingStaked: ({ context }) => context.hasStakes === false,
    lastRound: ({ context: { contest } }) => !!contest && roundsLeft(contest) === 1,
    hasHeats: ({ context: { contest } }) => !!contest?.stage,
    isFinal: ({ context: { contest } }) => contest?.stage?.heats === 1,
    callDue: ({ context: { contest, now } }) => !!contest && callDueAt(contest) <= now,
    // Only once every table has been cleared, so that the last result is seen before the chips are levelled.
    stageOver: ({ context: { contest } }) =>
      !!contest?.stage &&
      contest.stage.heatsEnded === contest.stage.heats &&
      Object.keys(contest.stage.tables).length === 0,
    freezeDue: ({ context: { contest } }) => !!contest && isInSecretRounds(contest) && !contest.frozen,
    lastOpenRound: ({ context: { contest }, event }) =>
      !!contest && isInSecretRounds(contest) && "secret" in event && !event.secret,
  },
}).createMachine({
  id: "contest",
  context: ({ input }) => input,
  initial: "none",
  states: {
    none: { on: { START } },
    starting: {
      on: {
        CHANGE_END_TIME,
        HEATS_CHANGED,
        // It levels its guests first, or its results would be those of earlier play.
        END: { guard: "timeLeft", actions: "endOnceLevel" },
        REVIEW: { guard: "nothingStaked", target: "running", actions: "levelEveryone" },
      },
    },
    running: {
      on: {
        CHANGE_END_TIME,
        END: { guard: "timeLeft", target: "finishing" },
        ROUND_FINISHED: [{ guard: "lastRound", target: "finishing", actions: "countRound" }, { actions: "countRound" }],
        ROUND_CORRECTED: { guard: "lastOpenRound", actions: "unfreezeStandings" },
        HEAT_ENDED: [{ guard: "isFinal", target: "finishing", actions: "countHeat" }, { actions: "countHeat" }],
        TABLE_CLOSED: { guard: "hasHeats", actions: ["forgetTable", "askForCall"] },
        HEATS_CHANGED,
        // A step of its own, so that a table whose clock is behind takes no stake after the room is found empty.
        REVIEW: [
          { guard: "timeIsUp", target: "finishing" },
          FREEZE,
          { guard: "stageOver", actions: "drawStage" },
          { guard: "callDue", actions: "callHeats" },
        ],
      },
    },
    finishing: {
      on: {
        ROUND_FINISHED: { actions: "countRound" },
        HEAT_ENDED: { actions: "countHeat" },
        REVIEW: [FREEZE, { guard: "nothingStaked", target: "ended", actions: "recordResults" }],
      },
    },
    ended: { on: { START } },
  },
  on: { START: refuse("contest-on"), CHANGE_END_TIME: refuse("contest-over") },
});
