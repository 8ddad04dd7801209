import type { Kept } from "../../connection/kept.ts";
import type { TableConnection } from "../../connection/table-connection.ts";

const LONGEST_SHOWING_MS = 10_000;

/** Pauses a table that runs by the clock while a paid round is corrected. A pause that it found is left alone. */
export class CorrectionPause {
  /** Commands go one at a time, so that a repeated pause cannot overtake its undoing. */
  #sending: Promise<unknown> = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #wantsPause = true;

  /** `round` is the one in which this tab paused the table, until it has undone that. */
  constructor(
    private readonly connection: TableConnection,
    private readonly round: Kept<number | null>,
  ) {}

  take(): void {
    clearTimeout(this.#timer);
    const { view } = this.connection.state;
    if (view?.mode !== "auto" || (view.paused && this.round.get() === null)) return;
    this.round.set(this.round.get() ?? view.round);
    this.#send(true);
  }

  release(): void {
    clearTimeout(this.#timer);
    const held = this.round.get();
    const { view } = this.connection.state;
    if (held === null || !view || !this.#wantsPause) return;
    // The clock may have opened one more round before the pause arrived. Any later pause is somebody else's.
    if (view.round > held + 1) this.round.set(null);
    else this.#send(false);
  }

  /** A clock that has run out opens the next round as soon as it may, and nobody would see the new result. */
  releaseAfterResult(): void {
    const { view } = this.connection.state;
    if (!view || this.round.get() === null) return;
    const showingMs = Math.min(view.timing.resultMs, LONGEST_SHOWING_MS);
    const leftMs = (view.deadline ?? 0) - this.connection.serverNow();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.release(), leftMs < showingMs ? showingMs : 0);
  }

  /** Once the round has gone, there is no result to wait for. */
  review(): void {
    if (this.connection.state.view?.round !== this.round.get()) this.release();
  }

  #send(paused: boolean): void {
    this.#wantsPause = paused;
    this.#sending = this.#sending.then(async () => {
      const { ok } = await this.connection.send("dealer:pause", { paused });
      if (ok && !paused && !this.#wantsPause) this.round.set(null);
    });
  }
}
