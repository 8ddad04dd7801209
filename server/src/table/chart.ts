import type { Card, ErrorCode, Phase, Position, TableView } from "@baccarat/shared";
import { setup } from "xstate";
import type { ChartActionName } from "./actions.ts";
import { type Facts, GUARDS } from "./guards.ts";

export type ChartEvent =
  | { type: "ADVANCE"; by: "clock" | "dealer" }
  /** A physical card. A virtual shoe deals its own on entering a phase. */
  | { type: "CARD"; position: Position; card: Card; reason: string | null }
  /** Follows a correction, after which the round may have to go back. */
  | { type: "CORRECTED" }
  /** All the cards of a round that has been paid by a wrong one. */
  | { type: "CORRECT_PAYMENT"; cards: Card[]; reason: string | null }
  /** The guest who holds a hand turns one of its cards, or gives it up. */
  | { type: "TURN"; position: Position }
  | { type: "HAND_BACK"; guest: string }
  | { type: "VOID"; reason: string }
  | { type: "PAUSE"; paused: boolean }
  | { type: "EXTEND"; byMs: number }
  | { type: "MODE"; mode: TableView["mode"] }
  | { type: "END_SHOE" }
  /** The machine's clock was set forward or back. */
  | { type: "CLOCK_STEPPED"; byMs: number }
  | { type: "CONTEST_CHANGED"; isNew: boolean }
  /** The tournament has given the table a heat, changed it or taken it away. */
  | { type: "HEAT_CHANGED"; isNew: boolean }
  | { type: "END_TURN" }
  /** A node has loaded the table. */
  | { type: "RESUMED" }
  /** The store has lost commits, so cards that count as left in the shoe may have been seen. */
  | { type: "WENT_BACK" }
  /** The host has saved new settings. During a round they stay pending. */
  | { type: "CHANGE" }
  | { type: "CLOSE" }
  /** Ends every commit, and is sent again until nothing comes of it: who is there, and does the clock suit that? */
  | { type: "REVIEW" };

export type Action =
  | { type: ChartActionName }
  | { type: "announce"; params: { phase: Phase } }
  | { type: "refuse"; params: { code: ErrorCode } };

export type Tag = "takesBets";

const announce = (phase: Phase) => ({ type: "announce", params: { phase } }) as const;
const refuse = (code: ErrorCode) => ({ actions: { type: "refuse", params: { code } } }) as const;

const WAIT_FOR_CARD = { guard: "cardDue", ...refuse("card-due") } as const;
const STOP_WAITING = { guard: "holderOutOfTime", actions: "takeFromLateHolder" } as const;
const REST = { guard: "clockMustRest", actions: "stopClock" } as const;
const HOLD = { guard: "contestHolds", ...refuse("contest-holds") } as const;
const DEAL = { target: "#closing", actions: "lockBets" } as const;
const LIST = { target: "revealing", actions: "listShares" } as const;
const DRAW = { target: "#dealing", actions: "drawCards" } as const;
const CLOSE_UNPLAYED = { target: "#closed", actions: "retireShoeUnplayed" } as const;
const VOID_ROUND = { target: "#roundOver", actions: "returnStakes" } as const;
const NEXT_ROUND = ["clearTable", "applyChange"] as const;

/** A table's whole life. An event goes to the innermost state that takes it, and its branches are tried in order. */
export const tableChart = setup({
  types: { context: {} as Facts, input: {} as Facts, events: {} as ChartEvent, tags: {} as Tag },
  // It only names its actions, and actions.ts carries them out.
  actions: {} as Record<ChartActionName, () => void> & {
    announce: (_: unknown, params: { phase: Phase }) => void;
    refuse: (_: unknown, params: { code: ErrorCode }) => void;
  },
  guards: GUARDS,
}).createMachine({
  id: "table",
  context: ({ input }) => input,
  initial: "shuffling",
  states: {
    shuffling: {
      id: "shuffling",
      entry: ["prepareShoe", announce("shuffling")],
      on: {
        ADVANCE: [REST, HOLD, { target: "#betting", actions: ["endPause", "burn"] }],
        END_SHOE: refuse("wrong-phase"),
        WENT_BACK: { actions: ["retireShoeUnplayed", "prepareShoe", "stopClock"] },
        RESUMED: { guard: "shoeIsSeeded", actions: ["retireShoeUnplayed", "prepareShoe"] },
        CHANGE: [
          { guard: "newShoeOrdered", actions: ["retireShoeUnplayed", "applyChange", "prepareShoe", "stopClock"] },
          { actions: "applyChange" },
        ],
        CLOSE: CLOSE_UNPLAYED,
      },
    },

    round: {
      initial: "betting",
      on: {
        VOID: [{ guard: "canVoid", ...VOID_ROUND }, refuse("cards-shown")],
        CLOSE: { actions: "announceClose" },
      },
      states: {
        betting: {
          id: "betting",
          tags: "takesBets",
          entry: [announce("betting"), "markSecrecy", "reviewHeat", "beginTurns"],
          on: {
            ADVANCE: [{ guard: "turnOutOfTime", actions: "passTurn" }, DEAL],
            END_TURN: { actions: "passTurn" },
            HEAT_CHANGED: { guard: "isNew", actions: ["takeHeat", "reviewHeat", "beginTurns"] },
            WENT_BACK: [
              { guard: "closeOrdered", ...VOID_ROUND },
              { target: "#shuffling", actions: ["callLastRound", "returnStakes", "retireShoe", ...NEXT_ROUND] },
            ],
            EXTEND: [{ guard: "clockIsSet", actions: "extendClock" }, refuse("no-clock")],
            CONTEST_CHANGED: [
              // So that a contest's first round gets its whole time for bets.
              { guard: "isNew", actions: ["showContest", "stopClock", "markSecrecy"] },
              { actions: ["showContest", "markSecrecy"] },
            ],
            CLOSE: { guard: "nothingStaked", ...CLOSE_UNPLAYED },
            REVIEW: [
              { guard: "turnIsEmpty", actions: "passTurn" },
              { guard: "turnsAreOver", ...DEAL },
              { guard: "everyoneReady", ...DEAL },
              { guard: "contestWaitsForStakes", ...DEAL },
              // Nobody would end the round that the host's order waits for.
              { guard: "closeStrandedInEmptyRound", ...CLOSE_UNPLAYED },
              { guard: "changeStrandedInEmptyRound", ...VOID_ROUND },
              { guard: "waitsOnlyForAbsent", actions: "cutClock" },
              { guard: "absenteeIsBack", actions: "restoreClock" },
            ],
          },
        },
        /** Passed through within one commit, so no view is ever in it. */
        closing: {
          id: "closing",
          always: [
            { guard: "realCards", target: "#dealing" },
            { guard: "shoeIsSeeded", target: "#dealing" },
            { guard: "nobodyToAsk", target: "#dealing", actions: ["askForShares", "listShares", "drawCards"] },
            { target: "exchange", actions: ["askForShares", "stopClock"] },
          ],
        },
        /** Only its own clock or the last answer moves it on. A dealer's advance is taken, and waits for the cards. */
        exchange: {
          initial: "committing",
          on: { ADVANCE: {}, REVIEW: {}, EXTEND: refuse("betting-closed"), RESUMED: { actions: "waitAfresh" } },
          states: {
            committing: {
              id: "committing",
              on: { ADVANCE: { guard: "byClock", ...LIST }, REVIEW: { guard: "allAnswered", ...LIST } },
            },
            revealing: {
              id: "revealing",
              on: { ADVANCE: { guard: "byClock", ...DRAW }, REVIEW: { guard: "allAnswered", ...DRAW } },
            },
          },
        },
        cards: {
          initial: "dealing",
          entry: "chooseHolders",
          on: {
            CARD: [{ guard: "positionOpen", actions: "placeCard" }, refuse("card-not-due")],
            TURN: { actions: "turnCard" },
            HAND_BACK: { actions: "takeHandedBack" },
            // So that the holder has time to find the table again.
            RESUMED: { guard: "handIsHeld", actions: "restartClock" },
            REVIEW: { guard: "holderHasGone", actions: "takeFromGoneHolder" },
          },
          states: {
            dealing: {
              id: "dealing",
              entry: [announce("dealing"), "dealDueCards", "handOutCards"],
              exit: "turnRest",
              on: {
                ADVANCE: [
                  WAIT_FOR_CARD,
                  STOP_WAITING,
                  { guard: "natural", target: "#settlement" },
                  { guard: "playerDraws", target: "playerThirdCard" },
                  { guard: "bankerDraws", target: "bankerThirdCard" },
                  { target: "#settlement" },
                ],
              },
            },
            playerThirdCard: {
              id: "playerThirdCard",
              entry: [announce("playerThirdCard"), "dealDueCards", "handOutCards"],
              exit: "turnRest",
              on: {
                ADVANCE: [
                  WAIT_FOR_CARD,
                  STOP_WAITING,
                  { guard: "bankerDraws", target: "bankerThirdCard" },
                  { target: "#settlement" },
                ],
                CORRECTED: { guard: "playerStands", target: "dealing" },
              },
            },
            bankerThirdCard: {
              id: "bankerThirdCard",
              entry: [announce("bankerThirdCard"), "dealDueCards", "handOutCards"],
              exit: "turnRest",
              on: {
                ADVANCE: [WAIT_FOR_CARD, STOP_WAITING, { target: "#settlement" }],
                CORRECTED: [
                  { guard: "bankerDraws" },
                  { guard: "playerDraws", target: "playerThirdCard" },
                  { target: "dealing" },
                ],
              },
            },
          },
        },
      },
    },

    settlement: {
      id: "settlement",
      entry: [announce("settlement"), "payRound", "countRound", "takeForfeits", "countHeatRound"],
      on: {
        ADVANCE: [REST, HOLD, { target: "roundOver", actions: "endPause" }],
        CORRECT_PAYMENT: [
          { guard: "canCorrectPayment", actions: ["payAgain", "countHeatRound", "restartClock"] },
          refuse("round-final"),
        ],
        CHANGE: [
          { guard: "closeOrdered", target: "roundOver" },
          { guard: "newShoeOrdered", target: "roundOver" },
          { actions: "applyChange" },
        ],
        CLOSE: { target: "closed", actions: "retireShoe" },
        REVIEW: [
          { guard: "closeOrNewShoeStranded", target: "roundOver" },
          { guard: "changeStranded", actions: "applyChange" },
          // A table that wakes has shown its last result for long enough.
          { guard: "clockMayStart", target: "roundOver" },
        ],
      },
    },

    /** Passed through within one commit, so no view is ever in it. */
    roundOver: {
      id: "roundOver",
      always: [
        { guard: "closeOrdered", target: "closed", actions: "retireShoe" },
        // Called only now, since the host can take a change back until then, and a last round cannot be uncalled.
        { guard: "newShoeOrdered", target: "shuffling", actions: ["callLastRound", "retireShoe", ...NEXT_ROUND] },
        { guard: "lastRoundOfShoe", target: "shuffling", actions: ["retireShoe", ...NEXT_ROUND] },
        { target: "#betting", actions: [...NEXT_ROUND, "watchForCutCard"] },
      ],
    },

    closed: { id: "closed", type: "final", entry: ["giveUpHeat", "closeTable"] },
  },

  on: {
    CARD: refuse("wrong-phase"),
    CORRECT_PAYMENT: refuse("wrong-phase"),
    VOID: refuse("wrong-phase"),
    EXTEND: refuse("wrong-phase"),
    PAUSE: { actions: "setPause" },
    // At once, or the old deadline could still end a phase that is now the dealer's.
    MODE: [{ guard: "dealerSetsPace", actions: ["setMode", "stopClock"] }, { actions: "setMode" }],
    CLOCK_STEPPED: { actions: "moveDeadlines" },
    CONTEST_CHANGED: { actions: "showContest" },
    HEAT_CHANGED: { actions: ["takeHeat", "reviewHeat"] },
    END_SHOE: { actions: "callLastRound" },
    // Bets that were locked before any card was seen are played out.
    WENT_BACK: { actions: "callLastRound" },
    REVIEW: [
      { guard: "roundNoLongerAbandoned", actions: "stopWaitingForDealer" },
      { guard: "clockMustStop", actions: "stopClock" },
      { guard: "clockMayStart", actions: "startClock" },
      { guard: "roundNewlyAbandoned", actions: "waitForDealer" },
    ],
  },
});
