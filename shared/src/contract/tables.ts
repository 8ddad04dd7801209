import { z } from "zod";
import { LOBBY_FIELDS } from "../protocol/api.ts";
import { MODES } from "../protocol/table-settings.ts";
import { CAMERA_STATUSES } from "../protocol/video.ts";
import { PHASES } from "../protocol/view.ts";
import { SHOE_ENDINGS } from "../rules/record.ts";
import { contest } from "./contests.ts";
import {
  bet,
  card,
  correction,
  decision,
  exchange,
  hands,
  position,
  roadResult,
  roundResult,
  settlement,
  slip,
} from "./game.ts";
import { balance, person } from "./guests.ts";
import { heat } from "./heats.ts";
import { tableSettings } from "./settings.ts";
import { amount, count, flag, named, text, time } from "./values.ts";

/** `bettorEdge` is what bettors can expect to gain, as a fraction of the stake; negative where the house takes far too much. */
export const edgeWarning = z.object({ bet, bettorEdge: z.number(), message: text });
export type EdgeWarning = z.infer<typeof edgeWarning>;

const seat = person.extend({
  /** From 1. */
  seat: count,
  /** The player has no connection to the table, or none that is looking, and the seat is being held. */
  away: flag,
  /** They have said that they are done betting. */
  ready: flag,
  /** Ready does not wait for them: they have not come, or bet, in this round or the last. */
  idle: flag,
});
export type Seat = z.infer<typeof seat>;

/** Seats taken, and connections by role. */
const crowd = z.object({ seated: count, players: count, spectators: count, dealers: count });
export type Crowd = z.infer<typeof crowd>;

/** `bySeat` has the slips by seat number, and is empty where seats are unlimited. Until the close, it and `totals` leave out those of `secretSeats`. */
const stakes = z.object({
  totals: slip,
  bettors: count,
  bySeat: z.record(text, slip),
  secretSeats: z.array(count).exactOptional(),
});
export type Stakes = z.infer<typeof stakes>;

const payout = person.extend({ seat: count, staked: amount, net: amount });
export type Payout = z.infer<typeof payout>;

const payouts = z.object({
  /** Best first: every bettor where seats are limited, otherwise the ten best. */
  top: z.array(payout),
  winners: count,
  /** The sum of the winners' net gains. */
  won: amount,
});
export type Payouts = z.infer<typeof payouts>;

/** `number` rises by one a message. No player can set `dealer`, whatever their name. */
const chatMessage = z.object({ number: count, from: person, text, dealer: flag });
export type ChatMessage = z.infer<typeof chatMessage>;

const shoeView = z.object({
  number: count,
  /** Null for a physical shoe, and while shuffling. */
  burnCard: card.nullable(),
  /** What a virtual shoe's round is drawn from: a digit for each card of a deck, as the round began. */
  left: text.exactOptional(),
  /** Cards that had left the shoe when this round began, burned ones included. */
  cardsGone: count,
  /** A new shoe follows this round. */
  lastRound: z.boolean(),
  results: z.array(roadResult),
});
export type ShoeView = z.infer<typeof shoeView>;

/** From the dealer's browser to each viewer, or through the operator's media server. */
export const videoRoute = z.enum(["direct", "media"]);
export type VideoRoute = z.infer<typeof videoRoute>;

const camera = z.object({
  /** New with each publishing, and viewers connect again when it changes. */
  id: text,
  /** The device that it comes from, which keeps this name through a reload. */
  source: text,
  status: z.enum(CAMERA_STATUSES),
  route: videoRoute,
  sound: z.boolean(),
  /** When it came to have this status. */
  at: time,
});
export type Camera = z.infer<typeof camera>;

/** The id of the guest who holds each hand, or null where the dealer turns it. `people` are those guests. */
const squeeze = z.object({
  player: text.nullable(),
  banker: text.nullable(),
  turned: z.array(position),
  people: z.array(person),
});
export type Squeeze = z.infer<typeof squeeze>;

/** Which contest a round of real cards was paid in, with 0 for none. */
const correctable = z.object({ contest: count }).exactOptional();
const phase = z.enum(PHASES);
const deadline = time.nullable();
/** Bets are closed, and until this time the table waits for these guests' devices. The phase is still `betting`. */
const sharesDue = z.object({ asked: z.array(text), until: time });
/** Guests whose devices did not answer, and are not asked again until they send `share:offer`. */
const silent = z.array(text);
const pending = z.enum(["settings", "close"]).nullable();
/** The settings that are pending need a new shoe. */
const newShoePending = z.boolean().exactOptional();

/** All that is public about a table. Undealt cards and unpublished shares have no place here. */
export const tableView = named(
  "TableView",
  tableSettings.extend({
    id: text,
    seq: count,
    round: count,
    /** Cards entered and phases changed, over the table's life. */
    step: count,
    phase,
    /** When the clock ends this phase. */
    deadline,
    hands,
    /** The card that a physical shoe is waiting for in this phase. */
    due: position.nullable(),
    decisions: z.object({ player: decision.nullable(), banker: decision.nullable() }),
    /** Null at a table with no squeeze. A screen shows no card that `faceDown` names. */
    squeeze: squeeze.nullable(),
    sharesDue: sharesDue.exactOptional(),
    /** Once this is here, the round's cards follow from it. Its shares are filled in with the result. */
    exchange: exchange.exactOptional(),
    silent: silent.exactOptional(),
    corrections: z.array(correction),
    result: roundResult.nullable(),
    payouts: payouts.nullable(),
    /** See `canCorrectPayment`. */
    correctable,
    /** How many times this round has been corrected and paid again. */
    repaid: count.exactOptional(),
    stakes,
    /** Set while the round before this one was void. */
    lastVoid: z.object({ round: count, reason: text }).nullable(),
    currentShoe: shoeView,
    /** In seat order; only the first 40 where seats are unlimited. */
    seating: z.array(seat),
    crowd,
    /** The clock will not start another round. */
    paused: z.boolean(),
    /** The dealer has gone with stakes down, and at this time the clock plays the round out. */
    takeoverAt: deadline,
    /** What the host has ordered for the end of this round. */
    pending,
    newShoePending,
    closed: z.boolean(),
    chat: z.array(chatMessage),
    /** Ids of muted players. */
    muted: z.array(text),
    chatMuted: z.boolean(),
    /** The room's latest, if it has had one. */
    contest: contest.exactOptional(),
    /** The tournament's heat that is here, or has just ended here. */
    heat: heat.nullable().exactOptional(),
    /** The seat that is to bet, in a heat that bets in turn. */
    turn: count.nullable().exactOptional(),
    /** This round's stakes and payouts are sent to nobody. */
    secret: z.boolean().exactOptional(),
    /** The latest, if the table has had one. */
    camera: camera.exactOptional(),
  }),
);
export type TableView = z.infer<typeof tableView>;

/** `people` are the first seven who are seated. */
export const lobbyTable = named(
  "LobbyTable",
  tableView.pick(LOBBY_FIELDS).extend({ results: z.array(roadResult), people: z.array(person) }),
);
export type LobbyTable = z.infer<typeof lobbyTable>;

function event<Type extends string, Fields extends z.ZodRawShape>(
  type: Type,
  meaning: string,
  fields: Fields,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Fields> {
  return z.object({ type: z.literal(type), ...fields }).describe(meaning);
}

// biome-ignore format: one row an event
export const tableEvent = named("TableEvent", z.discriminatedUnion("type", [
  event("roundStarted", "Hands, stakes and result are cleared.", { round: count }),
  event("phaseChanged", "The table's chart has moved on.", { phase, deadline }),
  event("deadlineChanged", "The clock was started, stopped or extended.", { deadline }),
  event("sharesAsked", "Bets are closed, and the cards follow by `until`. See [fairness](fairness.md).", { sharesDue }),
  event("sharesListed", "The round can no longer be voided. Each guest who is listed reveals their share.", { exchange }),
  event("silenceChanged", "The guests who are not asked for a share until they offer one.", { silent }),
  event("cardsDealt", "Each card has its `position`.", { cards: z.array(z.object({ position, card })) }),
  event("squeezeChanged", "A hand was given to a guest or taken back, or a card was turned.", { squeeze }),
  event("cardCorrected", "`dropped` names the third cards that came off.", { correction }),
  event("roundSettled", "Lists every bettor where seats are limited, otherwise the ten best winners. `shares` are those of the exchange, in its order.", { result: roundResult, payouts, secret: flag, correctable, shares: z.array(text.nullable()).exactOptional() }),
  event("roundCorrected", "The round was paid again. Its mark on the road is replaced.", { hands, corrections: z.array(correction), result: roundResult, payouts, secret: flag }),
  event("roundVoided", "Every stake was returned.", { round: count, reason: text }),
  event("shoeStarted", "The roads are cleared.", { number: count }),
  event("shoeCommitted", "A virtual shoe is ready, and its burn card is shown.", { burnCard: card }),
  event("lastRoundCalled", "A new shoe follows this round. For a change of `decks` or `shoe`, it comes only as the round ends.", {}),
  event("shoeEnded", "The shoe's record is complete.", { number: count, endedBy: z.enum(SHOE_ENDINGS) }),
  event("stakesChanged", "Absolute totals, and slips by seat where seats are limited.", { stakes, secret: flag }),
  event("seatingChanged", "Only the first 40 where seats are unlimited. A seat may be `away`, `ready` or `idle`.", { seating: z.array(seat) }),
  event("crowdChanged", "Seats taken, and connections by role.", { crowd }),
  event("modeChanged", "The clock or the dealer now ends each phase.", { mode: z.enum(MODES) }),
  event("pauseChanged", "Whether the clock will start another round.", { paused: z.boolean() }),
  event("takeoverChanged", "When the clock will play out a round whose dealer has gone.", { takeoverAt: deadline }),
  event("pendingChanged", "`settings` or `close`: the host's order for the end of the round. Null once it is carried out or taken back.", { pending, newShoePending }),
  event("settingsChanged", "The host's change has taken effect.", { settings: tableSettings }),
  event("contestChanged", "The room's contest, as it now is.", { contest }),
  event("heatChanged", "A heat has come, played a round, ended or gone.", { heat: heat.nullable() }),
  event("turnChanged", "The seat that is to bet, or null once all have.", { turn: count.nullable() }),
  event("secrecyChanged", "From now on stakes and payouts are withheld, or sent again.", { secret: z.boolean() }),
  event("cameraChanged", "The table's picture has come or gone.", { camera }),
  event("dealerKeyReplaced", "Also when the room's host key is.", {}),
  event("chatPosted", "A line from a seated player or the dealer.", { message: chatMessage }),
  event("muteChanged", "With no player, the whole chat. Muting a player also takes their lines out of the view.", { player: text.nullable(), muted: z.boolean() }),
  event("tableClosed", "No frame follows.", {}),
]));
export type TableEvent = z.infer<typeof tableEvent>;

/** What happened together at a table. */
export const frame = z.object({ table: text, seq: count, events: z.array(tableEvent) });
export type Frame = z.infer<typeof frame>;

/** A player's private state at one table. */
const seatAndSlip = z.object({
  table: text,
  /** The table's version when this was true; it orders updates as `balanceVersion` does. */
  version: count,
  seat: count.nullable(),
  /** The round that `bets`, `rev` and `settlement` belong to. */
  round: count,
  bets: slip,
  rev: count,
  settlement: settlement.nullable(),
  /** They have said that they are done betting. Another slip takes that back. */
  ready: flag,
  /** Their slip is a secret bet. */
  secret: flag,
});
export type SeatAndSlip = z.infer<typeof seatAndSlip>;

export const you = named("You", seatAndSlip.extend(balance.shape));
export type You = z.infer<typeof you>;

/** Chips from the house, or back to it, bring a balance alone. So does news of the guest's heat. */
export const youUpdate = z.union([
  you,
  balance.extend({
    table: z.never().optional(),
    reason: z.enum(["grant", "topUp", "takeBack", "reset", "heat"]).exactOptional(),
  }),
]);
export type YouUpdate = z.infer<typeof youUpdate>;

/** `seat` is null for one who left with stakes locked. */
export const rosterEntry = person.extend({ seat: count.nullable(), bets: slip, settlement: settlement.nullable() });
export type RosterEntry = z.infer<typeof rosterEntry>;

export const iceServer = z.object({ urls: text, username: text.exactOptional(), credential: text.exactOptional() });
export type IceServer = z.infer<typeof iceServer>;

export const videoInfo = z.object({
  route: videoRoute,
  iceServers: z.array(iceServer),
  /** This viewer and the dealer may not learn each other's addresses, so only a relay's are passed on. */
  relayOnly: z.boolean().exactOptional(),
});
export type VideoInfo = z.infer<typeof videoInfo>;
