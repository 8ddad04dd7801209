import { type ActionName, type Answer, type Payload, type Person, refuse, type TableSpec } from "@baccarat/shared";
import { sameHash } from "../secrets.ts";
import type { Receipt } from "../store/layout.ts";
import { DEALER_ACTIONS, type DealerActionName } from "./dealer.ts";
import type { Draft } from "./draft.ts";
import { orderChange, orderClose, replaceDealerKey } from "./host.ts";
import { sit, stand } from "./seats.ts";
import { takeCut } from "./shoe.ts";
import { type SlipChecks, takeSlip } from "./slips.ts";

export type PlayerActionName = Exclude<ActionName, DealerActionName>;

/** The hash of the dealer key that a console joined with, or the host, whose admin key opens every console. */
export type Staff = { keyHash: string } | "host";

type PlayerAction = {
  [Name in PlayerActionName]: { name: Name; payload: Payload<Name>; player: string };
}[PlayerActionName];
type DealerAction = {
  [Name in DealerActionName]: { name: Name; payload: Payload<Name>; staff: Staff };
}[DealerActionName];

/** All that can be asked of a table's owner. It is plain data, since it may travel between nodes. */
export type TableRequest =
  | PlayerAction
  | DealerAction
  | { name: "sit"; person: Person }
  | { name: "stand"; player: string }
  | { name: "change"; change: Partial<TableSpec> }
  | { name: "close" }
  | { name: "replaceKey"; hash: string };

/** A receipt becomes an answer only after the commit, when the balance in it is known. */
export type Outcome = Answer | Receipt;

export function answerOf(outcome: Outcome): Answer {
  if ("ok" in outcome) return outcome;
  const { answer, balance, balanceVersion = 0, movedLater = 0 } = outcome;
  if (balance === undefined) return { ok: true, ...answer };
  // A balance that the same commit overtook is given an older version, so that it displaces nothing.
  const stamp = { balance: balance - movedLater, balanceVersion: balanceVersion - (movedLater === 0 ? 0 : 1) };
  return { ok: true, ...stamp };
}

/** These mean the same in any round, so one sent just as the round turned is still taken. */
const ANY_ROUND = new Set<ActionName>(["chat:send", "dealer:pause", "dealer:mode", "dealer:freeSeat", "dealer:mute"]);

function contentOf({ name, payload }: PlayerAction | DealerAction): string {
  // The order of a slip's bets is no part of its content.
  if (name === "bet:set") return `${name} ${Object.entries(payload.bets).sort()} ${payload.rev}`;
  const { id: _id, table: _table, round: _round, ...fields } = payload;
  return `${name} ${JSON.stringify(fields)}`;
}

function actAsPlayer(draft: Draft, action: PlayerAction, checks: SlipChecks): Answer {
  const who = draft.state.seats.get(action.player);
  if (!who) return refuse("not-seated");
  if (action.name === "bet:set") return takeSlip(draft, who, action.payload, checks);
  if (action.name === "shoe:cut") return takeCut(draft, who.id, action.payload.cut);
  if (draft.view.chatMuted || draft.view.muted.includes(who.id)) return refuse("muted");
  const { seat: _seat, ...from } = who;
  const number = draft.state.head.chatCount + 1;
  draft.changeHead({ chatCount: number });
  draft.emit({ type: "chatPosted", message: { number, from, text: action.payload.text } });
  return { ok: true };
}

function actAsDealer(draft: Draft, { name, payload, staff }: DealerAction): Answer {
  const answer = (DEALER_ACTIONS[name] as (draft: Draft, payload: unknown) => Answer)(draft, payload);
  const { id: _id, table: _table, ...details } = payload;
  if (answer.ok) draft.recordStaffAction({ by: staff === "host" ? "host" : "dealer", action: name, details });
  return answer;
}

/** Gives an action its effect once: a repeat finds the receipt that was committed with that effect. */
function actOnce(draft: Draft, action: PlayerAction | DealerAction, checks: SlipChecks): Outcome {
  const { id, round } = action.payload;
  const isDealer = "staff" in action;
  if (isDealer && action.staff !== "host" && !sameHash(action.staff.keyHash, draft.state.dealerKeyHash)) {
    return refuse("bad-key");
  }
  const key = `${isDealer ? "dealer" : action.player}:${JSON.stringify(id)}`;
  const content = contentOf(action);
  const receipts = draft.receiptsFor(round);
  const known = receipts?.get(key);
  if (known) return known.content === content ? known : refuse("id-reused");
  if (draft.view.closed) return refuse("table-closed");
  const inTime = round === draft.view.round || (receipts && ANY_ROUND.has(action.name));
  if (!inTime) return refuse("wrong-round", { sent: round, round: draft.view.round });

  const answer = isDealer ? actAsDealer(draft, action) : actAsPlayer(draft, action, checks);
  if (!answer.ok) return answer;
  const { ok: _ok, ...fields } = answer;
  const receipt: Receipt = Object.keys(fields).length > 0 ? { content, answer: fields } : { content };
  draft.keepReceipt(round, key, receipt, action.name === "bet:set" ? action.player : undefined);
  return receipt;
}

/** Applies a request to the draft. A refusal leaves the draft as it was. */
export function handleRequest(draft: Draft, request: TableRequest, checks: SlipChecks): Outcome {
  if ("payload" in request) return actOnce(draft, request, checks);
  if (draft.view.closed) return refuse("table-closed");
  switch (request.name) {
    case "sit":
      return sit(draft, request.person);
    case "stand":
      return stand(draft, request.player);
    case "change":
      return orderChange(draft, request.change);
    case "close":
      return orderClose(draft);
    case "replaceKey":
      return replaceDealerKey(draft, request.hash);
  }
}
