import type { ErrorBody } from "../contract/types.ts";
import { fillText } from "../rules/english.ts";

/** Every refusal, with its English text. `details` on an error holds the values of the placeholders. */
export const ERROR_TEXTS = {
  invalid: "{{problem}}",
  "too-large": "That is too large: the limit is {{bytes}} bytes",
  "unknown-command": "There is no command called {{command}}",
  "not-found": "There is no such {{what}}",
  "no-such-table": "There is no such table",
  "table-closed": "This table has closed",
  "table-full": "Every seat is taken; you can watch until one is free",
  "bad-token": "That needs a player's token, and this one is missing or no longer valid",
  "bad-key": "That key is missing, wrong or has been replaced",
  "bad-link": "That link has expired or has been used already",
  "not-seated": "Take a seat at this table first",
  "not-dealer": "Only this table's dealer can do that",
  "wrong-round": "That was for round {{sent}}, and the table is on round {{round}}",
  "wrong-phase": "That cannot be done in the {{phase}} phase",
  "stale-step": "The table has moved on since then; look again",
  "betting-closed": "Betting is closed",
  "bet-not-offered": "This table does not offer {{name}}",
  "whole-chips": "The stake on {{bet, bet}} must be whole chips, in hundredths: 500 is 5 chips",
  "outside-limits": "{{bet, bet}} takes {{min, chips}} to {{max, chips}} chips",
  "insufficient-chips": "That slip needs {{needed, chips}} chips, and you have {{available, chips}}",
  superseded: "A newer slip is already on the table",
  "too-many-commands": "One player can send {{limit}} slips and messages in a round at most",
  "id-reused": "That id was already used for another command in this round",
  "card-due": "{{position, position}} is still due",
  "card-not-due": "{{position, position}} is not due",
  "not-your-card": "That card is not yours to turn now",
  "virtual-shoe": "This table deals from a virtual shoe, so cards cannot be entered",
  "cards-shown": "A round from a virtual shoe cannot be voided once its cards are being drawn",
  "round-final": "A contest has started or ended with that round, so its payment stands",
  "share-refused": "The table is not waiting for that share",
  "no-clock": "Betting has no clock to extend; it lasts until the dealer closes it",
  muted: "The dealer has muted this chat",
  "top-ups-off": "The host has turned rebuys off",
  "top-up-not-needed": "You can ask for more chips when you have under {{min, chips}} and none staked",
  "too-many-tables": "One connection can be at {{limit}} tables at most",
  "other-room": "This connection belongs to another room; open a new one for that table",
  "too-many-chips": "That would put more chips in this room than can be counted exactly",
  "rooms-off": "Only the admin can open a room on this server",
  "not-in-main": "The public lobby has no contests, door, cards or guest links, and cannot be renamed or closed",
  "room-locked": "The host has locked this room",
  "cards-only": "This room admits only guests with an entry card",
  "members-only": "This room admits only the members of its site",
  "is-member": "That guest is a member of the room's site, which alone names them and signs them in",
  "embedding-off": "On this server only the admin's rooms can have origins, members or points",
  "origin-refused": "{{origin}} is not among the origins that may show this room",
  "room-of-points": "That cannot be done in a room of points, since it would wipe or mint its site's points",
  "cursor-pruned": "Some results at that cursor are no longer kept; go on from {{next}}",
  "guest-removed": "The host has removed you from this room",
  "guest-moved": "The host has moved your chips in this room to another device",
  "card-used": "That entry card has been used on another device; ask the host for a link",
  "already-playing": "You have already played in this room as another guest",
  unclaimed: "That guest has not used their entry card yet",
  "room-full": "A room can have {{limit}} {{kind}} at most",
  "no-rebuys": "You have no rebuys left",
  "grant-staked": "That guest has too few chips in hand; try again when their stakes are settled",
  "contest-holds": "Play is stopped: the contest is {{kind}}",
  "contest-on": "That must wait until the contest has ended",
  "secret-rounds": "That would give a guest's chips away, so it must wait until the secret rounds are over",
  "one-table": "A contest of so many rounds needs a room with exactly one table",
  "not-in-heat": "Only the players who are still in this table's heat can do that",
  "not-your-turn": "It is not your turn to bet",
  "no-secret-bets": "You have no secret bet to use",
  "too-few-entrants": "A tournament needs at least two players",
  "no-heat-free": "No heat of the first stage is still waiting with a seat free",
  "raffle-empty": "Nobody who has a ticket is left to draw",
  "contest-over": "That contest's time is already up",
  "host-not-gone": "Guests can play on only once the host has been gone for two minutes",
  "admins-room": "That cannot be done in a room that the admin opened",
  "no-ready": "This table does not deal when players are ready",
  "no-camera": "This table has no picture at the moment",
  "camera-in-use": "Another device is this table's camera",
  "camera-full": "The dealer's camera can serve {{limit}} viewers, and all its places are taken",
  "direct-only": "This table has no media server, so only a dealer's page can publish to it",
  "needs-relay": "The dealer's picture can reach your network only through a relay, and none is available",
  "no-media": "The video server cannot be reached, or has a fault",
  "rate-limited": "Too many {{what}}; try again in {{seconds}} s",
  unavailable: "That is unavailable for a moment; it is safe to try again",
  internal: "Something went wrong on the server",
} as const;

/** For programs, by code and `kind`, where the code's own text would mislead. */
const KIND_TEXTS: Record<string, string> = {
  "bad-token expired": "That member's token has run out; sign them in again",
  "bad-token otherRoom": "That member's token is for another room",
  "bad-key memberToken": "A member's token is not a key; connect with it as auth.token",
  "insufficient-chips out": "That takes out {{needed, chips}} chips, and the guest has {{available, chips}} in hand",
  "id-reused grant": "That id was already used to move another amount for this guest",
  ...Object.fromEntries(
    ["player", "room", "closedRoom", "table", "cards"].map((kind) => [
      `id-reused ${kind}`,
      "That Idempotency-Key cannot be used for this request",
    ]),
  ),
};

export type ErrorCode = keyof typeof ERROR_TEXTS;
export type ErrorDetails = Record<string, string | number>;

export interface Refused {
  ok: false;
  error: ErrorBody;
}

/** The acknowledgement of a command. */
export type Answer<Fields = unknown> = ({ ok: true } & Fields) | Refused;

export function refuse(code: ErrorCode, details?: ErrorDetails): Refused {
  const message = fillText(KIND_TEXTS[`${code} ${details?.kind}`] ?? ERROR_TEXTS[code], details ?? {});
  return { ok: false, error: { code, message, ...(details && { details }) } };
}

/** What an `invalid` value breaks. Its `limit` is in the unit that the field is sent in. */
export type Rule =
  | "blank"
  | "maxLength"
  | "min"
  | "max"
  | "minChips"
  | "maxChips"
  | "wholeChips"
  | "belowMin"
  | "unknownField"
  | "past"
  | "picture"
  | "form";

export interface Invalidity {
  /** A path such as `limits.max`, or empty for the whole value. */
  field: string;
  rule: Rule;
  limit?: number;
  /** The same in English. */
  problem: string;
}

export function invalid(invalidity: Invalidity): Refused {
  return refuse("invalid", { ...invalidity });
}

/** After these the same command may be sent again. */
export function isRetryable(code: ErrorCode): boolean {
  return code === "unavailable" || code === "rate-limited";
}

/** A refusal as an exception, for code that cannot return one. */
export class Refusal extends Error {
  readonly error: ErrorBody;

  constructor(refused: Refused);
  constructor(code: ErrorCode, details?: ErrorDetails);
  constructor(cause: Refused | ErrorCode, details?: ErrorDetails) {
    const { error } = typeof cause === "string" ? refuse(cause, details) : cause;
    super(error.message);
    this.name = "Refusal";
    this.error = error;
  }
}

/** Throws if the answer is a refusal. */
export function accepted<Fields>(answer: Answer<Fields>): { ok: true } & Fields {
  if (!answer.ok) throw new Refusal(answer);
  return answer;
}
