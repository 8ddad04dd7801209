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

export const edgeWarning = z.object({
  bet,
  bettorEdge: z
    .number()
    .describe(
      "What bettors can expect to gain, as a fraction of the stake. Negative where the house takes far more than usual.",
    ),
  message: text,
});
export type EdgeWarning = z.infer<typeof edgeWarning>;

const seat = person.extend({
  seat: count.describe("From 1."),
  away: flag.describe(
    "The player has no connection to the table, or none that is looking, and the seat is being held.",
  ),
  ready: flag.describe("They have said that they are done betting."),
  idle: flag.describe(
    "Ready does not wait for them: they have not sat down, come back, bet or said Ready in this round or the last. A bet that came too late counts.",
  ),
});
export type Seat = z.infer<typeof seat>;

const crowd = z
  .object({ seated: count, players: count, spectators: count, dealers: count })
  .describe("Seats taken, and connections by role.");
export type Crowd = z.infer<typeof crowd>;

const stakes = z.object({
  totals: slip,
  bettors: count,
  bySeat: z.record(text, slip).describe("The slips by seat number. Empty where seats are unlimited."),
  secretSeats: z
    .array(count)
    .exactOptional()
    .describe("Seats with a secret bet. Until the close, `totals` and `bySeat` leave those slips out."),
});
export type Stakes = z.infer<typeof stakes>;

const payout = person.extend({ seat: count, staked: amount, net: amount });
export type Payout = z.infer<typeof payout>;

const payouts = z.object({
  top: z.array(payout).describe("Best first: every bettor where seats are limited, otherwise the ten best."),
  winners: count,
  won: amount.describe("The sum of the winners' net gains."),
});
export type Payouts = z.infer<typeof payouts>;

const chatMessage = z.object({
  number: count.describe("Rises by one a message."),
  from: person,
  text,
  dealer: flag.describe("The dealer wrote it. No player can set this, whatever their name."),
});
export type ChatMessage = z.infer<typeof chatMessage>;

const shoeView = z.object({
  number: count,
  burnCard: card.nullable().describe("Null for a physical shoe, and while shuffling."),
  left: text
    .exactOptional()
    .describe("What a virtual shoe's round is drawn from: a digit for each card of a deck, as the round began."),
  cardsGone: count.describe("Cards that had left the shoe when this round began, burned ones included."),
  lastRound: z.boolean().describe("A new shoe follows this round."),
  results: z.array(roadResult),
});
export type ShoeView = z.infer<typeof shoeView>;

/** From the dealer's browser to each viewer, or through the operator's media server. */
const videoRoute = z.enum(["direct", "media"]);
export type VideoRoute = z.infer<typeof videoRoute>;

const camera = z.object({
  id: text.describe("Connect again when it changes."),
  source: text.describe("A name that the publishing device makes up, and keeps through a reload."),
  status: z.enum(CAMERA_STATUSES).describe("Watch while it is `live`."),
  route: videoRoute,
  sound: z.boolean(),
  at: time.describe("When it came to have this status."),
});
export type Camera = z.infer<typeof camera>;

const squeeze = z.object({
  player: text.nullable().describe("The guest who holds Player's cards, or null if the dealer turns them."),
  banker: text.nullable().describe("The same for Banker's."),
  turned: z.array(position),
  people: z.array(person).describe("The holders."),
});
export type Squeeze = z.infer<typeof squeeze>;

const correctable = z
  .object({ contest: count })
  .exactOptional()
  .describe(
    "The round was of real cards, and can be corrected until the next opens or a contest starts or ends. `contest` is the one that it was paid in, or 0.",
  );
const phase = z.enum(PHASES);
const deadline = time.nullable();
const sharesDue = z
  .object({ asked: z.array(text), until: time })
  .describe(
    "Bets are closed, and until this time the table waits for these guests' shares. The phase is still `betting`.",
  );
const silent = z
  .array(text)
  .describe("Guests whose devices did not answer. They are not asked for a share until they send `share:offer`.");
const pending = z.enum(["settings", "close"]).nullable();
const newShoePending = z.boolean().exactOptional().describe("The pending settings need a new shoe.");

export const tableView = named(
  "TableView",
  "All that is public about a table. It never holds an undealt card or an unpublished share.",
  tableSettings.extend({
    id: text,
    seq: count.describe("The last frame that this view includes."),
    round: count.describe("It only rises, across shoes too."),
    step: count.describe("A count of cards entered and phases changed, over the table's life."),
    phase: phase.describe(
      "A table starts in `shuffling`. An automatic one rests there, or in `settlement`, with no `deadline` while nobody is connected.",
    ),
    deadline: deadline.describe("When the clock ends this phase."),
    hands,
    due: position.nullable().describe("The card that a physical shoe is waiting for in this phase."),
    decisions: z
      .object({ player: decision.nullable(), banker: decision.nullable() })
      .describe("Each hand's draw and its reason."),
    squeeze: squeeze
      .nullable()
      .describe(
        "Null at a table with no squeeze. `hands` and `decisions` are complete even while cards are face down, so hide the positions that `faceDown(view)` lists.",
      ),
    sharesDue: sharesDue.exactOptional(),
    exchange: exchange
      .exactOptional()
      .describe("Once this is here, the round's cards follow from it. Its shares are filled in with the result."),
    silent: silent.exactOptional(),
    corrections: z.array(correction),
    result: roundResult.nullable(),
    payouts: payouts.nullable(),
    correctable,
    repaid: count.exactOptional().describe("How many times this round has been corrected and paid again."),
    stakes,
    lastVoid: z
      .object({ round: count, reason: text })
      .nullable()
      .describe("Set while the round before this one was void."),
    currentShoe: shoeView,
    seating: z.array(seat).describe("In seat order; only the first 40 where seats are unlimited."),
    crowd,
    paused: z.boolean().describe("The clock will not start another round."),
    takeoverAt: deadline.describe(
      "The dealer has gone with stakes down, and at this time the clock plays the round out.",
    ),
    pending: pending.describe("What the host has ordered for the end of this round."),
    newShoePending,
    closed: z.boolean(),
    chat: z.array(chatMessage),
    muted: z.array(text).describe("Ids of muted players."),
    chatMuted: z.boolean(),
    contest: contest
      .exactOptional()
      .describe("The room's latest contest. It can stop bets while `phase` is `betting`."),
    heat: heat.nullable().exactOptional().describe("The tournament's heat that is here, or has just ended here."),
    turn: count.nullable().exactOptional().describe("The seat that is to bet, in a heat that bets in turn."),
    secret: z.boolean().exactOptional().describe("This round's stakes and payouts are sent to nobody."),
    camera: camera.exactOptional().describe("The table's latest camera."),
  }),
);
export type TableView = z.infer<typeof tableView>;

export const lobbyTable = named(
  "LobbyTable",
  "A table, as a lobby shows it.",
  tableView
    .pick(LOBBY_FIELDS)
    .extend({ results: z.array(roadResult), people: z.array(person).describe("The first seven who are seated.") }),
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
export const tableEvent = named("TableEvent", "One change to a table's view.", z.discriminatedUnion("type", [
  event("roundStarted", "A new round begins. Hands, stakes and result are cleared.", { round: count }),
  event("phaseChanged", "A new phase has begun.", { phase, deadline }),
  event("deadlineChanged", "The clock was started, stopped or extended.", { deadline }),
  event("sharesAsked", "Bets are closed, and the cards follow by `until`. See [fairness](fairness.md).", { sharesDue }),
  event("sharesListed", "The round can no longer be voided. Each guest who is listed reveals their share.", { exchange }),
  event("silenceChanged", "A device stopped answering, or came back.", { silent }),
  event("cardsDealt", "Cards were dealt or entered. Each is `{position, card}`.", { cards: z.array(z.object({ position, card })) }),
  event("squeezeChanged", "A hand was given to a guest or taken back, or a card was turned.", { squeeze }),
  event("cardCorrected", "The dealer corrected a card before paying.", { correction }),
  event("roundSettled", "The round is paid. `shares` are those of the exchange, in its order.", { result: roundResult, payouts, secret: flag, correctable, shares: z.array(text.nullable()).exactOptional() }),
  event("roundCorrected", "The round was paid again. Its mark on the road is replaced.", { hands, corrections: z.array(correction), result: roundResult, payouts, secret: flag }),
  event("roundVoided", "Every stake was returned.", { round: count, reason: text }),
  event("shoeStarted", "A new shoe begins, and the roads are cleared.", { number: count }),
  event("shoeCommitted", "A virtual shoe is ready, and its burn card is shown.", { burnCard: card }),
  event("lastRoundCalled", "A new shoe follows this round. For a change of `decks` or `shoe`, it comes only as the round ends.", {}),
  event("shoeEnded", "The shoe's record is complete.", { number: count, endedBy: z.enum(SHOE_ENDINGS) }),
  event("stakesChanged", "The stakes as they now stand.", { stakes, secret: flag }),
  event("seatingChanged", "The seats as they now stand; only the first 40 where seats are unlimited.", { seating: z.array(seat) }),
  event("crowdChanged", "Somebody came or went.", { crowd }),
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
  event("dealerKeyReplaced", "The table's dealer key, or the room's host key, was replaced.", {}),
  event("chatPosted", "A line from a seated player or the dealer.", { message: chatMessage }),
  event("muteChanged", "A player was muted or unmuted, or with no player the whole chat. Muting a player also takes their lines out of the view.", { player: text.nullable(), muted: z.boolean() }),
  event("tableClosed", "The table has closed, and no frame follows.", {}),
]));
export type TableEvent = z.infer<typeof tableEvent>;

/** What happened together at a table. */
export const frame = z.object({ table: text, seq: count, events: z.array(tableEvent) });
export type Frame = z.infer<typeof frame>;

/** A player's private state at one table. */
const seatAndSlip = z.object({
  table: text,
  version: count.describe("Keep the update with the highest."),
  seat: count.nullable(),
  round: count.describe("The round that `bets`, `rev` and `settlement` belong to."),
  bets: slip,
  rev: count.describe("The slip's revision."),
  settlement: settlement.nullable(),
  ready: flag.describe("They have said that they are done betting. Another slip takes that back."),
  secret: flag.describe("Their slip is a secret bet."),
});
export type SeatAndSlip = z.infer<typeof seatAndSlip>;

export const you = named(
  "You",
  "A player's own seat, slip and balance at one table.",
  seatAndSlip.extend(balance.shape),
);
export type You = z.infer<typeof you>;

/** Chips from the house, or back to it, bring a balance alone. So does news of the guest's heat. */
export const youUpdate = z.union([
  you,
  balance.extend({
    table: z.never().optional(),
    reason: z
      .enum(["grant", "topUp", "takeBack", "reset", "heat"])
      .exactOptional()
      .describe("Why a balance comes alone. After `heat`, read your heat again."),
  }),
]);
export type YouUpdate = z.infer<typeof youUpdate>;

export const rosterEntry = person.extend({
  seat: count.nullable().describe("Null for a player who left with stakes locked."),
  bets: slip,
  settlement: settlement.nullable(),
});
export type RosterEntry = z.infer<typeof rosterEntry>;

export const iceServer = z.object({ urls: text, username: text.exactOptional(), credential: text.exactOptional() });
export type IceServer = z.infer<typeof iceServer>;

export const videoInfo = z.object({
  route: videoRoute,
  iceServers: z.array(iceServer).describe("Ask afresh for each connection, since credentials expire."),
  relayOnly: z
    .boolean()
    .exactOptional()
    .describe(
      "This viewer [may not connect directly](video.md#who-connects-directly). The server removes every address but a relay's from their offer and its answer, and refuses with `needs-relay` if either has none left.",
    ),
});
export type VideoInfo = z.infer<typeof videoInfo>;
