import { isDeepStrictEqual } from "node:util";
import { type Answer, type Contest, checkPlay, refuse, roomOf } from "@baccarat/shared";
import pTimeout from "p-timeout";
import { type Clock, elapsedMs } from "../clock.ts";
import { tooMany } from "../costs/allowance.ts";
import type { RateLimits } from "../limits.ts";
import type { Funds } from "../store/ledger.ts";
import { readContest } from "../store/repositories/contests.ts";
import { saveDraft } from "../store/repositories/drafts.ts";
import { readHeatAt } from "../store/repositories/heats.ts";
import { readVersion } from "../store/repositories/tables.ts";
import { type Lease, type Store, StoreUnavailable } from "../store/store.ts";
import type { TableState } from "../store/table-state.ts";
import type { Telemetry } from "../telemetry.ts";
import type { Attendance, Presence } from "./attendance.ts";
import { needsAdvancing, waitsForStep } from "./contest.ts";
import { Draft } from "./draft.ts";
import { drive, followContest, review } from "./drive.ts";
import { answersDue } from "./exchange.ts";
import { answerOf, type Outcome } from "./receipts.ts";
import { handleRequest, type TableRequest } from "./requests.ts";
import { type SignalRequest, Signals } from "./signals.ts";
import { attendanceOnWaking, fallAsleep, isIdle, nextEventAt, wakeUp } from "./sleep.ts";
import { publishStakes } from "./slips.ts";
import { clockDueAt, connections, tickMs } from "./timing.ts";

/** Few enough that a crowd's next slips are read while these are being stored. */
const REQUESTS_A_COMMIT = 250;
const MAX_QUEUED = 50_000;
/** A longer timer would overflow, and none needs to be. */
const LONGEST_TIMER_MS = 60_000;
/** How long an answer waits for the steps of a contest that its command has let go on. */
const STEPS_WITHIN_MS = 500;

export interface RunnerContext {
  store: Store;
  telemetry: Telemetry;
  newSeed: () => string;
  limits: Pick<RateLimits, "commandsARound" | "chatLinesAFrame">;
  /** Told when the room's contest may have been waiting for this table. Takes its steps, and returns it. */
  advanceContest: (store: Store, room: string) => Promise<Contest | null>;
}

interface Waiting {
  request: TableRequest;
  arrivedAt: number;
  resolve: (answer: Answer) => void;
  /** It threw, so it is left out when its batch is drafted again. */
  isFaulty?: true;
}

/**
 * Feeds one table: it drafts whatever has queued, commits it, and only then answers. After any failed commit it cannot
 * know what the store holds, so it stops for good, and its node claims and loads the table again.
 */
export class TableRunner {
  readonly startedAt = elapsedMs();
  #state: TableState;
  readonly #attendance: Attendance;
  readonly #signals: Signals;
  readonly #queue: Waiting[] = [];
  readonly #chat: Waiting[] = [];
  /** A dealer's advances that closed the bets, and are answered once the cards are dealt. */
  readonly #awaitingCards: (Waiting & { answer: Answer })[] = [];
  #isJustLoaded = true;
  #stakesAreStale = true;
  /** A step of the contest may have been waiting for this table's last commit. */
  #contestIsStale = true;
  #tickAllowedAt = 0;
  #timer: NodeJS.Timeout | undefined;
  #working: Promise<void> | null = null;
  #accepting = true;
  #mustAbandonShoe = false;
  /** How far the clock has been stepped since the deadlines were set. */
  #clockStepMs = 0;
  /** When the table last had a request or anybody at it. */
  #usedAt = elapsedMs();

  /** `onStop` is called if the runner stops by itself: after a failure, or because the table closed. */
  constructor(
    state: TableState,
    readonly lease: Lease,
    private readonly context: RunnerContext,
    private readonly clock: Clock,
    private readonly onStop: () => void,
  ) {
    this.#state = state;
    this.#attendance = attendanceOnWaking(state, clock);
    this.#signals = new Signals(context.store.messages, () => this.#state);
    this.#startWork();
  }

  get isAccepting(): boolean {
    return this.#accepting;
  }

  get isClosed(): boolean {
    return this.#state.view.closed;
  }

  get version(): number {
    return this.#state.version;
  }

  get mustAbandonShoe(): boolean {
    return this.#mustAbandonShoe;
  }

  /** Nobody is here, and nothing is about to happen. */
  get isIdle(): boolean {
    if (connections(this.#state.view.crowd) > 0) return false;
    const hasWork = this.#working !== null || this.#chat.length > 0 || this.#stakesAreStale;
    const dueInMs = nextEventAt(this.#state, this.#attendance, this.clock) - this.clock.now();
    return this.#accepting && !hasWork && isIdle(this.#state.view, elapsedMs() - this.#usedAt, dueInMs);
  }

  submit(request: TableRequest | SignalRequest): Promise<Answer> {
    if (request.name === "card:peel" || request.name === "table:react")
      return Promise.resolve(this.#signals.pass(request));
    if (request.name === "bet:set" || request.name === "bet:ready")
      this.#attendance.noteBet(request.guest, this.#state.view.round);
    return new Promise((resolve) => {
      this.#usedAt = elapsedMs();
      const isChat = request.name === "chat:send";
      if (!this.#accepting || this.#queue.length >= MAX_QUEUED) resolve(refuse("unavailable"));
      else if (isChat && this.#chat.length >= this.context.limits.chatLinesAFrame) {
        resolve(tooMany("chat", 1));
      } else {
        (isChat ? this.#chat : this.#queue).push({ request, arrivedAt: elapsedMs(), resolve });
        // Nothing follows from a share until the last has come or the time is up, so they wait to be one commit.
        const isShare = request.name === "share:commit" || request.name === "share:reveal";
        if (!isShare || this.#queue.length >= answersDue(this.#state)) this.#startWork();
      }
    });
  }

  report(node: string, presence: Presence): void {
    const { reviewAt } = this.#attendance;
    this.#attendance.report(node, presence, elapsedMs());
    if (connections(presence) > 0) this.#usedAt = elapsedMs();
    if (!this.#working && this.#attendance.reviewAt !== reviewAt) this.#setTimer();
  }

  /** For a table just loaded, whose store has lost commits. It comes first in the first commit. */
  abandonShoe(): void {
    this.#mustAbandonShoe = true;
  }

  followClockStep(stepMs: number): void {
    this.#clockStepMs += stepMs;
    if (this.#accepting) this.#startWork();
  }

  /** Takes no more requests, and finishes those that it has. Returns when the table next needs an owner. */
  async stop(maySleep: boolean): Promise<number> {
    const isGoingToSleep = maySleep && this.isIdle;
    this.#accepting = false;
    clearTimeout(this.#timer);
    await this.#working;
    this.#turnAway([]);
    // Its last round may still have to be reported, which only its next owner would do.
    if (this.isClosed) return this.#contestIsStale ? 0 : Number.POSITIVE_INFINITY;
    if (!isGoingToSleep) return 0;
    const draft = this.#newDraft();
    const dueAt = fallAsleep(draft, this.#attendance, this.clock);
    const result = draft.isEmpty ? null : await saveDraft(this.context.store, draft, this.lease);
    return result && result.outcome !== "done" ? 0 : dueAt;
  }

  #newDraft(funds: Funds = new Map()): Draft {
    const { isAway, isAwaited, givesShares, mayHold, hasLetGo } = this.#attendance;
    const { newSeed } = this.context;
    return new Draft(this.#state, {
      now: this.clock.now(),
      newSeed,
      isAway,
      isAwaited,
      givesShares,
      mayHold,
      hasLetGo,
      funds,
    });
  }

  /** Returns whether the room's contest has changed. No draft begins before a freeze that is due. */
  async #readContest(): Promise<boolean> {
    let contest = await readContest(this.context.store, roomOf(this.lease.table));
    const now = this.clock.now();
    const mustAdvance = this.#contestIsStale
      ? needsAdvancing(contest, now)
      : waitsForStep({ ...this.#state, contest }, now);
    if (mustAdvance) contest = await this.#advanceContest();
    const hasChanged = !isDeepStrictEqual(contest, this.#state.contest);
    if (hasChanged) {
      const heat = await readHeatAt(this.context.store, this.lease.table, contest);
      this.#state = { ...this.#state, contest, heat };
    }
    this.#contestIsStale = false;
    return hasChanged;
  }

  #advanceContest(): Promise<Contest | null> {
    return this.context.advanceContest(this.context.store, roomOf(this.lease.table));
  }

  #startWork(): void {
    this.#working ??= this.#work();
  }

  async #work(): Promise<void> {
    let batch: Waiting[] = [];
    try {
      do {
        // Lets every command that has already reached this process share the commit.
        await new Promise((resolve) => setImmediate(resolve));
        const isTick = elapsedMs() >= this.#tickDueAt() || this.#isWokenByCall();
        batch = [...this.#queue.splice(0, REQUESTS_A_COMMIT), ...(isTick ? this.#chat.splice(0) : [])];
        await this.#commit(batch, isTick);
      } while (this.#queue.length > 0 || this.#clockStepMs !== 0 || this.#contestIsStale);
      if (this.isClosed) this.#halt([]);
    } catch (error) {
      const level = error instanceof StoreUnavailable || error instanceof Superseded ? "warn" : "error";
      this.context.telemetry.log[level]({ table: this.lease.table, err: error }, "commit failed");
      this.#halt(batch);
    }
    this.#working = null;
    this.#setTimer();
  }

  async #commit(batch: Waiting[], isTick: boolean): Promise<void> {
    const { store, telemetry } = this.context;
    const funds = new Map<string, number>();
    // A refusal commits nothing, so the store would not catch one that went by an old contest.
    const isHeld = batch.length > 0 && checkPlay(this.#state.view) !== null;
    const isTold = batch.some(({ request }) => request.name === "followContest");
    if (this.#contestIsStale || isHeld || isTold) await this.#readContest();
    for (;;) {
      const draft = this.#newDraft(funds);
      wakeUp(draft);
      const stepMs = this.#clockStepMs;
      if (stepMs !== 0) drive(draft, { type: "CLOCK_STEPPED", byMs: stepMs });
      if (this.#isJustLoaded) drive(draft, { type: "RESUMED" });
      followContest(draft);
      if (this.#mustAbandonShoe) drive(draft, { type: "WENT_BACK" });
      const outcomes = this.#fill(draft, batch, isTick);
      if (!outcomes) {
        draft.discard();
        continue;
      }
      if (!draft.isEmpty) {
        const stopTimer = telemetry.commitSeconds.startTimer();
        const result = await saveDraft(store, draft, this.lease);
        stopTimer();
        if (result.outcome === "short") {
          draft.discard();
          this.#attendance.reviewAt = 0;
          noteShortfalls(funds, result.accounts);
          continue;
        }
        if (result.outcome === "conflict" && (await this.#readContest())) {
          draft.discard();
          this.#attendance.reviewAt = 0;
          funds.clear();
          continue;
        }
        if (result.outcome !== "done") throw new Superseded(result.outcome);
        this.#state = draft.state;
      } else if (outcomes.some((outcome) => !answerOf(outcome).ok)) await this.#checkIsLatest();
      this.#isJustLoaded = false;
      this.#mustAbandonShoe = false;
      this.#clockStepMs -= stepMs;
      this.#noteNews(draft, isTick);
      // So whoever ends the last round can read the results at once. If this fails, the next turn tries again.
      if (this.#contestIsStale && batch.length > 0) {
        const steps = this.#advanceContest().catch(() => null);
        await pTimeout(steps, { milliseconds: STEPS_WITHIN_MS, message: false });
      }
      return this.#answer(batch, outcomes);
    }
  }

  /** A refusal commits nothing, so no fence stops one from a runner whose room has played on at another shard. */
  async #checkIsLatest(): Promise<void> {
    if ((await readVersion(this.context.store, this.lease.table)) !== this.version) throw new Superseded("stale");
  }

  #answer(batch: Waiting[], outcomes: Outcome[]): void {
    const { sharesDue } = this.#state.view;
    if (!sharesDue) for (const { resolve, answer } of this.#awaitingCards.splice(0)) resolve(answer);
    for (const [index, waiting] of batch.entries()) {
      const answer = answerOf(outcomes[index] as Outcome);
      if (sharesDue && answer.ok && waiting.request.name === "dealer:advance")
        this.#awaitingCards.push({ ...waiting, answer });
      else waiting.resolve(answer);
    }
  }

  /** Null if a command threw, and may have left the draft half changed. */
  #fill(draft: Draft, batch: Waiting[], isTick: boolean): Outcome[] | null {
    const { commandsARound } = this.context.limits;
    const { now } = draft.moment;
    let clockHasMoved = false;
    // Once a commit at most, so that each phase gets a frame however short its time is.
    const runClockTo = (time: number): void => {
      const dueAt = clockDueAt(draft.view);
      if (clockHasMoved || time < dueAt) return;
      clockHasMoved = true;
      this.context.telemetry.deadlineLagSeconds.observe((now - dueAt) / 1000);
      drive(draft, { type: "ADVANCE", by: "clock" });
    };
    const outcomes: Outcome[] = [];
    for (const waiting of batch) {
      // A bet counts by when it arrived, not by when its turn in the queue came.
      runClockTo(this.clock.at(waiting.arrivedAt));
      try {
        outcomes.push(waiting.isFaulty ? refuse("internal") : handleRequest(draft, waiting.request, commandsARound));
      } catch (error) {
        this.context.telemetry.log.error({ table: this.lease.table, err: error }, "command failed");
        waiting.isFaulty = true;
        return null;
      }
      // Only now, since a review forgets a caller who has no seat yet.
      if (waiting.request.name === "call") this.#attendance.noteCall(waiting.request, waiting.arrivedAt);
    }
    if (isTick && !draft.view.closed) {
      if (draft.seatsChanged || elapsedMs() >= this.#attendance.reviewAt) this.#attendance.review(draft, elapsedMs());
      publishStakes(draft);
    }
    if (this.#queue.length === 0) runClockTo(now);
    review(draft);
    return outcomes;
  }

  #noteNews(draft: Draft, isTick: boolean): void {
    this.#stakesAreStale = !isTick && (this.#stakesAreStale || draft.slipsChanged || draft.seatsChanged);
    const { contest } = draft.state;
    const { now } = draft.moment;
    if (!draft.journal.isEmpty && waitsForStep(draft.state, now)) this.#contestIsStale = true;
    if (contest !== draft.before.contest && needsAdvancing(contest, now)) this.#contestIsStale = true;
    if (draft.seatsChanged) this.#attendance.reviewAt = 0;
    if (isTick && !draft.isEmpty) this.#tickAllowedAt = elapsedMs() + tickMs(draft.view.crowd);
    for (const { type } of draft.events) {
      if (type === "roundSettled" || type === "roundVoided") this.context.telemetry.rounds.inc();
    }
  }

  /** The caller's bet comes next, so a resting table must open its round in this commit. */
  #isWokenByCall(): boolean {
    return connections(this.#state.view.crowd) === 0 && this.#queue.some(({ request }) => request.name === "call");
  }

  #tickDueAt(): number {
    const hasNews = this.#stakesAreStale || this.#chat.length > 0;
    return Math.max(this.#tickAllowedAt, hasNews ? 0 : this.#attendance.reviewAt);
  }

  #setTimer(): void {
    clearTimeout(this.#timer);
    if (!this.#accepting) return;
    const waitMs = Math.min(clockDueAt(this.#state.view) - this.clock.now(), this.#tickDueAt() - elapsedMs());
    this.#timer = setTimeout(() => this.#startWork(), Math.max(0, Math.min(waitMs, LONGEST_TIMER_MS)));
  }

  #halt(batch: Waiting[]): void {
    this.#accepting = false;
    this.#turnAway(batch);
    this.onStop();
  }

  #turnAway(batch: Waiting[]): void {
    for (const { resolve } of [
      ...batch,
      ...this.#queue.splice(0),
      ...this.#chat.splice(0),
      ...this.#awaitingCards.splice(0),
    ])
      resolve(refuse("unavailable"));
  }
}

/** Another owner, or a commit of our own whose reply was lost, has moved the table on. */
class Superseded extends Error {}

function noteShortfalls(funds: Map<string, number>, short: Map<string, { balance: number }>): void {
  for (const [account, { balance }] of short) {
    // Knowing the balance must help, or the same commit would be tried for ever.
    if (funds.get(account) === balance) throw new Error(`The account ${account} cannot cover this table's ledger`);
    funds.set(account, balance);
  }
}
