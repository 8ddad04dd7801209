import { type Card, cardAt, type Phase, type Position, type TableView } from "@baccarat/shared";
import { initialTransition, setup, transition } from "xstate";

export type MachineEvent =
  /** From the clock or from the dealer; the machine does not know which. */
  | { type: "ADVANCE" }
  /** A physical card. A virtual shoe deals its own on entering a phase. */
  | { type: "CARD"; position: Position; card: Card; reason: string | null }
  /** Follows a correction, after which the round may have to go back. */
  | { type: "CORRECTED" }
  | { type: "VOID"; reason: string };

/** What the chart can ask for. It only names these; duties.ts carries them out. */
export const DUTIES = [
  "announcePhase",
  "prepareShoe",
  "commitToOrder",
  "lockBets",
  "dealDueCards",
  "placeCard",
  "payRound",
  "returnStakes",
  "retireShoe",
  "clearTable",
] as const;
export type Duty = (typeof DUTIES)[number];

const toNextRound = [
  { guard: "lastRoundOfShoe", target: "shuffling", actions: ["retireShoe", "clearTable"] },
  { target: "betting", actions: ["clearTable"] },
] as const;

const toNextRoundVoided = [
  { guard: "virtualCardShown" },
  ...toNextRound.map((step) => ({ ...step, reenter: true, actions: ["returnStakes", ...step.actions] as const })),
] as const;

const onCardOrVoid = { CARD: { guard: "positionOpen", actions: "placeCard" }, VOID: toNextRoundVoided } as const;

/** The only place that knows which phase follows which. A transition with no target refuses its event. */
export const tableMachine = setup({
  types: { context: {} as TableView, input: {} as TableView, events: {} as MachineEvent, tags: {} as PhaseTag },
  actions: Object.fromEntries(DUTIES.map((duty) => [duty, () => {}])) as Record<Duty, () => void>,
  guards: {
    cardDue: ({ context }) => context.due !== null,
    playerDraws: ({ context }) => context.decisions.player?.draws === true,
    playerStands: ({ context }) => context.decisions.player?.draws === false,
    bankerDraws: ({ context }) => context.decisions.banker?.draws === true,
    lastRoundOfShoe: ({ context }) => context.currentShoe.lastRound,
    virtualCardShown: ({ context }) => context.shoe === "virtual" && context.hands.player.length > 0,
    positionOpen: ({ context, event }) =>
      event.type === "CARD" && (event.position === context.due || cardAt(context.hands, event.position) !== undefined),
  },
}).createMachine({
  id: "table",
  context: ({ input }) => input,
  initial: "shuffling",
  states: {
    shuffling: {
      tags: ["betweenRounds", "takesCuts"],
      entry: ["prepareShoe", "announcePhase"],
      on: { ADVANCE: { target: "betting", actions: "commitToOrder" } },
    },
    betting: {
      tags: "takesBets",
      entry: "announcePhase",
      on: { ADVANCE: { target: "dealing", actions: "lockBets" }, VOID: toNextRoundVoided },
    },
    dealing: {
      entry: ["announcePhase", "dealDueCards"],
      on: {
        ADVANCE: [
          { guard: "cardDue" },
          { guard: "playerDraws", target: "playerThirdCard" },
          { guard: "bankerDraws", target: "bankerThirdCard" },
          { target: "settlement" },
        ],
        ...onCardOrVoid,
      },
    },
    playerThirdCard: {
      entry: ["announcePhase", "dealDueCards"],
      on: {
        ADVANCE: [{ guard: "cardDue" }, { guard: "bankerDraws", target: "bankerThirdCard" }, { target: "settlement" }],
        CORRECTED: { guard: "playerStands", target: "dealing" },
        ...onCardOrVoid,
      },
    },
    bankerThirdCard: {
      entry: ["announcePhase", "dealDueCards"],
      on: {
        ADVANCE: [{ guard: "cardDue" }, { target: "settlement" }],
        CORRECTED: [
          { guard: "bankerDraws" },
          { guard: "playerDraws", target: "playerThirdCard" },
          { target: "dealing" },
        ],
        ...onCardOrVoid,
      },
    },
    settlement: {
      tags: "betweenRounds",
      entry: ["announcePhase", "payRound"],
      on: { ADVANCE: toNextRound },
    },
  },
});

type PhaseTag = "betweenRounds" | "takesCuts" | "takesBets";

/** Reads a tag from the chart, which is far cheaper than a transition for each of a crowd's bets. */
export function phaseIs(phase: Phase, tag: PhaseTag): boolean {
  return tableMachine.states[phase]?.tags.includes(tag) ?? false;
}

export interface Step {
  phase: Phase;
  /** Empty if the machine refused the event. */
  duties: Duty[];
}

function stepOf([snapshot, actions]: readonly [{ value: Phase }, readonly { type: string }[]]): Step {
  return { phase: snapshot.value, duties: actions.map(({ type }) => type as Duty) };
}

export function firstStep(view: TableView): Step {
  return stepOf(initialTransition(tableMachine, view));
}

/** The view is the machine's whole state, so nothing of XState's snapshot is ever stored. */
export function nextStep(view: TableView, event: MachineEvent): Step {
  return stepOf(transition(tableMachine, tableMachine.resolveState({ value: view.phase, context: view }), event));
}
