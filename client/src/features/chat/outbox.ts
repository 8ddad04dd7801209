import { type ErrorBody, tidyLine } from "@baccarat/shared";
import { atom, type WritableAtom } from "nanostores";
import type { Stored } from "../../browser/stored.ts";
import type { Kept } from "../../connection/kept.ts";
import type { TableConnection } from "../../connection/table-connection.ts";

export interface Line {
  text: string;
  /** The number of the last message in the chat when this was typed. */
  after: number;
  /** Why it will not be sent. With no error, the page was left while it was waiting. */
  unsent?: { error: ErrorBody | null };
}

/** A line is broadcast up to half a second after it is accepted. */
const BROADCAST_MS = 1_000;

/** The player's chat lines that are not in the table's chat yet. They are sent one at a time, to keep their order. */
export class Outbox {
  readonly $lines: WritableAtom<Line[]>;
  #sending: Promise<void> = Promise.resolve();

  constructor(
    private readonly connection: TableConnection,
    private readonly kept: Kept<Line[]>,
  ) {
    this.$lines = atom<Line[]>(kept.get().map((line) => ({ unsent: { error: null }, ...line })));
    connection.subscribe(() => this.#drop((line) => this.#isPosted(line)));
  }

  /** A line that is waiting already is not sent again. */
  say(typed: string): void {
    const line = { text: tidyLine(typed), after: this.connection.state.view?.chat.at(-1)?.number ?? 0 };
    if (this.$lines.get().some(({ text }) => text === line.text)) return;
    this.#set([...this.$lines.get(), line]);
    this.#sending = this.#sending.then(() => this.#send(line));
  }

  /** Hands the unsent lines back, to be edited or sent again. */
  takeUnsent(): Line[] {
    const unsent = this.$lines.get().filter((line) => line.unsent);
    this.#drop((line) => unsent.includes(line));
    return unsent;
  }

  async #send(line: Line): Promise<void> {
    for (;;) {
      const answer = await this.connection.send("chat:send", { text: line.text });
      if (this.connection.state.status === "closed") return;
      if (answer.ok || this.#isPosted(line)) break;
      // Its receipt lasts two rounds. After that, only the chat itself shows whether it was posted.
      if (answer.error.code === "wrong-round") continue;
      this.#set(this.$lines.get().map((each) => (each === line ? { ...line, unsent: { error: answer.error } } : each)));
      return;
    }
    setTimeout(() => this.#drop((each) => each === line), BROADCAST_MS);
  }

  #isPosted({ text, after }: Line): boolean {
    const { view, guest } = this.connection.state;
    const chat = view?.chat ?? [];
    return chat.some((message) => message.number > after && message.from.id === guest && message.text === text);
  }

  #drop(isDone: (line: Line) => boolean): void {
    if (this.$lines.get().some(isDone)) this.#set(this.$lines.get().filter((line) => !isDone(line)));
  }

  #set(lines: Line[]): void {
    this.kept.set(lines);
    this.$lines.set(lines);
  }
}

export interface Conversation {
  /** The numbers of the latest messages that were shown whole at the seats. */
  $spoken: WritableAtom<number[]>;
  outbox: Outbox;
  /** The line that is being typed. */
  draft: Stored<string>;
}
