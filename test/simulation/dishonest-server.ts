import { NO_SHARE_NOTES } from "../../client/src/connection/share-notes.ts";
import { TableConnection } from "../../client/src/connection/table-connection.ts";
import {
  applyFrame,
  cardAt,
  cardsOf,
  commitToShare,
  dealRound,
  digestOf,
  hashPayTable,
  hashSlip,
  hashStakes,
  newView,
  POSITIONS,
  Refusal,
  refuse,
  resultOf,
  SERVER_SHARE,
  SHARES_ALGORITHM,
  saltFor,
  settingsOf,
  settleSlip,
  showdownOf,
  slipsText,
  slipText,
} from "../../shared/src/index.ts";
import { seededRandom } from "../support/random.ts";
import { answerReads, kept, ORIGIN, seedBrowser } from "./fake-browser.ts";

const TABLE = "t";
const BURN_CARD = "5S";
const NO_PAYOUTS = { top: [], winners: 0, won: 0 };

/** Until the device has done all that it can without a timer. */
const settle = () => new Promise((resolve) => setImmediate(resolve));

/**
 * A server that does whatever a test tells it, a step at a time, to Ann's real `TableConnection`. It shares only the
 * rules with the real one. Sid is a player of its own making, whose share it knows. Left alone, each step is honest.
 */
export class DishonestServer {
  view = newView(TABLE, settingsOf({ name: "T", decks: 1 }));
  you = {
    table: TABLE,
    version: 0,
    seat: 1,
    round: 1,
    bets: {},
    rev: 0,
    settlement: null,
    balance: 0,
    balanceVersion: 0,
  };
  /** What it tells those who ask afterwards. */
  rounds = [];
  history = [];
  /** Each share that Ann's device sent, with the digest of the list that it had been shown. */
  revealed = [];
  /** Every verdict that the device has shown, by round. */
  verdicts = new Map();
  /** While this is set, the device hears nothing until it joins again. */
  isHiding = false;
  storage = kept({}, "shares", NO_SHARE_NOTES);
  #random = seededRandom("server");
  #subscriber;

  static async open() {
    const server = new DishonestServer();
    seedBrowser(seededRandom("device"));
    answerReads({
      round: (_, number) =>
        server.rounds.find(({ round }) => round === Number(number)) ?? Promise.reject(new Refusal("not-found")),
      history: () => ({ items: server.history.toReversed(), next: null }),
    });
    await server.emit({ type: "shoeStarted", number: 1 }, { type: "shoeCommitted", burnCard: BURN_CARD });
    await server.reload();
    await server.emit({ type: "phaseChanged", phase: "betting", deadline: null });
    return server;
  }

  get name() {
    return { table: TABLE, round: this.view.round };
  }

  get record() {
    const shoe = { algorithm: SHARES_ALGORITHM, table: TABLE, number: 1, kind: "virtual", decks: 1, firstRound: 1 };
    return { ...shoe, burnCard: BURN_CARD, endedBy: null, roundCount: null, rounds: this.rounds };
  }

  /** Ann gets a new page, which has only the old one's notes. */
  async reload() {
    this.device?.close();
    this.isHiding = false;
    const link = {
      isConnected: true,
      attach: (subscriber) => (this.#subscriber = subscriber),
      detach: () => {},
      ask: async (name, payload) => structuredClone(this.#answer(name, payload)),
    };
    const options = { url: ORIGIN, table: TABLE, role: "player", token: "ann", shareNotes: this.storage };
    this.device = new TableConnection(options, link);
    this.device.subscribe(({ view, fairness: { verdict } }) => {
      if (verdict) this.verdicts.set(view.round, new Set(this.verdicts.get(view.round)).add(verdict));
    });
    await settle();
  }

  /** Has the device join again, and be told this of the view. */
  async rejoin(change = {}) {
    this.view = { ...this.view, ...change };
    this.you = { ...this.you, round: this.view.round };
    this.isHiding = false;
    this.#subscriber.onStatus(true);
    await settle();
  }

  async emit(...events) {
    const frame = { table: TABLE, seq: this.view.seq + 1, events };
    this.view = applyFrame(this.view, frame);
    if (!this.isHiding) this.#subscriber?.onFrame(structuredClone(frame));
    await settle();
  }

  async tell(change) {
    this.you = { ...this.you, ...change, version: this.you.version + 1 };
    if (!this.isHiding) this.#subscriber.onUpdate(structuredClone(this.you));
    await settle();
  }

  #answer(name, { bets, rev, commitment, share }) {
    if (name === "table:join") return { ok: true, view: this.view, you: this.you, guest: "ann", serverTime: 0 };
    if (name === "bet:set") {
      this.you = { ...this.you, bets, rev };
      return { ok: true, balance: 0, balanceVersion: 0 };
    }
    if (name === "share:commit") {
      this.commitment = commitment;
      return { ok: true, salt: saltFor(this.salt, "ann") };
    }
    if (name !== "share:reveal") return refuse("unknown-command");
    this.shares.ann = share;
    this.revealed.push({ round: this.view.round, share, digest: digestOf(this.name, this.view.exchange) });
    return { ok: true };
  }

  /** Ann bets, betting closes, and she is asked to commit. */
  async ask(bets = { banker: 500, player: 1_000 }) {
    await this.device.bet(bets);
    this.slips = { ann: bets, bob: { player: 500 }, sid: { tie: 500 } };
    this.salt = this.#random.hex();
    this.shares = {};
    await this.askAgain();
  }

  askAgain() {
    return this.emit({ type: "sharesAsked", sharesDue: { asked: ["ann", "sid"], until: 0 } });
  }

  get fixed() {
    return { salt: this.salt, slips: slipsText(Object.entries(this.slips)) };
  }

  /** Publishes a list, with fresh shares of its own each time. */
  list(alter = (exchange) => exchange) {
    Object.assign(this.shares, { [SERVER_SHARE]: this.#random.hex(), sid: this.#random.hex() });
    const listed = (guest) => ({
      guest,
      commitment: guest === "ann" ? this.commitment : commitToShare(this.name, guest, this.shares[guest]),
      slip: guest === SERVER_SHARE ? "" : hashSlip(saltFor(this.salt, guest), guest, slipText(this.slips[guest])),
      share: null,
    });
    const exchange = {
      left: this.view.currentShoe.left,
      payTable: hashPayTable(this.view.offers),
      stakes: hashStakes(this.fixed),
      shares: [SERVER_SHARE, "ann", "sid"].map(listed),
    };
    return this.emit({ type: "sharesListed", exchange: alter(exchange) });
  }

  /** The round as it follows from the shares that it holds, and its record. */
  draw(alter = (hands) => hands) {
    const shares = this.view.exchange.shares.map((each) => ({ ...each, share: this.shares[each.guest] ?? null }));
    const exchange = { ...this.view.exchange, shares };
    const hands = alter(dealRound(cardsOf(this.name, exchange)));
    return { round: this.view.round, at: 0, ...hands, winner: resultOf(hands).winner, exchange, fixed: this.fixed };
  }

  async deal(record = this.draw()) {
    this.rounds.push(record);
    const cards = POSITIONS.map((position) => ({ position, card: cardAt(record, position) })).filter(
      ({ card }) => card,
    );
    await this.emit({ type: "phaseChanged", phase: "dealing", deadline: null }, { type: "cardsDealt", cards });
    const shares = record.exchange.shares.map(({ share }) => share);
    await this.emit(
      { type: "phaseChanged", phase: "settlement", deadline: null },
      { type: "roundSettled", result: resultOf(record), payouts: NO_PAYOUTS, shares },
    );
  }

  /** With no showdown, it returns her stakes. */
  pay(showdown = showdownOf(this.view.hands)) {
    const settlement = settleSlip(this.slips.ann, this.view.offers, showdown);
    this.history.push({ ...this.name, at: 0, settlement });
    return this.tell({ bets: this.slips.ann, settlement });
  }

  async voidRound() {
    this.rounds.push({ round: this.view.round, at: 0, player: [], banker: [], winner: null, voidReason: "Oops" });
    await this.pay(null);
    await this.nextRound({ type: "roundVoided", round: this.view.round, reason: "Oops" });
  }

  nextRound(...first) {
    const round = this.view.round + 1;
    this.you = { ...this.you, round, bets: {}, rev: 0, settlement: null };
    return this.emit(
      ...first,
      { type: "roundStarted", round },
      { type: "phaseChanged", phase: "betting", deadline: null },
    );
  }

  /** Up to the moment when it has every share, and so knows the cards. */
  async learnCards(bets) {
    await this.ask(bets);
    await this.list();
  }

  async finish(record) {
    await this.deal(record);
    await this.pay();
  }

  async playRound(bets) {
    await this.learnCards(bets);
    await this.finish();
  }
}
