import type { Answer } from "@baccarat/shared";
import { channelIn, type Messages } from "../store/store.ts";
import type { Presence } from "../table/attendance.ts";
import type { TableRequest } from "../table/requests.ts";
import type { SignalRequest } from "../table/signals.ts";

export type TableMessage = TableRequest | SignalRequest | { name: "presence"; presence: Presence };

/** Null means that the node does not run the table, so the message can go elsewhere. */
export type Reply = Answer | null;

type Envelope = { number: number; table: string; message: TableMessage } | { number: number; reply: Reply };

/** Messages for one shard's tables and replies between nodes, through that shard. Delivery is not promised, so senders time out. */
export class Mailbox {
  readonly #outgoing = new Map<string, Envelope[]>();
  readonly #awaited = new Map<number, { from: string; finish: (reply: Reply) => void; lost: Answer }>();
  #lastNumber = 0;

  constructor(
    private readonly messages: Messages,
    private readonly shard: string,
    private readonly node: string,
    private readonly serve: (table: string, message: TableMessage, from: string) => Promise<Reply>,
  ) {}

  open(): Promise<void> {
    return this.messages.subscribe(this.#channelOf(this.node), (json) => {
      const { from, envelopes } = JSON.parse(json) as { from: string; envelopes: Envelope[] };
      for (const envelope of envelopes) this.#receive(from, envelope);
    });
  }

  async close(): Promise<void> {
    this.messages.unsubscribe(this.#channelOf(this.node));
    await this.#flush();
  }

  /** Resolves with `lost` if no reply comes in time. */
  send(to: string, table: string, message: TableMessage, timeoutMs: number, lost: Answer): Promise<Reply> {
    const number = ++this.#lastNumber;
    return new Promise((resolve) => {
      const finish = (reply: Reply): void => {
        clearTimeout(timer);
        this.#awaited.delete(number);
        resolve(reply);
      };
      const timer = setTimeout(finish, timeoutMs, lost);
      this.#awaited.set(number, { from: to, finish, lost });
      this.#post(to, { number, table, message });
    });
  }

  /** Stops waiting for any node but these. */
  awaitOnly(nodes: string[]): void {
    for (const { from, finish, lost } of this.#awaited.values()) if (!nodes.includes(from)) finish(lost);
  }

  #channelOf(node: string): string {
    return channelIn(this.shard, `node:${node}`);
  }

  async #flush(): Promise<void> {
    const bundles = [...this.#outgoing];
    this.#outgoing.clear();
    await Promise.allSettled(
      bundles.map(([to, envelopes]) =>
        this.messages.publish(this.#channelOf(to), JSON.stringify({ from: this.node, envelopes })),
      ),
    );
  }

  #receive(from: string, envelope: Envelope): void {
    const { number } = envelope;
    if ("reply" in envelope) this.#awaited.get(number)?.finish(envelope.reply);
    else void this.serve(envelope.table, envelope.message, from).then((reply) => this.#post(from, { number, reply }));
  }

  #post(to: string, envelope: Envelope): void {
    if (this.#outgoing.size === 0) setImmediate(() => void this.#flush());
    const envelopes = this.#outgoing.get(to);
    if (envelopes) envelopes.push(envelope);
    else this.#outgoing.set(to, [envelope]);
  }
}
