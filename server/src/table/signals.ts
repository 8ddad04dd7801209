import {
  type Answer,
  checkHolder,
  checkMute,
  heldHand,
  type Payload,
  PEEL_GAP_MS,
  type Peel,
  refuse,
  type SignalName,
} from "@baccarat/shared";
import { elapsedMs } from "../clock.ts";
import { tooMany } from "../costs/allowance.ts";
import { type Signal, signalTo } from "../store/repositories/channels.ts";
import type { Messages } from "../store/store.ts";
import type { TableState } from "../store/table-state.ts";
import { connections } from "./timing.ts";

export type SignalRequest = { [Name in SignalName]: { name: Name; payload: Payload<Name>; guest: string } }[SignalName];

/** Each signal is a write for every connection, so a table's peels, and its reactions, cost 2,000 a second at most. */
const GAP_MS_A_CONNECTION = 0.5;
/** A whole table may clap at once. */
const REACTIONS_AT_ONCE = 14;

/** Passes on a table's peels and reactions, which are never stored. The larger its crowd, the fewer. */
export class Signals {
  /** Set while the gap after a peel lasts. */
  #gap: NodeJS.Timeout | undefined;
  /** The latest of those that came in the gap. It goes next, so that a card is never left bent. */
  #nextPeel: Peel | null = null;
  #reactionsPaidAt = 0;

  constructor(
    private readonly messages: Messages,
    private readonly state: () => TableState,
  ) {}

  pass({ name, payload, guest }: SignalRequest): Answer {
    const { view, seats } = this.state();
    const who = seats.get(guest);
    if (!who) return refuse("not-seated");
    const refused = name === "card:peel" ? checkHolder(view, guest, payload.position) : checkMute(view, guest);
    if (refused) return refused;
    if (name === "card:peel") {
      this.#nextPeel = payload;
      if (!this.#gap) this.#sendPeel();
      return { ok: true };
    }
    const [now, gapMs] = [elapsedMs(), this.#gapMs()];
    if (this.#reactionsPaidAt - now >= REACTIONS_AT_ONCE * gapMs) return tooMany("reactions", 1);
    this.#reactionsPaidAt = Math.max(now, this.#reactionsPaidAt) + gapMs;
    this.#send(["table:reaction", { ...payload, guest, name: who.name }]);
    return { ok: true };
  }

  #gapMs(): number {
    return Math.max(PEEL_GAP_MS, GAP_MS_A_CONNECTION * connections(this.state().view.crowd));
  }

  #sendPeel(): void {
    const peel = this.#nextPeel;
    this.#nextPeel = null;
    this.#gap = undefined;
    if (!peel || !heldHand(this.state().view)?.positions.includes(peel.position)) return;
    this.#send(["table:peel", peel]);
    this.#gap = setTimeout(() => this.#sendPeel(), this.#gapMs()).unref();
  }

  #send(signal: Signal): void {
    // One that is lost is not missed.
    this.messages.publish(...signalTo(signal)).catch(() => {});
  }
}
