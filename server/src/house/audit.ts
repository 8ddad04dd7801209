import { isDeepStrictEqual } from "node:util";
import {
  cardsInOrder,
  dealRound,
  explainShoeFault,
  formatChips,
  type HistoryEntry,
  nextPosition,
  resultOf,
  settleSlip,
  showdownOf,
  slipTotal,
  verifyShoe,
} from "@baccarat/shared";
import { historyOf, LEDGER, PLAYERS, roundsOf, shoesOf, slipsOf, VERSIONS } from "../store/layout.ts";
import { HOUSE_ACCOUNT, type LedgerLine, post } from "../store/ledger.ts";
import type { StoredRound, StoredShoe, StoredSlip } from "../store/records.ts";
import { ACCOUNTS, linesOf, type Posting, parseAccount, type Snapshot, type Store } from "../store/store.ts";

export interface AuditReport {
  accounts: number;
  entries: number;
  rounds: number;
  slips: number;
  shoes: number;
  problems: string[];
}

/** What one player's chips did in one round: still in escrow, lost, and won. */
type Flow = [held: number, lost: number, won: number];

const slipName = (table: string | undefined, round: number | undefined, player: string): string =>
  `Table ${table}, round ${round}, player ${player}`;

/** Works from one snapshot, so it may run beside live servers. */
class Audit {
  readonly report: AuditReport = { accounts: 0, entries: 0, rounds: 0, slips: 0, shoes: 0, problems: [] };
  readonly #docs = new Map<string, Map<string, string>>();
  readonly #lengths: Map<string, number>;
  readonly #flows = new Map<string, Flow>();
  readonly #rounds = new Map<string, StoredRound[]>();

  constructor(
    private readonly store: Store,
    { docs, logs }: Snapshot,
  ) {
    for (const [collection, key, value] of docs) this.#docs.set(collection, this.#in(collection).set(key, value));
    this.#lengths = new Map(logs);
  }

  async run(): Promise<AuditReport> {
    this.#checkAccounts(await this.#replayLedger());
    for (const table of this.#in(VERSIONS).keys()) await this.#checkTable(table);
    for (const player of this.#in(PLAYERS).keys()) {
      for await (const entry of this.#read<HistoryEntry>(historyOf(player))) this.#checkPayout(player, entry);
    }
    for (const [name, flow] of this.#flows) {
      if (flow.some((amount) => amount !== 0)) this.#fault(`${name}: the ledger moves chips that no slip accounts for`);
    }
    return this.report;
  }

  #in(collection: string): Map<string, string> {
    return this.#docs.get(collection) ?? new Map();
  }

  async *#read<Line>(log: string): AsyncGenerator<Line> {
    for await (const line of linesOf(this.store, log, this.#lengths.get(log) ?? 0)) yield JSON.parse(line) as Line;
  }

  #fault(problem: string): void {
    this.report.problems.push(problem);
  }

  async #replayLedger(): Promise<Map<string, Posting>> {
    const totals = new Map<string, Posting>();
    for await (const { table, entries } of this.#read<LedgerLine>(LEDGER)) {
      for (const entry of entries) {
        post(totals, entry, table);
        this.report.entries++;
        const [kind, player, amount, round] = entry;
        if (round === undefined) continue;
        const name = slipName(table, round, player);
        const flow = this.#flows.get(name) ?? [0, 0, 0];
        if (kind === "win") flow[2] += amount;
        else flow[0] += kind === "stake" ? amount : -amount;
        if (kind === "lose") flow[1] += amount;
        this.#flows.set(name, flow);
      }
    }
    return totals;
  }

  #checkAccounts(totals: Map<string, Posting>): void {
    const stored = this.#in(ACCOUNTS);
    let sum = 0;
    for (const name of new Set([...stored.keys(), ...totals.keys()])) {
      const account = parseAccount(stored.get(name));
      const expected = totals.get(name);
      for (const field of ["balance", "staked", "net"] as const) {
        const [has, due] = [account[field], expected?.[field] ?? 0];
        if (has !== due)
          this.#fault(`Account ${name}: its ${field} is ${formatChips(has)}, and the ledger gives ${formatChips(due)}`);
      }
      if (name !== HOUSE_ACCOUNT && expected?.needs) this.#fault(`Account ${name}: the ledger takes it below zero`);
      sum += account.balance;
      this.report.accounts++;
    }
    if (sum !== 0) this.#fault(`The accounts sum to ${formatChips(sum)}, not to zero`);
  }

  async #checkTable(table: string): Promise<void> {
    const rounds: StoredRound[] = [];
    for await (const round of this.#read<StoredRound>(roundsOf(table))) {
      rounds.push(round);
      this.report.rounds++;
      if (round.round !== rounds.length) this.#fault(`Table ${table}: round ${round.round} is recorded out of turn`);
      if (round.winner === null) continue;
      const hands = dealRound(cardsInOrder(round));
      const isLawful = !nextPosition(hands) && isDeepStrictEqual(hands, { player: round.player, banker: round.banker });
      if (!isLawful || resultOf(hands).winner !== round.winner) {
        this.#fault(`Table ${table}, round ${round.round}: its cards and winner do not follow the rules`);
      }
    }
    this.#rounds.set(table, rounds);

    for (const stored of this.#in(shoesOf(table)).values()) {
      const shoe = JSON.parse(stored) as StoredShoe;
      if (shoe.kind === "physical" || shoe.roundCount === null) continue;
      const verdict = verifyShoe({
        ...shoe,
        rounds: rounds.slice(shoe.firstRound - 1, shoe.firstRound - 1 + shoe.roundCount),
      });
      if (!verdict.ok) this.#fault(`Table ${table}, shoe ${shoe.number}: ${explainShoeFault(verdict)}`);
      this.report.shoes++;
    }

    for (const [player, stored] of this.#in(slipsOf(table))) {
      const { bets, settlement } = JSON.parse(stored) as StoredSlip;
      if (!settlement) this.#expectFlow(slipName(table, rounds.length + 1, player), [slipTotal(bets), 0, 0]);
    }
  }

  #checkPayout(player: string, { table, round, settlement: recorded }: HistoryEntry): void {
    const name = slipName(table, round, player);
    const played = this.#rounds.get(table)?.[round - 1];
    const slip = Object.fromEntries(recorded.bets.map(({ bet, stake }) => [bet, stake]));
    this.report.slips++;
    try {
      const due = settleSlip(slip, played?.terms ?? [], played?.winner ? showdownOf(played) : null);
      if (!isDeepStrictEqual(due, recorded)) {
        this.#fault(
          `${name}: the history pays ${formatChips(recorded.paid)}, and the cards pay ${formatChips(due.paid)}`,
        );
      }
      const won = due.bets.reduce((sum, bet) => sum + bet.won, 0);
      this.#expectFlow(name, [0, won - due.net, won]);
    } catch (error) {
      this.#fault(`${name}: ${(error as Error).message}`);
    }
  }

  /** Uses the flow up, so that a slip recorded twice is caught too. */
  #expectFlow(name: string, due: Flow): void {
    const found = this.#flows.get(name) ?? [0, 0, 0];
    this.#flows.delete(name);
    if (found.every((amount, index) => amount === due[index])) return;
    const describe = ([held, lost, won]: Flow): string =>
      `${formatChips(held)} held, ${formatChips(lost)} lost and ${formatChips(won)} won`;
    this.#fault(`${name}: the ledger has ${describe(found)}, and the slip gives ${describe(due)}`);
  }
}

/** Recomputes every balance from the ledger, every payout from its cards, and every finished shoe from its seed. */
export async function audit(store: Store): Promise<AuditReport> {
  return new Audit(store, await store.snapshot()).run();
}
