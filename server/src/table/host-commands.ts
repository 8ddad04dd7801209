import { isDeepStrictEqual } from "node:util";
import {
  type Answer,
  type ChangedTable,
  canVoid,
  changeSpec,
  checkSpec,
  edgeWarnings,
  raisedTimes,
  STOCK_TEXTS,
  settingsOf,
  type TableSpec,
} from "@baccarat/shared";
import { showPending } from "./actions.ts";
import { announceNewKey } from "./camera.ts";
import type { Draft } from "./draft.ts";
import { drive } from "./drive.ts";

export function orderChange(draft: Draft, change: Partial<TableSpec>): Answer<ChangedTable> {
  const { spec, nextSpec: ordered } = draft.state.secrets;
  const nextSpec = changeSpec(ordered ?? spec, change);
  const refused = checkSpec(nextSpec);
  if (refused) return refused;
  draft.recordStaffAction({ by: "host", action: "table:change", details: change });
  const isTakenBack = ordered !== null && isDeepStrictEqual(settingsOf(nextSpec), settingsOf(spec));
  draft.changeSecrets(isTakenBack ? { spec: nextSpec, nextSpec: null } : { nextSpec });
  showPending(draft);
  if (!isTakenBack) drive(draft, { type: "CHANGE" });
  return { ok: true, pending: draft.view.pending !== null, warnings: edgeWarnings(settingsOf(nextSpec)) };
}

/** For a guest's table that was stored with shorter times than it could be given now. */
export function slowDown(draft: Draft): Answer {
  const { spec, nextSpec } = draft.state.secrets;
  const timing = raisedTimes((nextSpec ?? spec).timing);
  if (Object.keys(timing).length === 0) return { ok: true };
  draft.changeSecrets({ nextSpec: changeSpec(nextSpec ?? spec, { timing }) });
  showPending(draft);
  drive(draft, { type: "CHANGE" });
  return { ok: true };
}

export function orderClose(draft: Draft): Answer<{ pending: boolean }> {
  draft.recordStaffAction({ by: "host", action: "table:close", details: {} });
  drive(draft, { type: "CLOSE" });
  return { ok: true, pending: !draft.view.closed };
}

/** For a room that is closing: the round is void if it can be, and played out if it cannot. */
export function shutTable(draft: Draft): Answer {
  drive(draft, { type: "CLOSE" });
  while (!draft.view.closed) {
    const answer = drive(
      draft,
      canVoid(draft.view)
        ? { type: "VOID", reason: STOCK_TEXTS.roomClosed }
        : { type: "ADVANCE", by: draft.view.sharesDue ? "clock" : "dealer" },
    );
    if (!answer.ok) throw new Error(`Table ${draft.view.id} cannot be shut: ${answer.error.message}`);
  }
  return { ok: true };
}

export function replaceDealerKey(draft: Draft, hash: string): Answer {
  draft.state.dealerKeyHash = hash;
  draft.recordStaffAction({ by: "host", action: "table:replaceKey", details: {} });
  return announceNewKey(draft);
}
