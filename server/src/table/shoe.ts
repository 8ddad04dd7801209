import { hash } from "node:crypto";
import {
  type Answer,
  type Card,
  type CardWarning,
  cardsInOrder,
  commitToSeed,
  cutCardIsOut,
  FAIRNESS_ALGORITHM,
  MAX_CUTS,
  POSITIONS,
  refuse,
  SealedShoe,
  type ShoeEnding,
} from "@baccarat/shared";
import type { StoredShoe, TableSecrets } from "../store/records.ts";
import type { Draft } from "./draft.ts";
import { phaseIs } from "./step.ts";

// The one door to a seed and to undealt cards: no other file reads `secrets.shoe.seed` or holds a SealedShoe.

/** Keyed by the list of cuts, which is made anew whenever the shoe's order would change. */
const sealedShoes = new WeakMap<TableSecrets["shoe"]["cuts"], SealedShoe>();

function sealedShoe({ state, view }: Draft): SealedShoe | null {
  const { seed, cuts } = state.secrets.shoe;
  if (seed === null) return null;
  const sealed =
    sealedShoes.get(cuts) ??
    new SealedShoe(
      view.decks,
      seed,
      cuts.map(({ cut }) => cut),
      (text) => hash("sha256", text),
    );
  sealedShoes.set(cuts, sealed);
  return sealed;
}

function writeRecord(draft: Draft, end?: { endedBy: ShoeEnding; roundCount: number }): void {
  const { id, shoe: kind, decks, currentShoe } = draft.view;
  const { number, seedCommitment, orderCommitment, burnCard } = currentShoe;
  const { seed, cuts, firstRound } = draft.state.secrets.shoe;
  const record: StoredShoe = {
    algorithm: FAIRNESS_ALGORITHM,
    table: id,
    number,
    kind,
    decks,
    seedCommitment,
    cuts: cuts.map(({ cut }) => cut),
    orderCommitment,
    burnCard,
    firstRound,
    endedBy: null,
    roundCount: null,
    ...end,
    ...(end && seed && { seed }),
  };
  draft.shoes.set(number, record);
}

export function freshShoe(seed: string | null, firstRound: number): TableSecrets["shoe"] {
  return { seed, cuts: [], firstRound, ending: null, seen: {} };
}

export function prepareShoe(draft: Draft): void {
  const { shoe, round, currentShoe } = draft.view;
  const seed = shoe === "virtual" ? draft.moment.newSeed() : null;
  draft.changeSecrets({ shoe: freshShoe(seed, round) });
  draft.emit({ type: "shoeStarted", number: currentShoe.number + 1, seedCommitment: seed && commitToSeed(seed) });
  writeRecord(draft);
}

export function takeCut(draft: Draft, player: string, cut: string): Answer {
  const { phase, shoe } = draft.view;
  const { cuts } = draft.state.secrets.shoe;
  if (!phaseIs(phase, "takesCuts")) return refuse("wrong-phase", { phase });
  if (shoe === "physical" || cuts.length >= MAX_CUTS || cuts.some((each) => each.player === player)) {
    return refuse("cut-refused");
  }
  draft.changeShoe({ cuts: [...cuts, { player, cut }] });
  return { ok: true };
}

export function commitToOrder(draft: Draft): void {
  const sealed = sealedShoe(draft);
  if (!sealed) return;
  draft.emit({ type: "shoeCommitted", orderCommitment: sealed.commitment, burnCard: sealed.cards[0] as Card });
  writeRecord(draft);
}

/** Deals a virtual shoe's cards for the phase just entered, with the proof of all the round's cards so far. */
export function dealDueCards(draft: Draft): void {
  const { due, hands, currentShoe } = draft.view;
  const sealed = due && sealedShoe(draft);
  if (!due || !sealed) return;
  const onFelt = cardsInOrder(hands).length;
  const positions = due === "P1" ? POSITIONS.slice(0, 4) : [due];
  const cards = positions.map((position, index) => ({
    position,
    card: sealed.cards[currentShoe.cardsGone + onFelt + index] as Card,
  }));
  draft.emit({ type: "cardsDealt", cards, proof: sealed.prove(currentShoe.cardsGone, onFelt + cards.length) });
}

export function callLastRound(draft: Draft, ending: ShoeEnding): void {
  if (draft.view.currentShoe.lastRound) return;
  draft.changeShoe({ ending });
  draft.emit({ type: "lastRoundCalled" });
}

export function watchForCutCard(draft: Draft): void {
  const { shoe, decks, currentShoe } = draft.view;
  if (shoe === "virtual" && cutCardIsOut(decks, currentShoe.cardsGone)) callLastRound(draft, "cutCard");
}

/** Ends the shoe after `lastRound`, and publishes its seed. */
export function retireShoe(draft: Draft, lastRound: number): void {
  const { ending, firstRound } = draft.state.secrets.shoe;
  const endedBy = (lastRound === draft.view.round && ending) || "host";
  writeRecord(draft, { endedBy, roundCount: lastRound - firstRound + 1 });
  draft.emit({ type: "shoeEnded", number: draft.view.currentShoe.number, endedBy });
}

/** Notes the physical cards of a finished round as gone from the shoe. */
export function discardCards(draft: Draft): void {
  if (draft.view.shoe === "virtual") return;
  const seen = { ...draft.state.secrets.shoe.seen };
  for (const card of cardsInOrder(draft.view.hands)) seen[card] = (seen[card] ?? 0) + 1;
  draft.changeShoe({ seen });
}

/** Set if a card now on the felt has appeared more often than the shoe's decks allow. */
export function exhaustionWarning({ state, view }: Draft, card: Card): CardWarning | undefined {
  const times = (state.secrets.shoe.seen[card] ?? 0) + cardsInOrder(view.hands).filter((each) => each === card).length;
  if (times <= view.decks) return undefined;
  const message = `${card} has now appeared ${times} times in a shoe that holds ${view.decks} of it`;
  return { code: "card-exhausted", card, message };
}
