import { settingsOf } from "../protocol/settings.ts";
import type { Slip } from "../rules/bets.ts";
import { CHIP, formatChips } from "../rules/money.ts";
import { MAX_DECKS } from "../rules/shoe.ts";
import { type HouseRules, VARIANT_IDS, type VariantId } from "../rules/variants.ts";
import { type Bettor, OwnBettor, type OwnSystem, SystemBettor } from "./bettors.ts";
import { Cashier } from "./cashier.ts";
import { FastShoe } from "./fast-shoe.ts";
import { newSeed } from "./random.ts";
import { type RareLoss, rareLossOf } from "./rare-loss.ts";
import { type Bar, Downsampler, Histogram } from "./summaries.ts";
import { PICKS, type SidePick, SYSTEM_IDS, SYSTEMS, type SystemId } from "./systems.ts";

/** Amounts are in hundredths of a chip. */
export interface SimulationOptions {
  shoes: number;
  system?: SystemId | OwnSystem | undefined;
  /** What a built-in system multiplies. */
  bet?: Slip | undefined;
  pick?: SidePick | undefined;
  variant?: VariantId | undefined;
  rules?: HouseRules | undefined;
  decks?: number | undefined;
  sessionShoes?: number | undefined;
  /** What each session starts with. Without it the chips never run out. */
  bankroll?: number | undefined;
  /** For every bet, in place of a standard table's maximums. */
  max?: number | undefined;
  seed?: string | number | undefined;
}

export interface SimulationReport {
  seed: string;
  shoes: number;
  sessions: number;
  /** Those with a stake, pushes included. */
  rounds: number;
  wagered: number;
  net: number;
  /** `net` over `wagered`. */
  perChip: number;
  interval: { low: number; high: number; confidence: number };
  /** Of the bets made, weighted by their stakes. `perChip` tends to minus this. */
  houseEdge: number;
  /** The share of sessions that ended with a gain. */
  ahead: number;
  /** The share that ended behind, unable to cover the next stake. */
  ruined: number;
  /** The sums of the sessions that ended ahead, and of those that ended behind. */
  won: number;
  lost: number;
  /** The largest fall from a session's high point. */
  worstDrawdown: number;
  /** For a built-in system on one bet, until the run has met a loss of that size or a ruin. */
  rareLoss: RareLoss | null;
  /** The nets that sessions ended with. */
  endings: Bar[];
  /** The first sessions, as `[round, net]`. */
  paths: [number, number][][];
  /** The whole run, as `[wagered, net, expected net]`. */
  total: [number, number, number][];
}

/** With the usual 95%, one run in twenty would seem to disagree with the exact edge. */
const CONFIDENCE = 0.999;
const DEVIATIONS = 3.2905;
const PATHS_KEPT = 40;

const OPTION_NAMES = "shoes system bet pick variant rules decks sessionShoes bankroll max seed".split(" ");
const RULE_NAMES = ["bankerPay", "sideBets", "pays"];

function checkOptions(options: SimulationOptions): void {
  const { shoes, sessionShoes = 1, system = "flat", pick = "fixed", variant = "mini", bankroll, max } = options;
  for (const [name, value] of Object.entries({ shoes, sessionShoes, bankroll: bankroll ?? 1, max: max ?? 1 })) {
    if (!Number.isSafeInteger(value) || value < 1)
      throw new RangeError(`${name} is a whole number above 0, not ${value}`);
  }
  const among = (name: string, value: unknown, ids: readonly unknown[]): void => {
    if (!ids.includes(value)) throw new RangeError(`There is no ${name} called "${value}", only ${ids.join(", ")}`);
  };
  if (typeof system !== "function") among("system", system, SYSTEM_IDS);
  else if (options.bet ?? options.pick)
    throw new RangeError("A function chooses its own bets, so it takes no bet or pick");
  for (const name of Object.keys(options)) among("option", name, OPTION_NAMES);
  for (const name of Object.keys(options.rules ?? {})) among("house rule", name, RULE_NAMES);
  among("pick", pick, PICKS);
  among("variant", variant, VARIANT_IDS);
  if (shoes % sessionShoes !== 0) throw new RangeError(`${shoes} shoes do not divide into sessions of ${sessionShoes}`);
  if (max !== undefined && max % CHIP !== 0)
    throw new RangeError(`The maximum is whole chips, not ${formatChips(max)}`);
}

/** A run that can be played a part at a time, to show its progress. The parts' sizes do not change its result. */
export class Simulation {
  readonly #seed: string;
  readonly #shoesWanted: number;
  readonly #sessionShoes: number;
  readonly #bankroll: number;
  readonly #shoe: FastShoe;
  readonly #bettor: Bettor;
  readonly #cashier: Cashier;
  readonly #stakes: Float64Array;
  readonly #counts = { shoes: 0, sessions: 0, rounds: 0, ahead: 0, ruined: 0, won: 0, lost: 0, worstDrawdown: 0 };
  readonly #endings = new Histogram();
  readonly #total = new Downsampler<SimulationReport["total"][number]>();
  readonly #paths: SimulationReport["paths"] = [];
  readonly #session = { round: 0, net: 0, peak: 0, isRuined: false };
  readonly #rareLoss: RareLoss | null = null;
  #path: Downsampler<[number, number]> | null = null;

  constructor(options: SimulationOptions) {
    checkOptions(options);
    const { system = "flat", bet = {}, pick = "fixed", variant = "mini", decks = MAX_DECKS, rules, max } = options;
    this.#seed = String(options.seed ?? newSeed());
    this.#shoesWanted = options.shoes;
    this.#sessionShoes = options.sessionShoes ?? 1;
    this.#bankroll = options.bankroll ?? Number.POSITIVE_INFINITY;
    this.#shoe = new FastShoe(decks, this.#seed);
    // Whoever tests a system chooses the table by its first stake, so there is no minimum to meet.
    const offers = settingsOf({ ...rules, name: "", variant }).offers.map((offer) => ({
      ...offer,
      min: CHIP,
      max: max ?? offer.max,
    }));
    this.#bettor =
      typeof system === "function"
        ? new OwnBettor(system, offers, this.#shoe)
        : new SystemBettor(system, bet, pick, offers);
    this.#cashier = new Cashier(this.#bettor.offers, decks);
    this.#stakes = new Float64Array(this.#bettor.offers.length);
    if (typeof system === "function") return;
    this.#bettor.bet(this.#stakes, 0);
    const first = this.#stakes.reduce((sum, stake) => sum + stake);
    if (first > this.#bankroll) {
      throw new RangeError(
        `A bankroll of ${formatChips(this.#bankroll)} cannot cover the first bet of ${formatChips(first)}`,
      );
    }
    const [base = 0, ...others] = Object.values(bet);
    if (others.length > 0) return;
    // A stake that moves is on each hand about half of the time.
    const { chancesOfLoss } = this.#cashier;
    const chanceOfLoss = chancesOfLoss.reduce((sum, chance) => sum + chance) / chancesOfLoss.length;
    const most = Math.min(...this.#bettor.offers.map((offer) => offer.max));
    const progression = SYSTEMS[system](Math.ceil(most / base));
    this.#rareLoss = rareLossOf(progression, { base, max: most, bankroll: this.#bankroll, chanceOfLoss });
  }

  /** From 0 to 1. */
  get progress(): number {
    return this.#counts.shoes / this.#shoesWanted;
  }

  /** Plays up to this many more shoes. */
  play(shoes = this.#shoesWanted): void {
    const counts = this.#counts;
    for (const end = Math.min(counts.shoes + shoes, this.#shoesWanted); counts.shoes < end; ) {
      this.#total.offer(this.#totalPoint);
      if (counts.shoes % this.#sessionShoes === 0) this.#startSession();
      // After ruin too, so that a seed gives every system the same shoes.
      this.#shoe.shuffle();
      if (!this.#session.isRuined) this.#playShoe();
      if (++counts.shoes % this.#sessionShoes === 0) this.#endSession();
    }
  }

  readonly #totalPoint = (): [number, number, number] => [
    this.#cashier.wagered,
    this.#cashier.net,
    this.#cashier.expected,
  ];
  readonly #pathPoint = (): [number, number] => [this.#session.round, this.#session.net];

  #startSession(): void {
    Object.assign(this.#session, { round: 0, net: 0, peak: 0, isRuined: false });
    this.#path = this.#paths.length < PATHS_KEPT ? new Downsampler() : null;
    this.#bettor.startSession();
  }

  #playShoe(): void {
    const session = this.#session;
    const counts = this.#counts;
    const stakes = this.#stakes;
    this.#bettor.startShoe();
    while (!this.#shoe.isOver) {
      this.#bettor.bet(stakes, session.net);
      let staked = 0;
      for (let place = 0; place < stakes.length; place++) staked += stakes[place] as number;
      session.isRuined = staked > this.#bankroll + session.net;
      if (session.isRuined) return;
      this.#path?.offer(this.#pathPoint);
      const ending = this.#shoe.deal();
      const net = this.#cashier.settle(stakes, ending);
      this.#bettor.see(ending, net);
      if (staked > 0) counts.rounds++;
      session.round++;
      session.net += net;
      session.peak = Math.max(session.peak, session.net);
      counts.worstDrawdown = Math.max(counts.worstDrawdown, session.peak - session.net);
    }
  }

  #endSession(): void {
    const { net, isRuined } = this.#session;
    this.#counts.sessions++;
    if (net > 0) this.#counts.ahead++;
    this.#counts.won += Math.max(0, net);
    this.#counts.lost += Math.max(0, -net);
    if ((isRuined && net <= 0) || this.#bankroll + net < CHIP) this.#counts.ruined++;
    this.#endings.add(net);
    if (this.#path) this.#paths.push([...this.#path.points, this.#pathPoint()]);
  }

  #rareLossToCome(): RareLoss | null {
    const { shoes, rounds, ruined, worstDrawdown } = this.#counts;
    const loss = this.#rareLoss;
    const fitsInSession = loss && loss.losses <= (rounds / shoes) * this.#sessionShoes;
    return fitsInSession && ruined === 0 && worstDrawdown < loss.cost ? loss : null;
  }

  report(): SimulationReport {
    const { wagered, net, expected, deviation } = this.#cashier;
    const { sessions, ahead, ruined } = this.#counts;
    const perChip = (amount: number): number => (wagered > 0 ? amount / wagered : 0);
    const margin = DEVIATIONS * deviation;
    return {
      seed: this.#seed,
      ...this.#counts,
      wagered,
      net,
      perChip: perChip(net),
      interval: { low: Math.max(-1, perChip(net - margin)), high: perChip(net + margin), confidence: CONFIDENCE },
      houseEdge: perChip(-expected),
      ahead: ahead / (sessions || 1),
      ruined: ruined / (sessions || 1),
      rareLoss: this.#rareLossToCome(),
      endings: this.#endings.bars(),
      paths: [...this.#paths],
      total: [...this.#total.points, this.#totalPoint()],
    };
  }
}

/** Plays a betting system through shuffled shoes. Throws a `RangeError` that names what a table would not allow. */
export function simulate(options: SimulationOptions): SimulationReport {
  const simulation = new Simulation(options);
  simulation.play();
  return simulation.report();
}
