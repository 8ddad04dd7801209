import type { Offer } from "../contract/types.ts";
import { checkSlip } from "../protocol/slips.ts";
import type { Slip } from "../rules/bets.ts";
import type { Card } from "../rules/cards.ts";
import { allEndings } from "../rules/endings.ts";
import { type Winner, winnerOf } from "../rules/round.ts";
import type { FastShoe } from "./fast-shoe.ts";
import { type Progression, type SidePick, SYSTEMS, type SystemId } from "./systems.ts";

const WINNERS = allEndings().map(winnerOf);

/** Decides the stakes of a simulation. */
export interface Bettor {
  /** The bets that it may make. */
  readonly offers: readonly Offer[];
  startSession(): void;
  startShoe(): void;
  /** Writes a stake for each of `offers`. */
  bet(stakes: Float64Array, sessionNet: number): void;
  see(ending: number, net: number): void;
}

function check(slip: Slip, offers: readonly Offer[]): void {
  const refused = checkSlip(slip, offers);
  if (refused) throw new RangeError(refused.error.message);
}

/** Multiplies a slip as a system says, up to each bet's maximum. */
export class SystemBettor implements Bettor {
  readonly offers: readonly Offer[];
  /** The first stakes: at the start of a shoe, and after a win for each hand. */
  readonly #slips: Record<"start" | "player" | "banker", Float64Array>;
  readonly #most: Float64Array;
  readonly #start: () => Progression;
  #slip: Float64Array;
  #progression: Progression;

  constructor(system: SystemId, slip: Slip, pick: SidePick, offers: readonly Offer[]) {
    check(slip, offers);
    if (Object.keys(slip).length === 0) throw new RangeError("A system needs a first bet, such as 25 chips on Banker");
    const { player, banker, ...others } = slip;
    if (pick !== "fixed" && !player === !banker) {
      throw new RangeError(`To ${pick} the last winner, give a stake on one of Banker and Player`);
    }
    const on = (side: Winner): Slip => (pick === "fixed" ? slip : { ...others, [side]: player ?? banker });
    const [afterPlayer, afterBanker] = pick === "oppose" ? [on("banker"), on("player")] : [on("player"), on("banker")];
    this.offers = offers.filter(({ bet }) => afterPlayer[bet] ?? afterBanker[bet]);
    const inOrder = (stakes: Slip): Float64Array => Float64Array.from(this.offers, ({ bet }) => stakes[bet] ?? 0);
    this.#slips = { start: inOrder(slip), player: inOrder(afterPlayer), banker: inOrder(afterBanker) };
    this.#slip = this.#slips.start;
    this.#most = Float64Array.from(this.offers, ({ max }) => max);
    const mostUnits = Math.ceil(Math.max(...this.#most) / Math.min(...Object.values(slip)));
    this.#start = () => SYSTEMS[system](mostUnits);
    this.#progression = this.#start();
  }

  startSession(): void {
    this.#progression = this.#start();
  }

  startShoe(): void {
    this.#slip = this.#slips.start;
  }

  bet(stakes: Float64Array): void {
    const { units } = this.#progression;
    for (let place = 0; place < stakes.length; place++) {
      const first = this.#slip[place] as number;
      stakes[place] = first && Math.min(first * units, this.#most[place] as number);
    }
  }

  see(ending: number, net: number): void {
    if (net !== 0) this.#progression.after(net > 0);
    const winner = WINNERS[ending];
    if (winner !== "tie") this.#slip = winner === "banker" ? this.#slips.banker : this.#slips.player;
  }
}

/** All that somebody at the table could know before a round. */
export interface Situation {
  /** Rounds so far in this session. At 0, a function that keeps notes should clear them. */
  round: number;
  /** Of this shoe so far. The list is reused, so copy it to keep it. */
  winners: readonly Winner[];
  /** The session's round before. */
  last: { slip: Slip; net: number } | null;
  /** The session's result so far. */
  net: number;
  /** The burn card that was shown, and this shoe's dealt cards. */
  seen: () => Card[];
}

/** An empty slip sits the round out. */
export type OwnSystem = (situation: Situation) => Slip;

export class OwnBettor implements Bettor {
  #round = 0;
  #winners: Winner[] = [];
  #slip: Slip = {};
  #last: Situation["last"] = null;
  #burned = 0;

  constructor(
    private readonly system: OwnSystem,
    readonly offers: readonly Offer[],
    private readonly shoe: FastShoe,
  ) {}

  startSession(): void {
    this.#round = 0;
    this.#last = null;
  }

  startShoe(): void {
    this.#winners = [];
    this.#burned = this.shoe.cardsGone;
  }

  readonly #seen = (): Card[] => [...this.shoe.named(0, 1), ...this.shoe.named(this.#burned, this.shoe.cardsGone)];

  bet(stakes: Float64Array, net: number): void {
    const slip = this.system({ round: this.#round, winners: this.#winners, last: this.#last, net, seen: this.#seen });
    if (slip?.constructor !== Object)
      throw new RangeError(`A system returns a slip such as {banker: 2500} or {}, not ${slip}`);
    check(slip, this.offers);
    this.#slip = slip;
    for (const [place, { bet }] of this.offers.entries()) stakes[place] = slip[bet] ?? 0;
  }

  see(ending: number, net: number): void {
    this.#round++;
    this.#winners.push(WINNERS[ending] as Winner);
    this.#last = { slip: this.#slip, net };
  }
}
