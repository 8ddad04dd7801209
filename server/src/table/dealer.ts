import { type ActionName, type Answer, type Payload, type Refused, refuse } from "@baccarat/shared";
import type { Draft } from "./draft.ts";
import { drive } from "./duties.ts";
import { phaseIs } from "./machine.ts";
import { stand } from "./seats.ts";
import { callLastRound, exhaustionWarning } from "./shoe.ts";

export type DealerActionName = Extract<ActionName, `dealer:${string}`>;

const DONE = { ok: true } as const;

function wrongPhase({ view }: Draft): Refused {
  return refuse("wrong-phase", { phase: view.phase });
}

function isStale({ view }: Draft, step: number | undefined): boolean {
  return step !== undefined && step !== view.step;
}

function setPaused(draft: Draft, paused: boolean): Answer {
  if (draft.view.paused !== paused) draft.emit({ type: "pauseChanged", paused });
  return DONE;
}

export const DEALER_ACTIONS: { [Name in DealerActionName]: (draft: Draft, payload: Payload<Name>) => Answer } = {
  "dealer:advance": (draft, { phase, step }) => {
    const { due } = draft.view;
    if (phase !== draft.view.phase) return wrongPhase(draft);
    if (isStale(draft, step)) return refuse("stale-step");
    // A dealer who starts the next round by hand has ended the pause.
    if (phaseIs(phase, "betweenRounds")) setPaused(draft, false);
    return drive(draft, { type: "ADVANCE" }) ? DONE : refuse("card-due", { position: due ?? "" });
  },

  "dealer:card": (draft, { position, card, step, reason = null }) => {
    const { shoe, phase } = draft.view;
    if (shoe === "virtual") return refuse("virtual-shoe");
    if (isStale(draft, step)) return refuse("stale-step");
    if (!drive(draft, { type: "CARD", position, card, reason })) {
      const takesNoCards = phaseIs(phase, "betweenRounds") || phaseIs(phase, "takesBets");
      return takesNoCards ? wrongPhase(draft) : refuse("card-not-due", { position });
    }
    const warning = exhaustionWarning(draft, card);
    return { ok: true, ...(warning && { warning }) };
  },

  "dealer:void": (draft, { reason }) => {
    if (drive(draft, { type: "VOID", reason })) return DONE;
    return phaseIs(draft.view.phase, "betweenRounds") ? wrongPhase(draft) : refuse("cards-shown");
  },

  "dealer:pause": (draft, { paused }) => setPaused(draft, paused),

  "dealer:extend": (draft, { byMs }) => {
    const { phase, deadline } = draft.view;
    if (!phaseIs(phase, "takesBets")) return wrongPhase(draft);
    if (deadline === null) return refuse("no-clock");
    draft.emit({ type: "deadlineChanged", deadline: deadline + byMs });
    return DONE;
  },

  "dealer:mode": (draft, { mode }) => {
    const { spec, nextSpec } = draft.state.head;
    draft.changeHead({ spec: { ...spec, mode }, nextSpec: nextSpec && { ...nextSpec, mode } });
    if (mode !== draft.view.mode) draft.emit({ type: "modeChanged", mode });
    // At once, or the old deadline could still end a phase that is now the dealer's.
    if (mode === "dealer" && draft.view.deadline !== null) draft.emit({ type: "deadlineChanged", deadline: null });
    return DONE;
  },

  "dealer:endShoe": (draft) => {
    if (draft.view.phase === "shuffling") return wrongPhase(draft);
    callLastRound(draft, "dealer");
    return DONE;
  },

  "dealer:freeSeat": (draft, { player }) =>
    draft.state.seats.has(player) ? stand(draft, player) : refuse("not-found", { what: "player" }),

  "dealer:mute": (draft, { player = null, muted }) => {
    draft.emit({ type: "muteChanged", player, muted });
    return DONE;
  },
};
