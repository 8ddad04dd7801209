import {
  type CreditLine,
  exactOdds,
  MAX_SESSION_LINES,
  type Page,
  type PlaySession,
  type RoundLine,
  SESSION_GAP_MS,
  type StatementLine,
  type Terms,
} from "@baccarat/shared";
import { readRounds, readShoe } from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import { readStatement } from "./statement.ts";

const LINES_A_READ = 100;
const OPENINGS: StatementLine["kind"][] = ["welcome", "reset", "broughtForward"];

/** Newest first, and one more than is kept if there is one. */
export async function readLatestRun(store: Store, room: string, guest: string): Promise<StatementLine[]> {
  const run: StatementLine[] = [];
  let before: string | null = null;
  do {
    const page: Page<StatementLine, string> = await readStatement(store, room, guest, {
      limit: LINES_A_READ,
      ...(before && { before }),
    });
    for (const line of page.items) {
      const pauseMs = (run.at(-1) ?? line).at - line.at;
      if (OPENINGS.includes(line.kind) || pauseMs >= SESSION_GAP_MS || run.length > MAX_SESSION_LINES) return run;
      run.push(line);
    }
    before = page.next;
  } while (before);
  return run;
}

/** Goes by the pay lines and decks that each round was played with, which the table may have changed since. */
class Expectations {
  readonly #decks = new Map<string, number | undefined>();
  readonly #edges = new Map<string, number>();

  constructor(private readonly store: Store) {}

  /** Null if the round's shoe has been pruned. */
  async of({ table, shoe, round, winner, settlement }: RoundLine): Promise<number | null> {
    if (!winner) return 0;
    const key = `${table} ${shoe}`;
    if (!this.#decks.has(key)) this.#decks.set(key, (await readShoe(this.store, table, String(shoe)))?.decks);
    const decks = this.#decks.get(key);
    const terms = (await readRounds(this.store, table, round, 1))?.[0]?.terms;
    if (!decks || !terms) return null;
    const stakeOn = ({ bet }: Terms): number => settlement.bets.find((each) => each.bet === bet)?.stake ?? 0;
    return terms.reduce((net, each) => net - stakeOn(each) * this.#edge(each, decks), 0);
  }

  #edge(terms: Terms, decks: number): number {
    const key = JSON.stringify([terms, decks]);
    const edge = this.#edges.get(key) ?? exactOdds([terms], decks).bets[0]?.houseEdge ?? 0;
    this.#edges.set(key, edge);
    return edge;
  }
}

/** Newest first. A round that was paid again counts once, as it now stands. */
export function withCorrectionsMerged(lines: StatementLine[]): (CreditLine | RoundLine)[] {
  const corrected = new Set<string>();
  const merged: (CreditLine | RoundLine)[] = [];
  for (const line of lines) {
    if (!("settlement" in line)) merged.push(line);
    else if (!corrected.has(`${line.table} ${line.round}`)) {
      corrected.add(`${line.table} ${line.round}`);
      merged.push({ ...line, kind: "round", amount: line.settlement.net });
    }
  }
  // Each total follows from the one after it.
  let total = lines[0]?.total ?? 0;
  return merged.map((line) => {
    total -= line.amount;
    return { ...line, total: total + line.amount };
  });
}

export async function readPlaySession(store: Store, room: string, guest: string): Promise<PlaySession> {
  const run = await readLatestRun(store, room, guest);
  const expectations = new Expectations(store);
  const lines: PlaySession["lines"] = [];
  const whole = withCorrectionsMerged(run.slice(0, MAX_SESSION_LINES));
  for (const line of whole) {
    if (line.kind !== "round") {
      lines.push(line);
      continue;
    }
    const expected = await expectations.of(line);
    if (expected === null) break;
    const { kind, at, amount, total, table, round, winner, settlement } = line;
    const { staked, commission } = settlement;
    lines.push({ kind, at, amount, total, table, round, winner, staked, commission, expected });
  }
  return { isCutShort: lines.length < whole.length || run.length > MAX_SESSION_LINES, lines: lines.reverse() };
}
