import { z } from "zod";
import { MAX_CHAT_LENGTH, REACTIONS, ROLES } from "../protocol/commands.ts";
import { type Answer, ERROR_TEXTS, type ErrorCode } from "../protocol/errors.ts";
import { EDGES } from "../protocol/squeeze.ts";
import { MODES } from "../protocol/table-settings.ts";
import { CAMERA_STATUSES } from "../protocol/video.ts";
import { PHASES } from "../protocol/view.ts";
import type { Slip } from "../rules/bets.ts";
import { POSITIONS } from "../rules/round.ts";
import { DETAILS_DESCRIPTION } from "./error-details.ts";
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
const step = count
  .exactOptional()
  .describe("The view's `step`. If the table has moved on since, the answer is `stale-step`.");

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

const joined = z.object({
  view: tableView,
  you: you.nullable(),
  serverTime: time,
  guest: text.exactOptional().describe("The player's id in the table's room, once they have entered it."),
});
export type Joined = z.infer<typeof joined>;

const cameraNews = z.object({
  source: plainName.describe("A name that the device makes up."),
  status: z.enum(CAMERA_STATUSES),
  sound: z.boolean().exactOptional(),
  takeOver: z
    .boolean()
    .exactOptional()
    .describe("Replaces another source that is live. Without it, that gets `camera-in-use`."),
});
export type CameraNews = z.infer<typeof cameraNews>;

const cardWarning = z.object({ code: z.literal("card-exhausted"), card, message: text });
export type CardWarning = z.infer<typeof cardWarning>;

const peel = z.object({
  ...atTable,
  position,
  edge: z.enum(EDGES),
  amount: z.number().min(0).max(1).describe("How far the edge is lifted."),
});
export type Peel = z.infer<typeof peel>;

const react = z.object({ ...atTable, reaction: z.enum(REACTIONS) });
const reaction = react.extend({ guest: text, name: text });
export type Reaction = z.infer<typeof reaction>;

// The table checks the names and stakes, since only it can say what it takes.
const anyStakes = z.record(z.string().max(40), z.number()) as z.ZodType<Slip>;

export const COMMANDS = {
  "table:join": {
    who: "anyone",
    does: "Joins a table, and answers with its view. A player takes a seat. Join again to catch up, or to change `shares` or `holdsCards`.",
    takes: z.object({
      ...atTable,
      role: z.enum(ROLES).describe("A `player` needs the socket's token, and a `spectator` must be a watcher."),
      key: key
        .exactOptional()
        .describe(
          "For a dealer, the table's key or a host's. A spectator behind a shut door can give either, or the room's `wallKey`.",
        ),
      shares: z
        .boolean()
        .exactOptional()
        .describe(
          "Asks to give a [share](fairness.md) of each virtual round. Without it, the player is never asked or waited for.",
        ),
      holdsCards: z.boolean().exactOptional().describe("With `false`, the player is never handed cards to squeeze."),
    }),
    answers: joined,
    cost: "read",
  },
  "table:leave": {
    who: "anyone",
    does: "Leaves a table, and frees a player's seat. Stakes come back while betting is open; locked ones are still settled. A connection that joined to watch or deal frees no seat. One that has not joined, as after reconnecting, does.",
    takes: z.object({
      ...atTable,
      holdSeat: z.boolean().exactOptional().describe("Keeps the seat and the slip, as if the link had dropped."),
      seen: z
        .object({ round: z.int(), rev: z.int() })
        .exactOptional()
        .describe(
          "The last slip that the sender saw. If a later one has stakes down the answer is `superseded`, so a delayed leave takes back no newer bet.",
        ),
    }),
    answers: nothing,
    cost: "read",
  },
  "table:attend": {
    who: "anyone",
    does: "Says whether the player is looking at the table. It is optional, but once a socket has sent it, it must do so every five seconds. Otherwise, or after `looking: false`, its seat shows as `away`, and Ready and the squeeze do not wait for it.",
    takes: z.object({ ...atTable, looking: z.boolean() }),
    answers: nothing,
    cost: "signal",
  },
  "link:ping": {
    who: "anyone",
    does: "Shows that the link is alive, without reading the store. It counts towards the command limit.",
    takes: nothing,
    answers: nothing,
    cost: "signal",
  },
  "video:publish": {
    who: "publisher",
    does: "Makes this socket the table's camera, where there is no media server. Send `status: \"live\"`, and again on each new socket. Then answer each `video:offer`, and close every viewer's connection if the socket is cut.",
    takes: z.object({ ...atTable, key, ...cameraNews.shape }),
    answers: z.object({ camera: text }),
    cost: "read",
  },
  "lobby:watch": {
    who: "anyone",
    does: "Subscribes to a lobby, in place of any earlier one. `lobby:update` and `lobby:room` follow. It wakes no table.",
    takes: lobbyWatch,
    answers: z.object({ serverTime: time }),
    cost: "read",
  },
  "lobby:leave": { who: "anyone", does: "Ends that subscription.", takes: nothing, answers: nothing, cost: "signal" },
  "dealer:roster": {
    who: "dealer",
    does: "Lists up to 1,000 players, with their slips and payouts unless the round is secret.",
    takes: z.object(atTable),
    answers: z.object({ round: count, roster: z.array(rosterEntry) }),
    cost: "read",
  },
  "bet:set": action(
    "seated",
    "Sets the player's whole slip, in place of the last.",
    {
      bets: anyStakes.describe("Such as `{banker: 2500, tie: 500}`. `{}` clears the slip."),
      rev: count
        .exactOptional()
        .describe(
          "A revision, which must be above the standing slip's. It stops a delayed slip from replacing a newer one.",
        ),
      secret: z.boolean().exactOptional().describe("In a tournament, hides the slip until the close."),
    },
    balance,
  ),
  "bet:ready": action(
    "seated",
    "Says that the player is done betting, at a table with `dealWhenReady`. Betting closes once somebody is ready, and every other seat is `ready`, `away` or `idle`. A different slip takes it back. In a heat that bets in turn, it ends the turn at any table. The server's own bots are ready as soon as a person is.",
    {},
  ),
  "card:turn": action(
    "seated",
    "Turns over a card of the hand that this guest holds. Player's two come before Banker's, and a third card goes to the same holder. The phase ends when its last card is turned. On the clock, a holder has eight times `cardMs` for each deal, up to 15 seconds but never less than `cardMs`. They lose the hand for the rest of the round if they run out of time, stand up, or are away for four seconds. A restart keeps what was turned, and gives them their time again.",
    {
      position,
    },
  ),
  "card:handBack": action(
    "seated",
    "Gives up the hand that this guest holds. The dealer turns their cards for the rest of the round.",
    {},
  ),
  "card:peel": {
    who: "seated",
    does: "Shows the table how far the holder has lifted a card's edge. There is no need to wait for the answer.",
    takes: peel,
    answers: nothing,
    cost: "signal",
  },
  "table:react": {
    who: "seated",
    does: "Shows a reaction at the player's seat. It is refused if they or the chat are muted, and when the table has had too many at once.",
    takes: react,
    answers: nothing,
    cost: "signal",
  },
  "share:commit": action(
    "seated",
    "Commits to a fresh [share](fairness.md#taking-part-from-your-own-client). Send it when `view.sharesDue.asked` has your guest.",
    { commitment: z.string().regex(/^[0-9a-f]{64}$/, "must be 64 lower-case hexadecimal digits") },
    z.object({ salt: text.describe("The guest's `ownSalt`, with which they check their own slip in the list.") }),
  ),
  "share:reveal": action("seated", "Reveals the share, once its commitment is listed in `view.exchange`.", {
    share: hex,
  }),
  "share:offer": action("seated", "Asks to give shares again. Send it when `view.silent` has your guest.", {}),
  "chat:send": action("seatedOrDealer", "Posts a line of up to 200 characters.", {
    text: line(MAX_CHAT_LENGTH),
  }),
  "dealer:advance": action(
    "dealer",
    "Ends `phase` at once, in either mode, unless a card is due. Cards that a guest holds are turned. Closing the bets on a virtual shoe is answered once the cards are dealt, after a wait for shares of up to 700 ms. Starting a round ends a pause.",
    { phase: z.enum(PHASES), step },
  ),
  "dealer:card": action(
    "dealer",
    "Enters a real card, or corrects the one at that position. It never moves the phase forward.",
    { position, card: typedCard, step, reason: reason.exactOptional() },
    z.object({
      warning: cardWarning.exactOptional().describe("The card was taken, but the shoe should have run out of it."),
    }),
  ),
  "dealer:correct": action(
    "dealer",
    "Pays a round of real cards again, until the next round opens. One commit reverses the payment and makes the new one, by the pay lines that the round was played with. The house bears what a guest no longer has in hand, so no balance goes negative; their net is still what the right cards give. If a contest has started, or a contest or a heat has ended, with that round, the answer is `round-final`.",
    {
      cards: z.array(typedCard).max(POSITIONS.length).describe("All of the round's cards, in dealing order."),
      step,
      reason: reason.exactOptional(),
    },
  ),
  "dealer:void": action(
    "dealer",
    "Returns every stake, and starts the next round. It is refused between rounds, and with `cards-shown` on a virtual shoe once `view.exchange` is set.",
    { reason },
  ),
  "dealer:pause": action("dealer", "Stops the clock from starting another round, or lets it again.", {
    paused: z.boolean(),
  }),
  "dealer:extend": action("dealer", "Moves the betting deadline later.", {
    byMs: z.int().min(1).max(600_000),
  }),
  "dealer:mode": action("dealer", "Hands the table to the clock or to the dealer, at once.", { mode: z.enum(MODES) }),
  "dealer:endShoe": action("dealer", "Makes this round the shoe's last.", {}),
  "dealer:freeSeat": action("dealer", "Frees a player's seat, as if they had left.", { player: identifier }),
  "dealer:mute": action("dealer", "Mutes or unmutes a player, or with no `player` the whole chat.", {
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
  "Why a request or a command was refused.",
  z.object({
    code: z.enum(Object.keys(ERROR_TEXTS) as ErrorCode[]),
    message: text.describe("In English. Branch on `code` and `details` instead."),
    details: z
      .record(text, z.union([text, z.number()]))
      .exactOptional()
      .describe(DETAILS_DESCRIPTION),
  }),
);
export type ErrorBody = z.infer<typeof errorBody>;

/** A viewer's offer, on its way to the browser that has the camera. */
const viewerOffer = z.object({
  table: text,
  viewer: text,
  sdp: text,
  iceServers: z.array(iceServer).describe("Use these for this viewer's connection."),
  relayOnly: z
    .boolean()
    .exactOptional()
    .describe('Connect with `iceTransportPolicy: "relay"`, or the camera\'s addresses would be given away.'),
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
    means:
      "A frame: the changes that happened together at a table. `seq` rises by one. Drop a frame at or below your view's `seq`, and join again after a gap. Stakes, seating, the crowd and chat go out at most four times a second, or twice from 2,000 connections up. A change of phase never waits for that.",
    carries: frame,
  },
  "table:peel": {
    means:
      "The holder's latest peel, which replaces the last. It is no part of the view, is never stored, and is [thinned out for a crowd](limits.md#peels-and-reactions).",
    carries: peel,
  },
  "table:reaction": {
    means: "A seated player's reaction. Like a peel, it is never stored or repeated.",
    carries: reaction,
  },
  "you:update": {
    means:
      "The player's own slip, seat or balance has changed. It goes to each of their sockets in that room. A slip lasts one round, and no update clears it.",
    carries: youUpdate,
  },
  "table:status": {
    means: "The node has lost or regained its store, or its clock was stepped. Join again when it is `available`.",
    carries: z.object({ table: text, available: z.boolean() }),
  },
  "lobby:update": {
    means: "What has changed on a page of the lobby, at most four times a second.",
    carries: lobbyUpdate,
  },
  "lobby:room": {
    means: "What has changed in a room, besides its tables. Each part comes whole.",
    carries: roomUpdate,
  },
  "lobby:status": {
    means: "The node has lost or regained its store. The lobby is not current in between.",
    carries: z.object({ available: z.boolean() }),
  },
  "video:offer": {
    means: "A viewer's offer, sent to the socket that published. Acknowledge it within six seconds.",
    carries: viewerOffer,
    answer: offerAnswer,
  },
  "video:left": {
    means: "That viewer has gone, so close their connection.",
    carries: z.object({ table: text, viewer: text }),
  },
  "you:signedOut": {
    means:
      "The socket has lost its right to be here, or at that `table`, and `error` says why: a staff key was replaced (`bad-key`), the player was removed or a member's token ran out (`bad-token`), the guest was removed or moved (`guest-removed`, `guest-moved`), or a spectator was shut out (`room-locked`, `cards-only`, `members-only`).",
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
