import {
  cardsAreProven,
  cardsInOrder,
  Refusal,
  type ShoeRecord,
  type ShoeVerdict,
  type ShoeWitness,
  type TableView,
  verifyShoe,
} from "@baccarat/shared";
import { atom } from "nanostores";
import type { Kept } from "../../browser/stored.ts";
import { randomHex } from "../../connection/random.ts";
import type { TableConnection } from "../../connection/table-connection.ts";

/** What this browser saw of one shoe, and what came of checking it. */
export interface WitnessedShoe {
  number: number;
  seen: Omit<ShoeWitness, "cut">;
  /** The accepted cuts of every player who uses this browser. */
  cuts: string[];
  lastRound: number;
  /** The first round whose cards did not match the commitment. */
  brokenRound?: number;
  verdict?: ShoeVerdict;
  /** The server says that it has dropped the record for its age. */
  isPruned?: true;
  /** The failure has been read and dismissed. */
  acknowledged?: true;
}

export interface Audit {
  /** Whether the cards of this round match the commitment; null where there are none to check. */
  proof: { round: number; holds: boolean } | null;
  /** Newest first. */
  shoes: WitnessedShoe[];
}

const SHOES_KEPT = 6;

export function hasFailed(shoe: WitnessedShoe): boolean {
  return shoe.brokenRound !== undefined || shoe.verdict?.ok === false;
}

/** The server now has another shoe under this number: it has cheated, or its data was erased. */
export function wasReplaced({ verdict }: WitnessedShoe): boolean {
  return verdict?.ok === false && verdict.fault === "seedCommitmentChanged";
}

/** Cuts each shoe, notes what the server commits to and deals, and holds the published record against the notes. */
export class ShoeAuditor {
  readonly $state = atom<Audit>({ proof: null, shoes: [] });
  readonly #table: Pick<TableConnection, "state" | "send">;
  readonly #notebook: Kept<WitnessedShoe[]>;
  readonly #fetchRecord: (shoe: number) => Promise<ShoeRecord>;
  /** The seed commitments of the shoes that an earlier visit gave a verdict on. */
  readonly #oldNews: Set<WitnessedShoe["seen"]["seedCommitment"]>;
  #checked: TableView | null = null;
  #cutShoe = 0;
  #proof: Audit["proof"] = null;

  constructor(
    table: Pick<TableConnection, "state" | "send">,
    notebook: Kept<WitnessedShoe[]>,
    fetchRecord: (shoe: number) => Promise<ShoeRecord>,
  ) {
    this.#table = table;
    this.#notebook = notebook;
    this.#fetchRecord = fetchRecord;
    this.#oldNews = new Set(notebook.get().flatMap(({ verdict, seen }) => (verdict ? [seen.seedCommitment] : [])));
  }

  /** Whether it has passed its checks during this visit, which can be before the screen has caught up. */
  isNewlyVerified(shoe: WitnessedShoe): boolean {
    return !!shoe.verdict && !hasFailed(shoe) && !this.#oldNews.has(shoe.seen.seedCommitment);
  }

  /** Call after every change of the connection's state. */
  sync(): void {
    const { view, role, error } = this.#table.state;
    // A closed table refuses a join, but still gives its shoes' records.
    if (error?.code === "table-closed") this.#verifyBefore(Number.POSITIVE_INFINITY);
    if (!view) return;
    const before = this.#checked;
    this.#checked = view;
    // A table's round only rises, so notes from later rounds are of an earlier server at the same address.
    const isOfThisTable = ({ lastRound, seen }: WitnessedShoe): boolean =>
      lastRound <= view.round || seen.seedCommitment === view.currentShoe.seedCommitment;
    if (!before) this.#write(this.#notebook.get().filter(isOfThisTable));
    if (view.hands !== before?.hands || view.currentShoe !== before.currentShoe) this.#witness(view);
    if (role === "player" && view.phase === "shuffling") void this.#cut(view);
    const isNews = view.round !== before?.round || view.currentShoe.number !== before.currentShoe.number;
    if (isNews || view.closed !== before.closed) {
      this.#verifyBefore(view.closed ? Number.POSITIVE_INFINITY : view.currentShoe.number);
    }
  }

  acknowledge(number: number): void {
    const shoes = this.#notebook.get();
    const isMoot = (shoe: WitnessedShoe): boolean => shoe.number === number && wasReplaced(shoe);
    if (!shoes.some(isMoot)) {
      this.#amend(number, () => ({ acknowledged: true }));
      return;
    }
    // The notes are of a shoe that is gone, so the one in its place is witnessed afresh.
    this.#write(shoes.filter((shoe) => !isMoot(shoe)));
    if (this.#checked) this.#witness(this.#checked);
  }

  #witness(view: TableView): void {
    const { number, seedCommitment, orderCommitment, burnCard } = view.currentShoe;
    this.#proof = null;
    if (!seedCommitment) {
      this.#write(this.#notebook.get());
      return;
    }
    const cards = cardsInOrder(view.hands);
    this.#amend(number, ({ seen: noted, brokenRound }) => {
      if (noted.seedCommitment && noted.seedCommitment !== seedCommitment) {
        return { verdict: { ok: false, fault: "seedCommitmentChanged" } };
      }
      // What was seen first stands, so that a server cannot swap a commitment or a card later.
      const earlier = noted.rounds?.[view.round] ?? [];
      const rounds = {
        ...noted.rounds,
        ...(cards.length > 0 && { [view.round]: [...earlier, ...cards.slice(earlier.length)] }),
      };
      const seen = {
        seedCommitment,
        ...(orderCommitment && burnCard && { orderCommitment, burnCard }),
        ...noted,
        rounds,
      };
      const holds = cardsAreProven(view) === true && seen.orderCommitment === orderCommitment;
      if (cards.length > 0) this.#proof = { round: view.round, holds };
      return {
        seen,
        lastRound: view.round,
        ...(cards.length > 0 && !holds && { brokenRound: brokenRound ?? view.round }),
      };
    });
  }

  /** The cut is made only after the seed commitment is noted, so the seed cannot have been chosen to suit it. */
  async #cut({ currentShoe: { number, seedCommitment } }: TableView): Promise<void> {
    if (!seedCommitment || this.#cutShoe === number) return;
    this.#cutShoe = number;
    const cut = randomHex(16);
    const answer = await this.#table.send("shoe:cut", { cut });
    if (answer.ok) this.#amend(number, ({ cuts }) => ({ cuts: [...cuts, cut] }));
  }

  #verifyBefore(shoeInPlay: number): void {
    for (const { number, verdict, isPruned } of this.#notebook.get()) {
      if (verdict || isPruned || number >= shoeInPlay) continue;
      this.#fetchRecord(number).then(
        (record) =>
          this.#amend(number, ({ seen, cuts }) => {
            const cut = cuts.find((each) => !record.cuts.includes(each));
            return { verdict: verifyShoe(record, { ...seen, ...(cut && { cut }) }) };
          }),
        // After any other failure the shoe stays unverified, and its record is asked for again in the next round.
        (thrown) => {
          if (thrown instanceof Refusal && thrown.error.details?.kind === "pruned")
            this.#amend(number, () => ({ isPruned: true }));
        },
      );
    }
  }

  #amend(number: number, change: (shoe: WitnessedShoe) => Partial<WitnessedShoe>): void {
    const shoes = this.#notebook.get();
    const shoe = shoes.find((each) => each.number === number) ?? { number, seen: {}, cuts: [], lastRound: 0 };
    const amended = [{ ...shoe, ...change(shoe) }, ...shoes.filter((each) => each !== shoe)];
    this.#write(amended.sort((a, b) => b.number - a.number).slice(0, SHOES_KEPT));
  }

  #write(shoes: WitnessedShoe[]): void {
    this.#notebook.set(shoes);
    this.$state.set({ proof: this.#proof, shoes });
  }
}
