import {
  type HistoryEntry,
  type HistoryPage,
  isBettingOpen,
  Refusal,
  type Slip,
  slipOf,
  slipTotal,
} from "@baccarat/shared";
import { atom } from "nanostores";
import type { Kept } from "../../connection/kept.ts";
import { sleep } from "../../connection/sleep.ts";
import type { SentSlip } from "../../connection/slip-keeper.ts";
import type { TableState } from "../../connection/table-connection.ts";
import { hasClosed } from "../table/session.ts";
import { isSame } from "./slips.ts";

/** What this tab last knew of a round. */
interface Watch {
  round: number;
  /** From before the round was settled, so the history need be read no further back. */
  balanceVersion: number;
  /** What the player believed was theirs: the unconfirmed wish if there was one, or else the table's slip. */
  expected: Slip;
  /** The slips that were sent and are unaccounted for. With none, an unconfirmed wish has never reached the table. */
  doubts: readonly SentSlip[];
  isUnconfirmed: boolean;
  isResultSeen: boolean;
  /** It was paid again. The next round may follow at once, so that is told again then. */
  isRepaid?: boolean;
}

/** The rounds from a watched one up to, but not including, `until`. */
type Gap = Watch & { until: number };

/** Kept for the tab, so that it outlasts a reload and a visit to the lobby. */
export interface RoundNotes {
  watch: Watch | null;
  gaps: Gap[];
  lastPlayed: Slip;
}

export const NO_NOTES: RoundNotes = { watch: null, gaps: [], lastPlayed: {} };

export type Report = {
  round: number;
} /** `differs` is a slip that is not as it was when the page was left, within one round. */ & (
  | { kind: "unknown" | "notPlayed" | "notKept" | "differs" }
  | { kind: "played"; entry: HistoryEntry; change: "changeLost" | "changeDiffers" | null }
);

const RETRY_MS = 1_500;

/** Says, from the player's history, what came of each round whose end this tab did not show. */
export class RoundReporter {
  readonly $reports = atom<Report[]>([]);
  #known: Report[] = [];
  /** The player has touched their chips since the last report, so it can go when this round does. */
  #hasActed = false;
  #isReading = false;
  #isStopped = false;
  #hasJoined = false;
  /** The round whose settlement or void has arrived, and is on its way to the screen. */
  #endHeard = 0;

  constructor(
    private readonly table: string,
    private readonly notes: Kept<RoundNotes>,
    private readonly readHistory: (before: number | null) => Promise<HistoryPage>,
    private readonly slipsInDoubt: () => readonly SentSlip[],
    /** `lastPlayed` may have changed. */
    private readonly onRead: () => void,
  ) {}

  /** Empty while a missed round may have had a later one. */
  readonly lastPlayed = (): Slip => {
    const { gaps, lastPlayed } = this.notes.get();
    return gaps.length > 0 ? {} : lastPlayed;
  };

  /** Call after every change of the connection's state or of the wish. `isUnbroken` says that a frame caused it. */
  follow({ view, you, error }: TableState, wish: Slip | null, isUnbroken = false): void {
    const isClosed = hasClosed({ view, error });
    const round = isClosed ? Number.MAX_SAFE_INTEGER : view?.round;
    if (round === undefined) return;
    let { watch, gaps, lastPlayed } = this.notes.get();
    if (watch && watch.round !== round) {
      const hasEndHeard = this.#endHeard === watch.round || view?.lastVoid?.round === watch.round;
      const isTold = (hasEndHeard && !watch.isRepaid) || slipTotal(watch.expected) === 0;
      const isFollowed = isUnbroken && round === watch.round + 1 && isTold && !watch.isUnconfirmed;
      if (!isFollowed && round > watch.round) gaps = [...gaps, { ...watch, until: round }];
      if (this.#hasActed) this.dismiss();
      watch = null;
    }
    this.#hasActed ||= wish !== null;
    if (view && you && !isClosed) {
      const doubts = this.slipsInDoubt();
      // While a slip may still arrive, the editor takes the wish up again, and tells what comes of it.
      if (!this.#hasJoined && watch && doubts.length === 0 && !isSame(watch.expected, you.bets)) {
        this.#known.push({ round, kind: "differs" });
        this.#present();
      }
      this.#hasJoined = true;
      const { balanceVersion, isResultSeen } = watch ?? { ...you, isResultSeen: false };
      watch = {
        round,
        balanceVersion,
        expected: wish ?? you.bets,
        doubts: doubts.map((slip) => ({ ...slip })),
        isUnconfirmed: wish !== null,
        isResultSeen,
        isRepaid: !!view.repaid,
      };
      if (!isBettingOpen(view) && slipTotal(you.bets) > 0) lastPlayed = you.bets;
      if (you.settlement) this.#endHeard = round;
    }
    this.#note({ watch, gaps, lastPlayed });
    void this.#readGaps();
  }

  /** The screen has shown the player's result. */
  resultSeen(round: number): void {
    const notes = this.notes.get();
    if (notes.watch?.round === round) this.#note({ ...notes, watch: { ...notes.watch, isResultSeen: true } });
  }

  dismiss(): void {
    this.#known = [];
    this.#present();
  }

  stop(): void {
    this.#isStopped = true;
  }

  #note(notes: RoundNotes): void {
    if (JSON.stringify(notes) !== JSON.stringify(this.notes.get())) this.notes.set(notes);
  }

  async #readGaps(): Promise<void> {
    const first = (): Gap | undefined => (this.#isStopped ? undefined : this.notes.get().gaps[0]);
    if (!first()) return;
    this.#present();
    if (this.#isReading) return;
    this.#isReading = true;
    for (let gap = first(); gap; gap = first()) {
      try {
        const { entries, isWhole } = await this.#entriesIn(gap);
        if (!this.#isStopped) this.#report(gap, entries, isWhole);
      } catch (thrown) {
        if (!(thrown instanceof Refusal)) throw thrown;
        await sleep(RETRY_MS);
      }
    }
    this.#isReading = false;
  }

  async #entriesIn({ round, until, balanceVersion }: Gap): Promise<{ entries: HistoryEntry[]; isWhole: boolean }> {
    const entries: HistoryEntry[] = [];
    let before: number | null = null;
    let isWhole = true;
    do {
      const { items, next, prunedThrough = 0 }: HistoryPage = await this.readHistory(before);
      entries.push(...items.filter((each) => each.table === this.table && each.round >= round && each.round < until));
      isWhole = prunedThrough <= balanceVersion;
      before = items.some((each) => each.balanceVersion < balanceVersion) ? null : next;
    } while (before !== null);
    return { entries: entries.reverse(), isWhole };
  }

  #report(gap: Gap, entries: HistoryEntry[], isWhole: boolean): void {
    const { round, expected, doubts, isUnconfirmed, isResultSeen, until } = gap;
    if (entries[0]?.round !== round) {
      if (isWhole && slipTotal(expected) > 0) this.#known.push({ round, kind: "notPlayed" });
      if (!isWhole && !isResultSeen && (isUnconfirmed || slipTotal(expected) > 0))
        this.#known.push({ round, kind: "notKept" });
    }
    for (const entry of entries) {
      const isWatched = entry.round === round;
      const played = slipOf(entry.settlement);
      const differs = isWatched && isUnconfirmed && !isSame(expected, played);
      const change = differs ? (doubts.length === 0 ? "changeLost" : "changeDiffers") : null;
      // A table that closes takes its last result off the screen at once.
      const isOldNews = isWatched && isResultSeen && !entry.repaid && until !== Number.MAX_SAFE_INTEGER;
      if (change || !isOldNews) this.#known.push({ round: entry.round, kind: "played", entry, change });
    }
    this.#hasActed = false;
    const notes = this.notes.get();
    const last = entries.at(-1);
    const lastPlayed = last && this.#endHeard < until ? slipOf(last.settlement) : notes.lastPlayed;
    this.#note({ ...notes, gaps: notes.gaps.slice(1), lastPlayed });
    this.#present();
    this.onRead();
  }

  #present(): void {
    const open = this.notes.get().gaps.filter((gap) => !gap.isResultSeen);
    const unknown = open.filter(({ expected, isUnconfirmed }) => isUnconfirmed || slipTotal(expected) > 0);
    this.$reports.set([...this.#known, ...unknown.map(({ round }): Report => ({ round, kind: "unknown" }))]);
  }
}
