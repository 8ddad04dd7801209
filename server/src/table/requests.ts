import {
  type ActionName,
  type Answer,
  checkTurn,
  type Payload,
  type Person,
  refuse,
  type StaffEntry,
  type TableSpec,
} from "@baccarat/shared";
import { sameHash } from "../secrets.ts";
import type { StoredSeat } from "../store/records.ts";
import type { Call } from "./attendance.ts";
import { announceNewKey, endCamera, setCamera } from "./camera.ts";
import { DEALER_ACTIONS, type DealerActionName } from "./dealer-commands.ts";
import type { Draft } from "./draft.ts";
import { renameInHeat } from "./heat.ts";
import { orderChange, orderClose, replaceDealerKey, shutTable, slowDown } from "./host-commands.ts";
import { PLAYER_ACTIONS, type PlayerActionName } from "./player-commands.ts";
import { digestOf, type Outcome, receiptOf } from "./receipts.ts";
import { hasNewerStakes, rename, sit, stand } from "./seats.ts";

/**
 * The hash of the dealer key that a console joined with, or the host, whose keys open every console of the room,
 * or a guest who plays on without them.
 */
export type Staff = { keyHash: string } | "host" | "guest";

type PlayerAction = {
  [Name in PlayerActionName]: { name: Name; payload: Payload<Name>; guest: string };
}[PlayerActionName];
type DealerAction = {
  [Name in DealerActionName]: { name: Name; payload: Payload<Name>; staff: Staff };
}[DealerActionName];

/** What the server itself can ask of a table, each with the fields that it takes. */
const ORDERS = {
  sit: (draft, { person }: { person: Person }) => sit(draft, person),
  // The runner notes them as being here.
  call: (draft, { person }: Call) => sit(draft, person),
  rename: (draft, { person }: { person: Person }) => {
    renameInHeat(draft, person);
    return rename(draft, person);
  },
  stand: (draft, { guest, seen }: { guest: string; seen?: Payload<"table:leave">["seen"] }) =>
    hasNewerStakes(draft, guest, seen) ? refuse("superseded") : stand(draft, guest),
  change: (draft, { change }: { change: Partial<TableSpec> }) => orderChange(draft, change),
  slowDown,
  close: orderClose,
  shut: shutTable,
  // The runner has read it before this draft began.
  followContest: () => ({ ok: true }),
  camera: setCamera,
  endCamera,
  hostKeyReplaced: announceNewKey,
  replaceKey: (draft, { hash }: { hash: string }) => replaceDealerKey(draft, hash),
} satisfies Record<string, (draft: Draft, fields: never) => Answer>;

type FieldsOf<Handler> = Handler extends (draft: Draft, fields: infer Fields) => Answer ? Fields : never;
type Order = { [Name in keyof typeof ORDERS]: { name: Name } & FieldsOf<(typeof ORDERS)[Name]> }[keyof typeof ORDERS];

/** All that can be asked of a table's owner. It is plain data, since it may travel between nodes. */
export type TableRequest = PlayerAction | DealerAction | Order;

/** For a request from a newer node, during an upgrade. It can be sent again once such a node owns the table. */
const NOT_KNOWN_HERE = refuse("unavailable");

/** These mean the same in any round, so one sent just as the round turned is still taken. */
const ANY_ROUND = new Set<ActionName>([
  "chat:send",
  "share:offer",
  "dealer:pause",
  "dealer:mode",
  "dealer:freeSeat",
  "dealer:mute",
]);

function actAsPlayer(draft: Draft, { name, payload, guest }: PlayerAction): Answer {
  const who = draft.state.seats.get(guest);
  // In a tournament it is the heat that gives a seat.
  const isOutside = name.startsWith("bet:") && draft.view.contest?.state === "running" && checkTurn(draft.view, guest);
  if (isOutside && isOutside.error.code === "not-in-heat") return isOutside;
  if (!who) return refuse("not-seated");
  return (PLAYER_ACTIONS[name] as (draft: Draft, who: StoredSeat, payload: unknown) => Answer)(draft, who, payload);
}

function nameOf(staff: Staff): StaffEntry["by"] {
  return typeof staff === "string" ? staff : "dealer";
}

function actAsDealer(draft: Draft, { name, payload, staff }: DealerAction): Answer {
  const answer = (DEALER_ACTIONS[name] as (draft: Draft, payload: unknown) => Answer)(draft, payload);
  const { id: _id, table: _table, ...details } = payload;
  if (answer.ok && name !== "chat:send") draft.recordStaffAction({ by: nameOf(staff), action: name, details });
  return answer;
}

/** Gives an action its effect once: a repeat finds the receipt that was committed with that effect. */
function actOnce(draft: Draft, action: PlayerAction | DealerAction, limit: number): Outcome {
  const { id, round } = action.payload;
  const isDealer = "staff" in action;
  if (isDealer && typeof action.staff !== "string" && !sameHash(action.staff.keyHash, draft.state.dealerKeyHash)) {
    return refuse("bad-key");
  }
  if (!Object.hasOwn(isDealer ? DEALER_ACTIONS : PLAYER_ACTIONS, action.name)) return NOT_KNOWN_HERE;
  const sender = isDealer ? nameOf(action.staff) : action.guest;
  const digest = digestOf(action.name, action.payload);
  const receipts = draft.receiptsFor(round);
  const own = receipts?.get(sender);
  const known = own?.get(id);
  if (known) return known.digest === digest ? known : refuse("id-reused");
  if (draft.view.closed) return refuse("table-closed");
  const inTime = round === draft.view.round || (receipts && ANY_ROUND.has(action.name));
  if (!inTime) return refuse("wrong-round", { sent: round, round: draft.view.round });
  // Each leaves a receipt, and a round with no clock can last for ever.
  if (!isDealer && own && own.size >= limit) return refuse("too-many-commands", { limit });

  const answer = isDealer ? actAsDealer(draft, action) : actAsPlayer(draft, action);
  if (!answer.ok) return answer;
  const receipt = receiptOf(digest, answer);
  draft.keepReceipt(round, sender, id, receipt, action.name === "bet:set");
  return receipt;
}

/** Applies a request to the draft. A refusal leaves the draft as it was. */
export function handleRequest(draft: Draft, request: TableRequest, maxCommandsARound: number): Outcome {
  if ("payload" in request) return actOnce(draft, request, maxCommandsARound);
  if (draft.view.closed) return refuse("table-closed");
  if (!Object.hasOwn(ORDERS, request.name)) return NOT_KNOWN_HERE;
  return (ORDERS[request.name] as (draft: Draft, fields: unknown) => Answer)(draft, request);
}
