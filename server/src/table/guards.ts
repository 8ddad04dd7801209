import {
  betsInTurn,
  canCorrectPayment,
  canVoid,
  cardAt,
  checkPlay,
  heldHand,
  nextMove,
  type Position,
  type TableView,
} from "@baccarat/shared";
import { clockRuns, deadlineOf, isBetweenRounds, isResting } from "./timing.ts";

/** All that the chart may ask about a table. */
export interface Facts {
  view: TableView;
  now: number;
  /** A function, since it looks at every slip. The view's count of bettors can be a moment old. */
  hasStakes: () => boolean;
  isEveryoneReady: () => boolean;
  hasGuestsToAsk: () => boolean;
  answersDue: number;
  hasHolderGone: boolean;
  mayCutClock: boolean;
  mayRestoreClock: boolean;
  /** The shoe was in play at the upgrade to format 3. Its order is fixed, so this round is its last. */
  isSeeded: boolean;
}

type Cause = { type: string; by?: string; position?: Position; mode?: string; isNew?: boolean };
type Guard = (args: { context: Facts; event: Cause }) => boolean;

/** Neither a dealer nor the clock is going to move the table on. */
function isUnattended({ crowd, mode, deadline }: TableView): boolean {
  return crowd.dealers === 0 && (mode === "dealer" || deadline === null);
}

/** A virtual round that has lost its dealer is played out by the clock, if anything waits on its end. */
function isAbandoned(view: TableView): boolean {
  const mustEnd = !isBetweenRounds(view.phase) && (view.stakes.bettors > 0 || view.pending !== null);
  return view.shoe === "virtual" && isUnattended(view) && mustEnd;
}

function isStranded(view: TableView, order: TableView["pending"]): boolean {
  return view.pending === order && isUnattended(view);
}

export const GUARDS = {
  cardDue: ({ context: { view } }) => nextMove(view) === "enter",
  natural: ({ context: { view } }) => Object.values(view.decisions).some((each) => each?.reason === "natural"),
  playerDraws: ({ context: { view } }) => view.decisions.player?.draws === true,
  playerStands: ({ context: { view } }) => view.decisions.player?.draws === false,
  bankerDraws: ({ context: { view } }) => view.decisions.banker?.draws === true,
  positionOpen: ({ context: { view }, event: { position } }) =>
    position !== undefined && (position === view.due || cardAt(view.hands, position) !== undefined),
  canVoid: ({ context: { view } }) => canVoid(view),
  canCorrectPayment: ({ context: { view } }) => canCorrectPayment(view),
  lastRoundOfShoe: ({ context: { view } }) => view.currentShoe.lastRound,
  nothingStaked: ({ context }) => !context.hasStakes(),

  realCards: ({ context: { view } }) => view.shoe === "physical",
  shoeIsSeeded: ({ context }) => context.isSeeded,
  nobodyToAsk: ({ context }) => !context.hasGuestsToAsk(),
  allAnswered: ({ context }) => context.answersDue === 0,
  byClock: ({ event }) => event.by === "clock",

  handIsHeld: ({ context: { view } }) => heldHand(view) !== null,
  holderOutOfTime: ({ context: { view }, event }) => event.by === "clock" && heldHand(view) !== null,
  holderHasGone: ({ context }) => context.hasHolderGone,

  turnOutOfTime: ({ context: { view }, event }) => event.by === "clock" && !!view.turn && !checkPlay(view),
  /** Its player has been withdrawn, or the heat or the tournament has ended. */
  turnIsEmpty: ({ context: { view } }) =>
    !!view.turn && (!!checkPlay(view) || !view.heat?.seats[view.turn - 1]?.isPlaying),
  turnsAreOver: ({ context: { view } }) =>
    betsInTurn(view) && !view.turn && !checkPlay(view) && (view.mode === "auto" || view.dealWhenReady),
  waitsOnlyForAbsent: ({ context }) => context.mayCutClock,
  absenteeIsBack: ({ context }) => context.mayRestoreClock,

  everyoneReady: ({ context }) =>
    context.view.dealWhenReady === true && !checkPlay(context.view) && context.isEveryoneReady(),
  isNew: ({ event }) => event.isNew === true,
  contestHolds: ({ context: { view } }) => nextMove(view) === "hold",
  /** No more can be bet, so the clock has nothing to wait for. */
  contestWaitsForStakes: ({ context }) =>
    context.view.mode === "auto" && checkPlay(context.view) !== null && context.hasStakes(),
  closeOrdered: ({ context: { view } }) => view.pending === "close",
  newShoeOrdered: ({ context: { view } }) => view.newShoePending === true,
  changeStranded: ({ context: { view } }) => isStranded(view, "settings"),
  closeOrNewShoeStranded: ({ context: { view } }) =>
    isStranded(view, "close") || (isStranded(view, "settings") && view.newShoePending === true),
  closeStrandedInEmptyRound: ({ context }) => isStranded(context.view, "close") && !context.hasStakes(),
  changeStrandedInEmptyRound: ({ context }) => isStranded(context.view, "settings") && !context.hasStakes(),

  dealerSetsPace: ({ event }) => event.mode === "dealer",
  clockIsSet: ({ context: { view } }) => view.deadline !== null,
  clockMustRest: ({ context: { view }, event }) => event.by === "clock" && isResting(view),
  clockMustStop: ({ context: { view, now } }) => view.deadline !== null && !clockRuns(view, view.phase, now),
  clockMayStart: ({ context: { view, now } }) =>
    view.deadline === null &&
    deadlineOf(view, view.phase, now) !== null &&
    !(isBetweenRounds(view.phase) && isResting(view)),
  roundNewlyAbandoned: ({ context: { view } }) => view.takeoverAt === null && isAbandoned(view),
  roundNoLongerAbandoned: ({ context: { view } }) => view.takeoverAt !== null && !isAbandoned(view),
} satisfies Record<string, Guard>;
