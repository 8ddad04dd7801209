import { hash } from "node:crypto";
import { formatChips } from "@baccarat/shared";

/** What one guest's chips did in one round: still in escrow, lost, and won. */
export type Flow = [held: number, lost: number, won: number];

export interface Stake {
  table: string;
  round: number;
  guest: string;
}

export const nameOf = ({ table, round, guest }: Stake): string => `Table ${table}, round ${round}, player ${guest}`;

/** Holds what the ledger moved against what the slips say that it should have, and the slips paid against those fixed. */
export interface Flows {
  moved(stake: Stake, flow: Flow): void;
  expect(stake: Stake, flow: Flow): void;
  /** Both take a `slipText`. Every slip that was fixed comes before any that was paid. */
  fixed(stake: Stake, slip: string): void;
  paid(stake: Stake, slip: string): void;
}

/**
 * One number a guest, however long they have played. Each amount is multiplied by a 52-bit hash of its round and its
 * kind, and each slip counts as a hash of itself and its round, so the sum comes back to zero only if every round agrees.
 */
export class FlowDigests implements Flows {
  readonly #sums = new Map<string, bigint>();
  #round = "";
  #weights: bigint[] = [];

  moved(stake: Stake, flow: Flow): void {
    this.#add(stake, flow, 1n);
  }

  expect(stake: Stake, flow: Flow): void {
    this.#add(stake, flow, -1n);
  }

  fixed(stake: Stake, slip: string): void {
    this.#addSlip(stake, slip, 1n);
  }

  paid(stake: Stake, slip: string): void {
    this.#addSlip(stake, slip, -1n);
  }

  suspects(): string[] {
    return [...this.#sums].filter(([, sum]) => sum !== 0n).map(([guest]) => guest);
  }

  #addSlip({ table, round, guest }: Stake, slip: string, sign: bigint): void {
    const weight = BigInt(`0x${hash("sha256", `${table} ${round} ${slip}`).slice(0, 13)}`);
    this.#sums.set(guest, (this.#sums.get(guest) ?? 0n) + sign * weight);
  }

  #add({ table, round, guest }: Stake, flow: Flow, sign: bigint): void {
    if (this.#round !== `${table} ${round}`) {
      this.#round = `${table} ${round}`;
      const digest = hash("sha256", this.#round);
      this.#weights = [0, 13, 26].map((start) => BigInt(`0x${digest.slice(start, start + 13)}`));
    }
    let sum = 0n;
    // A damaged amount may be no whole number. Whatever else it is, its account's check reports it.
    for (const [index, amount] of flow.entries()) sum += (this.#weights[index] ?? 0n) * BigInt(Math.ceil(amount) || 0);
    this.#sums.set(guest, (this.#sums.get(guest) ?? 0n) + sign * sum);
  }
}

function describe([held, lost, won]: Flow): string {
  return `${formatChips(held)} held, ${formatChips(lost)} lost and ${formatChips(won)} won`;
}

/** Every round of a few guests, to name the ones that disagree. */
export class ExactFlows implements Flows {
  readonly #flows = new Map<string, Flow>();
  readonly #fixed = new Map<string, string>();

  constructor(
    private readonly guests: Set<string>,
    private readonly fault: (problem: string) => void,
  ) {}

  moved(stake: Stake, [held, lost, won]: Flow): void {
    if (!this.guests.has(stake.guest)) return;
    const sum = this.#flows.get(nameOf(stake)) ?? [0, 0, 0];
    this.#flows.set(nameOf(stake), [sum[0] + held, sum[1] + lost, sum[2] + won]);
  }

  /** Uses the flow up, so that a slip recorded twice is caught too. */
  expect(stake: Stake, due: Flow): void {
    if (!this.guests.has(stake.guest)) return;
    const name = nameOf(stake);
    const found = this.#flows.get(name) ?? [0, 0, 0];
    this.#flows.delete(name);
    if (found.every((amount, index) => amount === due[index])) return;
    this.fault(`${name}: the ledger has ${describe(found)}, and the slip gives ${describe(due)}`);
  }

  fixed(stake: Stake, slip: string): void {
    if (this.guests.has(stake.guest)) this.#fixed.set(nameOf(stake), slip);
  }

  paid(stake: Stake, slip: string): void {
    if (!this.guests.has(stake.guest)) return;
    const name = nameOf(stake);
    const fixed = this.#fixed.get(name);
    this.#fixed.delete(name);
    if (fixed !== slip) this.fault(`${name}: the slip that was paid is ${slip}, and ${fixed ?? "none"} was fixed`);
  }

  reportUnused(): void {
    for (const [name, slip] of this.#fixed) this.fault(`${name}: the slip ${slip} was fixed, and never paid`);
    for (const [name, flow] of this.#flows) {
      if (flow.some((amount) => amount !== 0)) this.fault(`${name}: the ledger moves chips that no slip accounts for`);
    }
  }
}
