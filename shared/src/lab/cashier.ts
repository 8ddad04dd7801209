import { allEndings } from "../rules/endings.ts";
import { CHIP } from "../rules/money.ts";
import { countFreshShoe } from "../rules/odds.ts";
import { settleSlip } from "../rules/settlement.ts";
import type { Terms } from "../rules/variants.ts";

const sumOf = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0);

/** Pays rounds by their endings, and keeps what the exact odds need to say how far luck could have moved the total. */
export class Cashier {
  wagered = 0;
  net = 0;
  /** For each bet, leaving pushes out. */
  readonly chancesOfLoss: number[];
  /** For each bet, the net on one chip at each ending. */
  readonly #nets: Int32Array[];
  readonly #means: number[];
  readonly #covariances: number[];
  readonly #chips: Float64Array;
  /** For each two bets, the sum over rounds of the product of their chips. */
  readonly #products: Float64Array;

  constructor(table: readonly Terms[], decks: number) {
    const endings = allEndings();
    this.#nets = table.map(({ bet }) =>
      Int32Array.from(endings, (each) => settleSlip({ [bet]: CHIP }, table, each).net),
    );
    const ways = countFreshShoe(decks).counts;
    const meanOf = (valueAt: (ending: number) => number): number =>
      sumOf(ways.map((count, ending) => count * valueAt(ending))) / sumOf(ways);
    this.#means = this.#nets.map((nets) => meanOf((ending) => nets[ending] as number));
    this.chancesOfLoss = this.#nets.map(
      (nets) =>
        meanOf((ending) => Number((nets[ending] as number) < 0)) / meanOf((ending) => Number(nets[ending] !== 0)),
    );
    const deviations = this.#nets.map(
      (nets, bet) => (ending: number) => (nets[ending] as number) - (this.#means[bet] as number),
    );
    this.#covariances = deviations.flatMap((one) =>
      deviations.map((other) => meanOf((ending) => one(ending) * other(ending))),
    );
    this.#chips = new Float64Array(table.length);
    this.#products = new Float64Array(table.length ** 2);
  }

  /** Returns the round's net. */
  settle(stakes: Float64Array, ending: number): number {
    const count = stakes.length;
    let net = 0;
    for (let bet = 0; bet < count; bet++) {
      const stake = stakes[bet] as number;
      if (stake === 0) continue;
      const chips = stake / CHIP;
      net += chips * ((this.#nets[bet] as Int32Array)[ending] as number);
      this.wagered += stake;
      (this.#chips[bet] as number) += chips;
      for (let other = 0; other < count; other++) {
        (this.#products[bet * count + other] as number) += (chips * (stakes[other] as number)) / CHIP;
      }
    }
    this.net += net;
    return net;
  }

  /** What these stakes come to on average, off the top of a fresh shoe. */
  get expected(): number {
    return sumOf(this.#chips.map((chips, bet) => chips * (this.#means[bet] as number)));
  }

  /** The standard deviation of `net`. A sample's own would be far too small until its rare disaster had come. */
  get deviation(): number {
    return Math.sqrt(sumOf(this.#products.map((product, pair) => product * (this.#covariances[pair] as number))));
  }
}
