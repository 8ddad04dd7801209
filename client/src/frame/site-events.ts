import { claimedExpiryOf, type ErrorBody, ownerOf } from "@baccarat/shared";
import type { EventDetails } from "../embed/messages.ts";
import { errorText } from "../features/requests/errors.ts";
import { isReasonToWatch, isTokenRefused, type Session } from "../features/stage/session.ts";

/** Time for the site to fetch a new token, even where timers run only once a minute. */
const WARN_BEFORE_MS = 120_000;
const LOOK_EVERY_MS = 5_000;

/** Makes the element's events from what the screen shows, so that none is ahead of the cards. */
export class SiteEvents {
  /** What each round has been told as, by member, table and round. It outlasts a change of token. */
  readonly #nets = new Map<string, number>();
  readonly #visited = new Set<string>();
  #lastBalance = "";

  constructor(
    private readonly tell: <Name extends keyof EventDetails>(name: Name, detail: EventDetails[Name]) => void,
    /** The site's present one, or empty. */
    private readonly givenToken: () => string,
  ) {}

  balance(token: string, balance: number): void {
    const told = `${ownerOf(token)} ${balance}`;
    if (token !== this.givenToken() || told === this.#lastBalance) return;
    this.#lastBalance = told;
    this.tell("balance", { balance });
  }

  refusal(error: ErrorBody): void {
    const code = isTokenRefused(error) ? "bad-token" : error.code;
    if (code === "bad-token" && error.details?.kind === "expired") this.tell("expired", {});
    else if (!isReasonToWatch(error)) this.tell("error", { code, message: errorText(error) });
  }

  /** Returns the function that ends it. */
  follow({ token = "", connection, presenter, reporter }: Session): () => void {
    const isGiven = (): boolean => token === this.givenToken();
    let isRefused = false;
    const hearConnection = (): void => {
      const { status, error, view, you } = connection.state;
      if (!isGiven()) return;
      if (status === "refused" && error && !isRefused) this.refusal(error);
      isRefused = status === "refused";
      if (!view || !you) return;
      // A round that was paid before the member came is old news, or each reload would tell it again.
      const visit = `${ownerOf(token)} ${view.id}`;
      if (!this.#visited.has(visit) && you.settlement) this.#nets.set(`${visit} ${you.round}`, you.settlement.net);
      this.#visited.add(visit);
    };
    let isWarned = false;
    const watchExpiry = (): void => {
      if (isWarned || !token || !isGiven() || connection.state.status !== "live") return;
      const leftMs = claimedExpiryOf(token) - connection.serverNow();
      isWarned = leftMs > 0 && leftMs < WARN_BEFORE_MS;
      if (isWarned) this.tell("expired", {});
    };
    const hearScreen = (): void => {
      hearConnection();
      watchExpiry();
      const { view, you } = presenter.$state.get();
      if (!isGiven() || !view) return;
      for (const report of reporter.$reports.get()) {
        if (report.kind === "played" && report.entry.winner && report.round < view.round)
          this.#result(token, view.id, report.round, report.entry.settlement.net);
      }
      if (you?.settlement) this.#result(token, view.id, you.round, you.settlement.net);
      if (you) this.balance(token, you.balance);
    };
    const timer = setInterval(watchExpiry, LOOK_EVERY_MS);
    const stops = [presenter.$state.listen(hearScreen), reporter.$reports.listen(hearScreen)];
    return () => {
      clearInterval(timer);
      for (const stop of stops) stop();
    };
  }

  #result(token: string, table: string, round: number, roundNet: number): void {
    const key = `${ownerOf(token)} ${table} ${round}`;
    const before = this.#nets.get(key);
    if (before === roundNet) return;
    this.#nets.set(key, roundNet);
    const isCorrection = before !== undefined;
    this.tell("result", {
      table,
      round,
      net: roundNet - (before ?? 0),
      roundNet,
      ...(isCorrection && { correction: true }),
    });
  }
}
