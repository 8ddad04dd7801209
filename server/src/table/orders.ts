import { settingsOf, type TableSpec, type TableView } from "@baccarat/shared";
import { OPEN_TABLES } from "../store/layout.ts";
import type { Draft } from "./draft.ts";
import { fitSeats, stand } from "./seats.ts";
import { retireShoe } from "./shoe.ts";

// Carrying out the host's orders. host.ts decides when.

export function setPending(draft: Draft, pending: TableView["pending"]): void {
  if (draft.view.pending !== pending) draft.emit({ type: "pendingChanged", pending });
}

export function needsNewShoe(view: TableView, spec: TableSpec): boolean {
  const { shoe, decks } = settingsOf(spec);
  return shoe !== view.shoe || decks !== view.decks;
}

export function applyNextSpec(draft: Draft): void {
  const { nextSpec } = draft.state.head;
  if (!nextSpec) return;
  draft.changeHead({ spec: nextSpec, nextSpec: null });
  draft.emit({ type: "settingsChanged", settings: settingsOf(nextSpec) });
  setPending(draft, null);
  fitSeats(draft);
}

/** No stakes may be down. */
export function closeTable(
  draft: Draft,
  { roundIsOver, shoeIsRetired = false }: { roundIsOver: boolean; shoeIsRetired?: boolean },
): void {
  const { id, round } = draft.view;
  if (!shoeIsRetired) retireShoe(draft, roundIsOver ? round : round - 1);
  for (const player of [...draft.state.seats.keys()]) stand(draft, player);
  draft.put(OPEN_TABLES, id, undefined);
  draft.emit({ type: "tableClosed" });
}
