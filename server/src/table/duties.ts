import { cardAt, correctCard, type Phase, POSITIONS, resultOf } from "@baccarat/shared";
import type { Draft } from "./draft.ts";
import { type Duty, type MachineEvent, nextStep, type Step } from "./machine.ts";
import { applyNextSpec, closeTable, needsNewShoe } from "./orders.ts";
import {
  callLastRound,
  commitToOrder,
  dealDueCards,
  discardCards,
  prepareShoe,
  retireShoe,
  watchForCutCard,
} from "./shoe.ts";
import { closeRound, publishStakes } from "./slips.ts";
import { deadlineOf } from "./timing.ts";

type Cause = MachineEvent | null;

function placeCard(draft: Draft, cause: Cause): void {
  if (cause?.type !== "CARD") return;
  const { position, card, reason } = cause;
  const { hands } = draft.view;
  const was = cardAt(hands, position);
  if (!was) draft.emit({ type: "cardsDealt", cards: [{ position, card }], proof: null });
  else if (was !== card) {
    const corrected = correctCard(hands, position, card);
    const dropped = POSITIONS.filter((each) => cardAt(hands, each) && !cardAt(corrected, each));
    draft.emit({ type: "cardCorrected", correction: { position, was, card, dropped, reason } });
    drive(draft, { type: "CORRECTED" });
  }
}

function returnStakes(draft: Draft, cause: Cause): void {
  if (cause?.type !== "VOID") return;
  closeRound(draft, cause.reason);
  draft.emit({ type: "roundVoided", round: draft.view.round, reason: cause.reason });
}

function clearTable(draft: Draft, _cause: Cause, phase: Phase): void {
  if (draft.view.pending === "close") {
    closeTable(draft, { roundIsOver: true, shoeIsRetired: phase === "shuffling" });
    return;
  }
  discardCards(draft);
  draft.startNextRound();
  applyNextSpec(draft);
  if (phase === "betting") watchForCutCard(draft);
}

const DUTY_WORK: Record<Duty, (draft: Draft, cause: Cause, phase: Phase) => void> = {
  announcePhase: (draft, _cause, phase) =>
    draft.emit({ type: "phaseChanged", phase, deadline: deadlineOf(draft.view, phase, draft.moment.now) }),
  prepareShoe,
  commitToOrder,
  lockBets: publishStakes,
  dealDueCards,
  placeCard,
  payRound: (draft) =>
    draft.emit({ type: "roundSettled", result: resultOf(draft.view.hands), payouts: closeRound(draft) }),
  returnStakes,
  retireShoe: (draft) => retireShoe(draft, draft.view.round),
  clearTable,
};

export function carryOut(draft: Draft, { phase, duties }: Step, cause: Cause): void {
  for (const duty of duties) if (!draft.view.closed) DUTY_WORK[duty](draft, cause, phase);
}

/** Sends the machine an event and carries out what it decides. Returns false if it refused. */
export function drive(draft: Draft, event: MachineEvent): boolean {
  let step = nextStep(draft.view, event);
  const { nextSpec } = draft.state.head;
  // Only as the round ends, since the host can take a change back until then, and a last round cannot be uncalled.
  if (step.duties.includes("clearTable") && nextSpec && needsNewShoe(draft.view, nextSpec)) {
    callLastRound(draft, "host");
    step = nextStep(draft.view, event);
  }
  carryOut(draft, step, event);
  return step.duties.length > 0;
}
