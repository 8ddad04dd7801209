import {
  type Answer,
  awaitedCard,
  type Card,
  cardsInOrder,
  type ErrorBody,
  isCardPhase,
  parseCard,
  parseTypedCard,
  type TableView,
} from "@baccarat/shared";
import { atom, type WritableAtom } from "nanostores";
import type { Kept } from "../../connection/kept.ts";
import type { TableConnection } from "../../connection/table-connection.ts";
import type { Repayment } from "./repayment.ts";

/** Why entry has stopped. `cards` were not entered, and after them each later one would land a place too early. */
export type Stop = { cards: Card[] } & (
  | { kind: "notACard"; typed: string }
  | { kind: "notTaken"; error: ErrorBody }
  /** Betting had not closed. */
  | { kind: "early" }
  /** The page was left before the server had taken them. */
  | { kind: "interrupted" }
);

/** What the dealer must be told, though entry goes on. */
export type Warning =
  | { kind: "refused"; error: ErrorBody }
  /** The hands were complete. */
  | { kind: "surplus"; cards: Card[] }
  | { kind: "exhausted"; card: Card };

/** The queue, noted for the tab with how many cards were on the felt ahead of it. */
export interface Unsent {
  round: number;
  ahead: number;
  cards: Card[];
}

export interface EntryState {
  /** The start of a card. */
  typed: string;
  /** Cards that the server has yet to take, oldest first. */
  queued: Card[];
  stop: Stop | null;
  warning: Warning | null;
}

/** On a number pad, 0 alone is a ten. */
export function readCard(typed: string): Card | null {
  return parseCard(typed.trim().replace(/^0/, "T"));
}

/** Another console, or the clock, took the step first. */
const TAKEN_ALREADY = ["wrong-phase", "wrong-round"];

const CARDS_NAMED = 6;

const isSuit = (character: string): boolean => !!parseTypedCard(`A${character}`)?.suit;

function interruption(view: TableView | null, unsent: Unsent | null): Stop | null {
  if (!view || unsent?.round !== view.round) return null;
  const cards = unsent.cards.slice(Math.max(0, cardsInOrder(view.hands).length - unsent.ahead));
  return cards.length > 0 ? { kind: "interrupted", cards } : null;
}

/** Turns keys and taps into cards, and sends them one at a time, since a scanner is faster than a round trip. */
export class CardEntry {
  readonly $state: WritableAtom<EntryState>;
  /** The step that the dealer last took, which the next card waits for. */
  #stepping: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly connection: TableConnection,
    private readonly unsent: Kept<Unsent | null>,
    private readonly repayment: Repayment,
  ) {
    this.$state = atom<EntryState>({
      typed: "",
      queued: [],
      stop: interruption(connection.state.view, unsent.get()),
      warning: null,
    });
  }

  warn(warning: Warning | null): void {
    this.#update({ warning });
  }

  setTyped(typed: string): void {
    this.#update({ typed });
  }

  /** A suit ends a card. Whatever came before it is kept whole, so that "12S" is never taken for "2S". */
  type(character: string): void {
    this.setTyped(this.$state.get().typed + character.toUpperCase());
    if (isSuit(character)) this.finish();
  }

  finish(): void {
    const { typed, queued, stop } = this.$state.get();
    if (!typed) return;
    const card = readCard(typed);
    if (stop) this.#update({ typed: "", stop: { ...stop, cards: stop.cards.concat(card ?? []).slice(-CARDS_NAMED) } });
    else if (!card) this.#update({ typed: "", stop: { kind: "notACard", typed, cards: [] } });
    else {
      this.#update({ typed: "", queued: [...queued, card] });
      if (queued.length === 0) void this.#sendQueued();
    }
  }

  /** Drops what is half typed, and lets entry go on after a card that was not entered. */
  resume(): void {
    const { warning } = this.$state.get();
    this.#update({ typed: "", stop: null, warning: warning?.kind === "exhausted" ? warning : null });
  }

  /** What was typed belongs to one round, and cards that came early belong to the one that is starting. */
  startRound(): void {
    if (this.$state.get().stop?.kind !== "early") this.resume();
  }

  /** Takes the step that follows the view on screen, which is what the dealer has checked. */
  advanceFrom(view: TableView): void {
    if (this.$state.get().queued.length > 0) return;
    const { phase, step } = view;
    const pays = isCardPhase(view) && !awaitedCard(view);
    this.#update({ typed: "", warning: null, ...(pays && { stop: null }) });
    this.#stepping = this.connection.send("dealer:advance", { phase, step }).then(async (answer) => {
      if (answer.ok) await this.#viewAfter(step);
      else if (!TAKEN_ALREADY.includes(answer.error.code)) this.warn({ kind: "refused", error: answer.error });
    });
  }

  /** An answer can come before its frame, and the next card must be sent against the new view. */
  async #viewAfter(step: number): Promise<void> {
    await this.connection.until((view) => view.step > step).catch(() => null);
  }

  #update(change: Partial<EntryState>): void {
    const before = this.$state.get();
    this.$state.set({ ...before, ...change });
    const { queued, stop } = this.$state.get();
    const { view, status } = this.connection.state;
    // A second reload must find an interruption too, and a console that is closing hands its cards back to nobody.
    if (!view || status === "closed" || stop?.kind === "interrupted") return;
    // The card that is on its way may show on the felt before it leaves the queue.
    const noted = before.queued[0] && queued.length >= before.queued.length ? this.unsent.get() : null;
    const ahead = noted?.ahead ?? cardsInOrder(view.hands).length;
    this.unsent.set(queued.length > 0 ? { round: view.round, ahead, cards: queued } : null);
  }

  async #sendQueued(): Promise<void> {
    for (let card = this.$state.get().queued[0]; card; card = this.$state.get().queued[0]) {
      const answer = await this.#send(card);
      if (answer?.ok) this.#update({ queued: this.$state.get().queued.slice(1) });
      else this.#giveUp(answer?.error ?? null);
    }
  }

  /** The cards behind a refused one would land in the wrong places, so they are all handed back. */
  #giveUp(error: ErrorBody | null): void {
    const { stop, warning, queued } = this.$state.get();
    const { view } = this.connection.state;
    const cards = [...queued, ...(stop?.cards ?? [])];
    if (error) this.#update({ queued: [], stop: { kind: "notTaken", cards, error } });
    else if (view && (isCardPhase(view) || this.repayment.$state.get().draft)) {
      const earlier = warning?.kind === "surplus" ? warning.cards : [];
      this.#update({ queued: [], warning: { kind: "surplus", cards: [...earlier, ...queued].slice(-CARDS_NAMED) } });
    } else this.#update({ queued: [], stop: { kind: "early", cards } });
  }

  async #send(card: Card): Promise<Answer | null> {
    await this.#stepping;
    if (this.repayment.enter(card)) return { ok: true };
    const { connection } = this;
    const { view } = connection.state;
    const position = view && awaitedCard(view);
    if (!view || !position) return null;
    // A third card opens its own phase. One is still awaited, so this step can never be the one that pays.
    const answer: Answer<{ warning?: unknown }> = view.due
      ? await connection.enterCard(position, card)
      : await connection.advance();
    if (!answer.ok) return answer;
    if (answer.warning) this.warn({ kind: "exhausted", card });
    await this.#viewAfter(view.step);
    return view.due ? answer : this.#send(card);
  }
}
