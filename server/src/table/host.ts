import { isDeepStrictEqual } from "node:util";
import {
  type Answer,
  type ChangedTable,
  changeSpec,
  checkSpec,
  edgeWarnings,
  newView,
  settingsOf,
  type TableSpec,
} from "@baccarat/shared";
import { OPEN_TABLES } from "../store/layout.ts";
import type { Commit } from "../store/store.ts";
import { Draft, type Moment } from "./draft.ts";
import { carryOut, drive } from "./duties.ts";
import { firstStep, phaseIs } from "./machine.ts";
import { applyNextSpec, closeTable, needsNewShoe, setPending } from "./orders.ts";
import { freshShoe, prepareShoe, retireShoe } from "./shoe.ts";
import { currentStakes } from "./slips.ts";

/** The commit that brings a table into being. It conflicts if the id has ever been used. */
export function openingCommit(id: string, spec: TableSpec, dealerKeyHash: string, moment: Moment): Commit {
  const view = newView(id, settingsOf(spec));
  const head = { spec, nextSpec: null, shoe: freshShoe(null, 1), chatCount: 0 };
  const rows = { seats: new Map(), slips: new Map(), receipts: new Map(), earlierReceipts: new Map() };
  const draft = new Draft({ version: 0, view, head, dealerKeyHash, ...rows }, moment);
  draft.setDealerKey(dealerKeyHash);
  draft.put(OPEN_TABLES, id, moment.now);
  draft.recordStaffAction({ by: "host", action: "table:open", details: { ...spec } });
  carryOut(draft, firstStep(view), null);
  return draft.toCommit();
}

function nothingAtStake(draft: Draft): boolean {
  return phaseIs(draft.view.phase, "takesBets") && currentStakes(draft).bettors === 0;
}

/** Carries out a pending order now, unless a round is in play. Otherwise the start of the next round does. */
function carryOutOrders(draft: Draft): void {
  const { phase, pending, round } = draft.view;
  const { nextSpec } = draft.state.head;
  if (pending === "close") {
    if (phaseIs(phase, "betweenRounds") || nothingAtStake(draft))
      closeTable(draft, { roundIsOver: phase === "settlement" });
  } else if (nextSpec && phaseIs(phase, "betweenRounds")) {
    if (!needsNewShoe(draft.view, nextSpec)) applyNextSpec(draft);
    else if (phase === "settlement") drive(draft, { type: "ADVANCE" });
    else {
      retireShoe(draft, round - 1);
      applyNextSpec(draft);
      prepareShoe(draft);
      // The new seed needs its own time for cuts, which the clock gives to a phase with no deadline.
      draft.emit({ type: "deadlineChanged", deadline: null });
    }
  }
}

/** With no clock and no dealer, nobody would end the round that an order waits for, so an empty one is voided. */
export function carryOutOrdersUnattended(draft: Draft): void {
  carryOutOrders(draft);
  if (draft.view.pending && nothingAtStake(draft)) drive(draft, { type: "VOID", reason: "The host changed the table" });
}

export function orderChange(draft: Draft, change: Partial<TableSpec>): Answer<ChangedTable> {
  const { spec, nextSpec: ordered } = draft.state.head;
  const nextSpec = changeSpec(ordered ?? spec, change);
  const refused = checkSpec(nextSpec);
  if (refused) return refused;
  draft.changeHead({ nextSpec });
  draft.recordStaffAction({ by: "host", action: "table:change", details: change });
  const isTakenBack = ordered !== null && isDeepStrictEqual(settingsOf(nextSpec), settingsOf(spec));
  if (isTakenBack) draft.changeHead({ spec: nextSpec, nextSpec: null });
  if (draft.view.pending !== "close") setPending(draft, isTakenBack ? null : "settings");
  carryOutOrders(draft);
  return { ok: true, pending: draft.view.pending !== null, warnings: edgeWarnings(settingsOf(nextSpec)) };
}

export function orderClose(draft: Draft): Answer<{ pending: boolean }> {
  draft.recordStaffAction({ by: "host", action: "table:close", details: {} });
  setPending(draft, "close");
  carryOutOrders(draft);
  return { ok: true, pending: !draft.view.closed };
}

export function replaceDealerKey(draft: Draft, hash: string): Answer {
  draft.setDealerKey(hash);
  draft.recordStaffAction({ by: "host", action: "table:replaceKey", details: {} });
  draft.emit({ type: "dealerKeyReplaced" });
  return { ok: true };
}
