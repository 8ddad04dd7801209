import {
  type Answer,
  commitToShare,
  digestOf,
  type Exchange,
  hashPayTable,
  hashSlip,
  isWellFormed,
  type Slip,
  slipText,
  type TableView,
  type You,
} from "@baccarat/shared";
import { randomHex } from "./random.ts";
import type { Reveal, ShareNotebook } from "./share-notes.ts";

/** How the giver reaches its table. */
export interface GiverChannel {
  table: string;
  commit(commitment: string): Promise<Answer<{ salt: string }>>;
  reveal(share: string): Promise<Answer>;
  offer(): Promise<Answer>;
  /** The slips that the table may hold in place of `you.bets`. */
  slipsInDoubt(): readonly { bets: Slip }[];
  /** Asks for `follow` to be called again. */
  onNews(): void;
}

/** A share that nobody else has seen. `salt` comes with the answer to its commitment. */
interface SecretShare {
  round: number;
  share: string;
  commitment: string;
  salt?: string;
}

/** Gives this device's share of each round, for one digest only. docs/fairness.md has the steps. */
export class ShareGiver {
  /** Never stored: a copy of the tab, or a reload after a failed write, would take it for secret when it is not. */
  #secret: SecretShare | null = null;
  /** So as to send a share once. A reloaded page sends it again, for the same digest. */
  #sentShare: string | null = null;
  #isOffering = false;

  constructor(
    private readonly channel: GiverChannel,
    private readonly notebook: ShareNotebook,
  ) {}

  /** Call after every change, while this device is seated and its link is up. */
  follow(view: TableView, you: You, guest: string): void {
    const { round, sharesDue, exchange, silent } = view;
    if (silent?.includes(guest)) this.#offer();
    if (!sharesDue?.asked.includes(guest)) return;
    const noted = this.notebook.revealIn(round);
    if (!exchange) {
      if (!noted && this.#secret?.round !== round) this.#commit(round, guest);
      return;
    }
    const reveal = noted ?? this.#agreeTo(exchange, view, you, guest);
    if (!reveal || reveal.share === this.#sentShare) return;
    if (reveal.digest !== digestOf({ table: this.channel.table, round }, exchange)) return;
    this.#sentShare = reveal.share;
    void this.channel.reveal(reveal.share);
  }

  #offer(): void {
    if (this.#isOffering) return;
    this.#isOffering = true;
    // After a refusal, the next change tries again.
    void this.channel.offer().then(() => (this.#isOffering = false));
  }

  #commit(round: number, guest: string): void {
    const share = randomHex(16);
    const commitment = commitToShare({ table: this.channel.table, round }, guest, share);
    const secret: SecretShare = { round, share, commitment };
    this.#secret = secret;
    void this.channel.commit(commitment).then((answer) => {
      if (answer.ok) secret.salt = answer.salt;
      this.channel.onNews();
    });
  }

  /** Notes the list, if it has this device's commitment and slip, and the table's own cards and pay. */
  #agreeTo(exchange: Exchange, { round, currentShoe, offers }: TableView, you: You, guest: string): Reveal | null {
    if (this.#secret?.round !== round || !isWellFormed(exchange)) return null;
    const { share, commitment, salt } = this.#secret;
    const own = exchange.shares.find((listed) => listed.guest === guest);
    if (salt === undefined || own?.commitment !== commitment) return null;
    if (exchange.left !== currentShoe.left || exchange.payTable !== hashPayTable(offers)) return null;
    const slips = [you, ...this.channel.slipsInDoubt()];
    const bets = slips.find((slip) => hashSlip(salt, guest, slipText(slip.bets)) === own.slip)?.bets;
    if (!bets) return null;
    const digest = digestOf({ table: this.channel.table, round }, exchange);
    const reveal = { round, share, digest, bets, terms: offers.filter(({ bet }) => bets[bet]) };
    this.notebook.addReveal(reveal);
    this.#secret = null;
    return reveal;
  }
}
