import { PEEL_GAP_MS, type Peel } from "@baccarat/shared";
import type { Link } from "./link.ts";

/** Sends a finger's moves no more often than a table passes them on, and always the last. */
export class PeelSender {
  #next: Peel | null = null;
  #gap: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly link: Link) {}

  send(peel: Peel): void {
    this.#next = { ...peel, amount: Number(peel.amount.toFixed(3)) };
    if (!this.#gap) this.#flush();
  }

  #flush(): void {
    if (this.#next) this.link.signal("card:peel", this.#next);
    this.#gap = this.#next ? setTimeout(() => this.#flush(), PEEL_GAP_MS) : undefined;
    this.#next = null;
  }
}
