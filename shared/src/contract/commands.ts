import { z } from "zod";
import { MAX_CHAT_LENGTH, REACTIONS, ROLES } from "../protocol/commands.ts";
import { type Answer, ERROR_TEXTS, type ErrorCode } from "../protocol/errors.ts";
import { EDGES } from "../protocol/squeeze.ts";
import { MODES } from "../protocol/table-settings.ts";
import { CAMERA_STATUSES } from "../protocol/video.ts";
import { PHASES } from "../protocol/view.ts";
import type { Slip } from "../rules/bets.ts";
import { POSITIONS } from "../rules/round.ts";
import { card, position } from "./game.ts";
import { balance } from "./guests.ts";
import { hex, identifier, line, plainName, reason, typedCard } from "./inputs.ts";
import { lobbyUpdate, lobbyWatch, roomUpdate } from "./lobby.ts";
import { frame, iceServer, rosterEntry, tableView, you, youUpdate } from "./tables.ts";
import { count, named, nothing, text, time } from "./values.ts";

/** Who may send a command. One that joins, leaves or watches checks the role that it asks for. */
export type Sender = "anyone" | "seated" | "dealer" | "seatedOrDealer" | "publisher";

export interface Command {
  who: Sender;
  does: string;
  takes: z.ZodObject;
  answers: z.ZodObject;
  /** A `signal` reads and stores nothing, a `read` stores little or nothing, and an `action` leaves a receipt. */
  cost: "signal" | "read" | "action";
}

const atTable = { table: identifier };
const key = z.string().max(512);
const step = count.exactOptional();

/** What every command with an effect carries. `id` makes it safe to send twice. */
const envelope = z.object({ id: identifier, ...atTable, round: count });
export type Envelope = z.infer<typeof envelope>;

interface Action<Who, Fields extends z.ZodRawShape, Answers> {
  who: Who;
  does: string;
  takes: z.ZodObject<typeof envelope.shape & Fields>;
  answers: Answers;
  cost: "action";
}

/** A command that a table's owner decides. */
function action<Who extends Sender, Fields extends z.ZodRawShape, Answers extends z.ZodObject = typeof nothing>(
  who: Who,
  does: string,
  fields: Fields,
  answers = nothing as z.ZodObject as Answers,
): Action<Who, Fields, Answers> {
  return { who, does, takes: z.object({ ...envelope.shape, ...fields }), answers, cost: "action" };
}

/** `guest` is the id under which this socket's player appears in the table's room, once they have entered it. */
const joined = z.object({ view: tableView, you: you.nullable(), serverTime: time, guest: text.exactOptional() });
export type Joined = z.infer<typeof joined>;

/** What a device says of its camera. Only with `takeOver` can it replace another device that is live. */
const cameraNews = z.object({
  source: plainName,
  status: z.enum(CAMERA_STATUSES),
  sound: z.boolean().exactOptional(),
  takeOver: z.boolean().exactOptional(),
});
export type CameraNews = z.infer<typeof cameraNews>;

const cardWarning = z.object({ code: z.literal("card-exhausted"), card, message: text });
export type CardWarning = z.infer<typeof cardWarning>;

const peel = z.object({ ...atTable, position, edge: z.enum(EDGES), amount: z.number().min(0).max(1) });
export type Peel = z.infer<typeof peel>;

const react = z.object({ ...atTable, reaction: z.enum(REACTIONS) });
const reaction = react.extend({ guest: text, name: text });
export type Reaction = z.infer<typeof reaction>;

// The table checks the names and stakes, since only it can say what it takes.
const anyStakes = z.record(z.string().max(40), z.number()) as z.ZodType<Slip>;

export const COMMANDS = {
  "table:join": {
    who: "anyone",
    does: "`role` is `player`, which needs a token; `spectator`, for a watcher; or `dealer`. A dealer's `key` is the table's or a host's, and a spectator behind a shut door can give either, or the room's `wallKey`. `guest` is the player's id in the table's room. A player who joins with `shares: true` is asked for a [share](fairness.md) of each virtual round, and one who joins with `holdsCards: false` is never handed cards to squeeze. Join again to catch up, or to change either.",
    takes: z.object({
      ...atTable,
      role: z.enum(ROLES),
      key: key.exactOptional(),
      shares: z.boolean().exactOptional(),
      holdsCards: z.boolean().exactOptional(),
    }),
    answers: joined,
    cost: "read",
  },
  "table:leave": {
    who: "anyone",
    does: "Frees a player's seat. Stakes come back while betting is open; locked ones are still settled. A connection that joined to watch or deal frees no seat; one that has not joined, as after reconnecting, does. With `holdSeat: true` the seat and slip stay, as if the link had dropped. With `seen: {round, rev}` it is refused as `superseded` if a later slip has stakes down, so that a delayed leave takes back no newer bet.",
    takes: z.object({
      ...atTable,
      holdSeat: z.boolean().exactOptional(),
      seen: z.object({ round: z.int(), rev: z.int() }).exactOptional(),
    }),
    answers: nothing,
    cost: "read",
  },
  "table:attend": {
    who: "anyone",
    does: "Optional. A socket that has sent it is not waited for, by `bet:ready` or the squeeze, after `looking: false`, or after five seconds without another; its seat shows as `away`.",
    takes: z.object({ ...atTable, looking: z.boolean() }),
    answers: nothing,
    cost: "signal",
  },
  "link:ping": {
    who: "anyone",
    does: "Answers without reading the store, which shows that the link is alive. It counts towards the command limit.",
    takes: nothing,
    answers: nothing,
    cost: "signal",
  },
  "video:publish": {
    who: "publisher",
    does: "Tells the table of this socket's camera, and answers with its id.",
    takes: z.object({ ...atTable, key, ...cameraNews.shape }),
    answers: z.object({ camera: text }),
    cost: "read",
  },
  "lobby:watch": {
    who: "anyone",
    does: "Has the lobby or a room pushed to this socket, in place of any before. It wakes no table.",
    takes: lobbyWatch,
    answers: z.object({ serverTime: time }),
    cost: "read",
  },
  "lobby:leave": { who: "anyone", does: "Stops that.", takes: nothing, answers: nothing, cost: "signal" },
  "dealer:roster": {
    who: "dealer",
    does: "Up to 1,000 players, with their slips and payouts unless the round is secret.",
    takes: z.object(atTable),
    answers: z.object({ round: count, roster: z.array(rosterEntry) }),
    cost: "read",
  },
  "bet:set": action(
    "seated",
    "The whole slip, such as `{banker: 2500, tie: 500}`, in place of the last; `{}` clears it. Its `rev` must be above the standing slip's. In a tournament, `secret` hides it until the close.",
    { bets: anyStakes, rev: count.exactOptional(), secret: z.boolean().exactOptional() },
    balance,
  ),
  "bet:ready": action(
    "seated",
    "At a table with `dealWhenReady`: the player is done. Betting closes once every seated player who is not `away` or `idle` has said so. A different slip takes it back. In a heat that bets in turn, it ends the turn at any table.",
    {},
  ),
  "card:turn": action("seated", "For the guest who holds that hand: turns a card over. Player's come first.", {
    position,
  }),
  "card:handBack": action(
    "seated",
    "For a guest who holds a hand: the dealer turns their cards for the rest of the round.",
    {},
  ),
  "card:peel": {
    who: "seated",
    does: "For the guest who may turn that card: how far an edge is lifted, from 0 to 1.",
    takes: peel,
    answers: nothing,
    cost: "signal",
  },
  "table:react": {
    who: "seated",
    does: "Refused for one who is muted, and when the table has had too many at once.",
    takes: react,
    answers: nothing,
    cost: "signal",
  },
  "share:commit": action(
    "seated",
    "For a guest who is among `sharesDue.asked`: the [commitment](fairness.md) to a fresh share. `salt` checks their own slip in the list.",
    { commitment: z.string().regex(/^[0-9a-f]{64}$/, "must be 64 lower-case hexadecimal digits") },
    z.object({ salt: text }),
  ),
  "share:reveal": action("seated", "For a guest whose commitment is listed: the share.", { share: hex }),
  "share:offer": action("seated", "For a guest who is among `silent`: their device is answering again.", {}),
  "chat:send": action("seatedOrDealer", "Up to 200 characters. Only the dealer's message has `dealer: true`.", {
    text: line(MAX_CHAT_LENGTH),
  }),
  "dealer:advance": action(
    "dealer",
    "Leaves `phase` at once, in either mode, unless a card is due. Cards that a guest holds are turned. Closing bets on a virtual shoe is answered once the cards are dealt. Starting a round ends a pause.",
    { phase: z.enum(PHASES), step },
  ),
  "dealer:card": action(
    "dealer",
    "Physical shoe. `position` is `P1`, `B1`, `P2`, `B2`, `P3` or `B3`; a filled one is corrected. It never moves the phase forward. The warning says that the shoe should have run out of that card.",
    { position, card: typedCard, step, reason: reason.exactOptional() },
    z.object({ warning: cardWarning.exactOptional() }),
  ),
  "dealer:correct": action(
    "dealer",
    "Physical shoe. Pays the round again by these cards: all of the round's, in dealing order.",
    {
      cards: z.array(typedCard).max(POSITIONS.length),
      step,
      reason: reason.exactOptional(),
    },
  ),
  "dealer:void": action(
    "dealer",
    "Returns every stake and starts the next round. Refused between rounds, and on a virtual shoe once its shares are listed.",
    { reason },
  ),
  "dealer:pause": action("dealer", "The clock starts no further round.", { paused: z.boolean() }),
  "dealer:extend": action("dealer", "Moves the betting deadline, by up to ten minutes.", {
    byMs: z.int().min(1).max(600_000),
  }),
  "dealer:mode": action("dealer", "`auto` or `dealer`, at once.", { mode: z.enum(MODES) }),
  "dealer:endShoe": action("dealer", "A new shoe follows this round.", {}),
  "dealer:freeSeat": action("dealer", "As if that player had left.", { player: identifier }),
  "dealer:mute": action("dealer", "With no player, the whole chat.", {
    player: identifier.exactOptional(),
    muted: z.boolean(),
  }),
} as const satisfies Record<string, Command>;

type Commands = typeof COMMANDS;
export type CommandName = keyof Commands;
type NamesWith<Fields> = { [Name in CommandName]: Commands[Name] extends Fields ? Name : never }[CommandName];
export type ActionName = NamesWith<{ cost: "action" }>;
export type ActionNameFor<Who extends Sender> = NamesWith<{ cost: "action"; who: Who }>;
/** What a table's owner passes on to everyone there, and never stores. */
export type SignalName = NamesWith<{ cost: "signal"; who: "seated" }>;
export type Payload<Name extends CommandName> = z.output<Commands[Name]["takes"]>;
export type AnswerTo<Name extends CommandName> = Answer<
  Commands[Name]["answers"] extends infer Answers
    ? keyof z.output<Answers> extends never
      ? unknown
      : string extends keyof z.output<Answers>
        ? unknown
        : z.output<Answers>
    : never
>;

export const errorBody = named(
  "Error",
  z.object({
    code: z.enum(Object.keys(ERROR_TEXTS) as ErrorCode[]),
    message: text,
    details: z.record(text, z.union([text, z.number()])).exactOptional(),
  }),
);
export type ErrorBody = z.infer<typeof errorBody>;

/** A viewer's offer, on its way to the browser that has the camera. */
const viewerOffer = z.object({
  table: text,
  viewer: text,
  sdp: text,
  /** With credentials that are good for this viewer's connection. */
  iceServers: z.array(iceServer),
  /** The camera must connect through a relay alone, or its checks would give its addresses away. */
  relayOnly: z.boolean().exactOptional(),
});
export type ViewerOffer = z.infer<typeof viewerOffer>;

const offerAnswer = z.union([z.object({ sdp: text }), z.object({ refused: z.enum(["full", "unusable"]) })]);
export type OfferAnswer = z.infer<typeof offerAnswer>;

export interface ServerEvent {
  means: string;
  carries: z.ZodType;
  /** What the client acknowledges it with. */
  answer?: z.ZodType;
}

export const SERVER_EVENTS = {
  "table:events": {
    means: "A frame. `seq` rises by one. Drop a frame at or below your view's `seq`, and join again after a gap.",
    carries: frame,
  },
  "table:peel": {
    means: "The holder's latest peel. There are 20 a second at most, and fewer at a table of over 100.",
    carries: peel,
  },
  "table:reaction": { means: "A seated player's reaction.", carries: reaction },
  "you:update": {
    means:
      "Goes to each of the player's sockets in that room. Keep the balance with the highest `balanceVersion`, and the rest with the highest `version`. A slip lasts one round, and no update clears it.",
    carries: youUpdate,
  },
  "table:status": {
    means: "The node has lost or regained its store, or its clock was stepped. Join again when it is `available`.",
    carries: z.object({ table: text, available: z.boolean() }),
  },
  "lobby:update": { means: "What has changed in the lobby.", carries: lobbyUpdate },
  "lobby:room": { means: "What has changed in a room, besides its tables.", carries: roomUpdate },
  "lobby:status": {
    means: "The node has lost or regained its store. The lobby is not current in between.",
    carries: z.object({ available: z.boolean() }),
  },
  "video:offer": {
    means:
      'To the socket that published. Acknowledge within six seconds with `{sdp}`, `{refused: "full"}` or `{refused: "unusable"}`.',
    carries: viewerOffer,
    answer: offerAnswer,
  },
  "video:left": { means: "That viewer's session has ended.", carries: z.object({ table: text, viewer: text }) },
  "you:signedOut": {
    means:
      'A staff key was replaced (`bad-key`), the player was removed (`bad-token`, with `kind: "removed"`), a member\'s token ran out (`kind: "expired"`), their guest was (`guest-removed`, `guest-moved`), or a spectator was shut out (`room-locked`, `cards-only`, `members-only`).',
    carries: z.object({ error: errorBody, table: text.exactOptional() }),
  },
} as const satisfies Record<string, ServerEvent>;

/** The event maps for a typed `socket.io-client`. */
export type ClientToServer = {
  [Name in CommandName]: (payload: Payload<Name>, acknowledge: (answer: AnswerTo<Name>) => void) => void;
};

type Events = typeof SERVER_EVENTS;
export type ServerToClient = {
  [Name in keyof Events]: Events[Name] extends { answer: infer Reply }
    ? (payload: z.output<Events[Name]["carries"]>, answer: (answer: z.output<Reply>) => void) => void
    : (payload: z.output<Events[Name]["carries"]>) => void;
};
