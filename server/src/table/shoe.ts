import {
  type Card,
  type CardWarning,
  cardsInOrder,
  cutCardIsOut,
  drawCards,
  fullShoe,
  POSITIONS,
  SHARES_ALGORITHM,
  type ShoeEnding,
} from "@baccarat/shared";
import type { TableSecrets } from "../store/records.ts";
import type { Draft } from "./draft.ts";

function writeRecord(draft: Draft, end?: { endedBy: ShoeEnding; roundCount: number }): void {
  const { id: table, shoe: kind, decks, currentShoe } = draft.view;
  const { number, burnCard } = currentShoe;
  const { firstRound, seeded } = draft.state.secrets.shoe;
  const record = { algorithm: SHARES_ALGORITHM, table, number, kind, decks, burnCard, firstRound };
  draft.shoes.set(number, { ...record, endedBy: null, roundCount: null, ...end, ...seeded });
}

export function freshShoe(firstRound: number): TableSecrets["shoe"] {
  return { firstRound, ending: null, seen: {} };
}

export function prepareShoe(draft: Draft): void {
  const { round, currentShoe } = draft.view;
  draft.changeSecrets({ shoe: freshShoe(round) });
  draft.emit({ type: "shoeStarted", number: currentShoe.number + 1 });
  writeRecord(draft);
}

/** The cards that are burned unseen are never chosen. They only bring the cut card nearer. */
export function burn(draft: Draft): void {
  const { shoe, decks } = draft.view;
  if (shoe === "physical") return;
  const [burnCard] = drawCards(fullShoe(decks), draft.moment.newSeed(), 1) as [Card];
  draft.emit({ type: "shoeCommitted", burnCard });
  writeRecord(draft);
}

/** Deals a virtual shoe's cards for the phase just entered. No other code reads a card that is yet to be dealt. */
export function dealDueCards(draft: Draft): void {
  const { due, hands } = draft.view;
  const { drawn } = draft.state.secrets;
  if (!due || !drawn) return;
  const onFelt = cardsInOrder(hands).length;
  const positions = due === "P1" ? POSITIONS.slice(0, 4) : [due];
  const cards = positions.map((position, index) => ({ position, card: drawn[onFelt + index] as Card }));
  draft.emit({ type: "cardsDealt", cards });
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

/** Ends the shoe after `lastRound`. */
export function retireShoe(draft: Draft, lastRound: number): void {
  const { ending, firstRound } = draft.state.secrets.shoe;
  const endedBy = (lastRound === draft.view.round && ending) || "host";
  writeRecord(draft, { endedBy, roundCount: lastRound - firstRound + 1 });
  draft.emit({ type: "shoeEnded", number: draft.view.currentShoe.number, endedBy });
}

/** Forgets how a virtual round was drawn, or notes a physical round's cards as gone from the shoe. */
export function discardCards(draft: Draft): void {
  if (draft.view.shoe === "virtual") {
    draft.changeSecrets({ exchange: undefined, drawn: undefined });
    return;
  }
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
