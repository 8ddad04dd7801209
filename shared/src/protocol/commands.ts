import type { Slip } from "../rules/bets.ts";
import type { Card } from "../rules/cards.ts";
import type { Position } from "../rules/round.ts";
import type { Settlement } from "../rules/settlement.ts";
import type { Answer, ErrorBody } from "./errors.ts";
import type { Frame } from "./events.ts";
import type { LobbyUpdate, LobbyWatch, RoomUpdate } from "./lobby.ts";
import type { Mode } from "./settings.ts";
import type { CameraNews, OfferAnswer, ViewerOffer } from "./video.ts";
import type { Person, Phase, TableView } from "./view.ts";
import type { Balance, You, YouUpdate } from "./you.ts";

export const ROLES = ["player", "spectator", "dealer"] as const;
export type Role = (typeof ROLES)[number];

export const MAX_NAME_LENGTH = 32;
export const MAX_CHAT_LENGTH = 200;
export const MAX_REASON_LENGTH = 200;
/** A socket that has sent `table:attend` is waited for only while it repeats it about this often. */
export const ATTEND_EVERY_MS = 2_000;

/** What every command with an effect carries. `id` makes it safe to send twice. */
export interface Envelope {
  id: string;
  table: string;
  round: number;
}

export interface Joined {
  view: TableView;
  /** Null unless the role is `player`. */
  you: You | null;
  serverTime: number;
  /** The id under which this socket's player appears in the table's room, once they have entered it. */
  guest?: string;
}

export interface RosterEntry extends Person {
  /** Null for one who left with stakes locked. */
  seat: number | null;
  bets: Slip;
  settlement: Settlement | null;
}

export interface CardWarning {
  code: "card-exhausted";
  card: Card;
  message: string;
}

/** The commands that change a table: what each takes beside the envelope, and what it answers. */
export interface Actions {
  "bet:set": { takes: { bets: Slip; rev?: number }; answers: Balance };
  "bet:ready": { takes: Record<never, never>; answers: unknown };
  "shoe:cut": { takes: { cut: string }; answers: unknown };
  "chat:send": { takes: { text: string }; answers: unknown };
  "dealer:advance": { takes: { phase: Phase; step?: number }; answers: unknown };
  "dealer:card": {
    takes: { position: Position; card: Card; step?: number; reason?: string };
    answers: { warning?: CardWarning };
  };
  /** Pays the round again. `cards` are all of its cards, in dealing order. */
  "dealer:correct": { takes: { cards: Card[]; step?: number; reason?: string }; answers: unknown };
  "dealer:void": { takes: { reason: string }; answers: unknown };
  "dealer:pause": { takes: { paused: boolean }; answers: unknown };
  "dealer:extend": { takes: { byMs: number }; answers: unknown };
  "dealer:mode": { takes: { mode: Mode }; answers: unknown };
  "dealer:endShoe": { takes: Record<never, never>; answers: unknown };
  "dealer:freeSeat": { takes: { player: string }; answers: unknown };
  /** With no player, the whole chat. */
  "dealer:mute": { takes: { player?: string; muted: boolean }; answers: unknown };
}

export type ActionName = keyof Actions;

export type Commands = {
  [Name in ActionName]: { takes: Envelope & Actions[Name]["takes"]; answers: Actions[Name]["answers"] };
} & {
  "table:join": { takes: { table: string; role: Role; key?: string }; answers: Joined };
  "table:leave": {
    takes: { table: string; holdSeat?: boolean; seen?: { round: number; rev: number } };
    answers: unknown;
  };
  "table:attend": { takes: { table: string; looking: boolean }; answers: unknown };
  "video:publish": { takes: { table: string; key: string } & CameraNews; answers: { camera: string } };
  "link:ping": { takes: Record<never, never>; answers: unknown };
  "lobby:watch": { takes: LobbyWatch; answers: { serverTime: number } };
  "lobby:leave": { takes: Record<never, never>; answers: unknown };
  "dealer:roster": { takes: { table: string }; answers: { round: number; roster: RosterEntry[] } };
};

export type CommandName = keyof Commands;
export type Payload<Name extends CommandName> = Commands[Name]["takes"];
export type AnswerTo<Name extends CommandName> = Answer<Commands[Name]["answers"]>;

/** The event maps for a typed `socket.io-client`. */
export type ClientToServer = {
  [Name in CommandName]: (payload: Payload<Name>, acknowledge: (answer: AnswerTo<Name>) => void) => void;
};

export interface ServerToClient {
  "table:events": (frame: Frame) => void;
  "you:update": (update: YouUpdate) => void;
  /** The server has lost or regained its store. When it is back, join again. */
  "table:status": (status: { table: string; available: boolean }) => void;
  "lobby:update": (update: LobbyUpdate) => void;
  "lobby:room": (update: RoomUpdate) => void;
  /** While the server has lost its store, the lobby is not current. */
  "lobby:status": (status: { available: boolean }) => void;
  /** A staff key was replaced, or the player was removed or has lost their guest. */
  "you:signedOut": (notice: { table?: string; error: ErrorBody }) => void;
  /** To the socket that published a camera. */
  "video:offer": (offer: ViewerOffer, answer: (answer: OfferAnswer) => void) => void;
  "video:left": (viewer: Omit<ViewerOffer, "sdp">) => void;
}
