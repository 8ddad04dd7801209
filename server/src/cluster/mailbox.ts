import type { Answer } from "@baccarat/shared";
import type { Messages } from "../store/store.ts";
import type { Presence } from "../table/attendance.ts";
import type { TableRequest } from "../table/requests.ts";
import type { SignalRequest } from "../table/signals.ts";

export type TableMessage = TableRequest | SignalRequest | { name: "presence"; presence: Presence };

/** Null means that the node does not run the table, so the message can go elsewhere. */
export type Reply = Answer | null;

type Letter = { number: number; table: string; message: TableMessage } | { number: number; reply: Reply };

const channelOf = (node: string): string => `node:${node}`;

/** Messages for tables and replies between nodes, through the store. Delivery is not promised, so senders time out. */
export class Mailbox {
  readonly #outgoing = new Map<string, Letter[]>();
  readonly #awaited = new Map<number, { from: string; finish: (reply: Reply) => void; lost: Answer }>();
  #lastNumber = 0;

  constructor(
    private readonly messages: Messages,
    private readonly node: string,
    private readonly serve: (table: string, message: TableMessage, from: string) => Promise<Reply>,
  ) {}

  open(): Promise<void> {
    return this.messages.subscribe(channelOf(this.node), (json) => {
      const { from, letters } = JSON.parse(json) as { from: string; letters: Letter[] };
      for (const letter of letters) this.#receive(from, letter);
    });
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

  /** Sends what is waiting now, rather than at the end of this turn of the event loop. */
  async flush(): Promise<void> {
    const bundles = [...this.#outgoing];
    this.#outgoing.clear();
    await Promise.allSettled(
      bundles.map(([to, letters]) =>
        this.messages.publish(channelOf(to), JSON.stringify({ from: this.node, letters })),
      ),
    );
  }

  #receive(from: string, letter: Letter): void {
    const { number } = letter;
    if ("reply" in letter) this.#awaited.get(number)?.finish(letter.reply);
    else void this.serve(letter.table, letter.message, from).then((reply) => this.#post(from, { number, reply }));
  }

  #post(to: string, letter: Letter): void {
    if (this.#outgoing.size === 0) setImmediate(() => void this.flush());
    const letters = this.#outgoing.get(to);
    if (letters) letters.push(letter);
    else this.#outgoing.set(to, [letter]);
  }
}
