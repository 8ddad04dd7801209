import { type ErrorBody, tidyLine } from "@baccarat/shared";
import { Observable } from "../../connection/observable.ts";
import type { TableConnection } from "../../connection/table-connection.ts";

interface WaitingLine {
  text: string;
  /** The number of the last message in the chat when this was typed. */
  after: number;
}

/** A line is broadcast up to half a second after it is accepted. */
const BROADCAST_MS = 1_000;

/** The player's chat lines that are not in the table's chat yet. */
export class Outbox extends Observable<WaitingLine[]> {
  constructor(
    private readonly connection: TableConnection,
    private readonly player: string,
  ) {
    super([]);
    connection.subscribe(() => this.#drop((line) => this.#isPosted(line)));
  }

  /** Resolves with the reason if the line is refused. One that is waiting already is not sent again. */
  async say(typed: string): Promise<ErrorBody | null> {
    const { connection } = this;
    const line = { text: tidyLine(typed), after: connection.state.view?.chat.at(-1)?.number ?? 0 };
    if (this.get().some(({ text }) => text === line.text)) return null;
    this.publish([...this.get(), line]);
    for (;;) {
      const answer = await connection.send("chat:send", { text: line.text });
      if (answer.ok || this.#isPosted(line)) break;
      // Its receipt lasts two rounds. After that, only the chat itself shows whether it was posted.
      if (answer.error.code === "wrong-round") continue;
      this.#drop((each) => each === line);
      return answer.error;
    }
    setTimeout(() => this.#drop((each) => each === line), BROADCAST_MS);
    return null;
  }

  #isPosted({ text, after }: WaitingLine): boolean {
    const chat = this.connection.state.view?.chat ?? [];
    return chat.some((message) => message.number > after && message.from.id === this.player && message.text === text);
  }

  #drop(isDone: (line: WaitingLine) => boolean): void {
    if (this.get().some(isDone)) this.publish(this.get().filter((line) => !isDone(line)));
  }
}
