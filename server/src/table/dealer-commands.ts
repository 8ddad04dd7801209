import {
  type ActionNameFor,
  type Answer,
  type Card,
  cardAt,
  cardsInOrder,
  dealRound,
  invalid,
  nextPosition,
  type Payload,
  type Refused,
  refuse,
} from "@baccarat/shared";
import { postChat } from "./chat.ts";
import type { Draft } from "./draft.ts";
import { drive } from "./drive.ts";
import { stand } from "./seats.ts";
import { exhaustionWarning } from "./shoe.ts";

export type DealerActionName = ActionNameFor<"dealer" | "seatedOrDealer">;

function isStale({ view }: Draft, step: number | undefined): boolean {
  return step !== undefined && step !== view.step;
}

function checkWholeRound(cards: Card[]): Refused | null {
  const hands = dealRound(cards);
  const [position, limit] = [nextPosition(hands), cardsInOrder(hands).length];
  if (position) return refuse("card-due", { position });
  const problem = `cards: the round ends after the first ${limit}`;
  return cards.length > limit ? invalid({ field: "cards", rule: "max", limit, problem }) : null;
}

export const DEALER_ACTIONS: { [Name in DealerActionName]: (draft: Draft, payload: Payload<Name>) => Answer } = {
  "dealer:advance": (draft, { phase, step }) => {
    if (phase !== draft.view.phase) return refuse("wrong-phase", { phase: draft.view.phase });
    return isStale(draft, step) ? refuse("stale-step") : drive(draft, { type: "ADVANCE", by: "dealer" });
  },

  "dealer:card": (draft, { position, card, step, reason = null }) => {
    if (draft.view.shoe === "virtual") return refuse("virtual-shoe");
    if (isStale(draft, step)) return refuse("stale-step");
    const was = cardAt(draft.view.hands, position);
    const answer = drive(draft, { type: "CARD", position, card, reason });
    if (!answer.ok) return answer;
    if (was && was !== card) drive(draft, { type: "CORRECTED" });
    const warning = exhaustionWarning(draft, card);
    return { ok: true, ...(warning && { warning }) };
  },

  "dealer:correct": (draft, { cards, step, reason = null }) => {
    if (draft.view.shoe === "virtual") return refuse("virtual-shoe");
    if (isStale(draft, step)) return refuse("stale-step");
    return checkWholeRound(cards) ?? drive(draft, { type: "CORRECT_PAYMENT", cards, reason });
  },

  "dealer:void": (draft, { reason }) => drive(draft, { type: "VOID", reason }),
  "dealer:pause": (draft, { paused }) => drive(draft, { type: "PAUSE", paused }),
  "dealer:extend": (draft, { byMs }) => drive(draft, { type: "EXTEND", byMs }),
  "dealer:endShoe": (draft) => drive(draft, { type: "END_SHOE" }),
  "dealer:mode": (draft, { mode }) => drive(draft, { type: "MODE", mode }),

  "chat:send": (draft, { text }) => postChat(draft, { from: { id: "dealer", name: "Dealer" }, dealer: true, text }),

  "dealer:freeSeat": (draft, { player }) =>
    draft.state.seats.has(player) ? stand(draft, player) : refuse("not-found", { what: "player" }),

  "dealer:mute": (draft, { player = null, muted }) => {
    draft.emit({ type: "muteChanged", player, muted });
    return { ok: true };
  },
};
