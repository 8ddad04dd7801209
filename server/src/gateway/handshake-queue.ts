import type { IncomingMessage } from "node:http";

/** A handshake and the join that follows it cost about a millisecond. */
const HANDSHAKES_A_TURN = 32;

/**
 * Lets a few handshakes through in each turn of the event loop. An audience that comes back at once would otherwise
 * be served in one turn, and every table's bets and deadlines would wait for it.
 */
export class HandshakeQueue {
  readonly #waiting: (() => void)[] = [];

  queue({ socket }: IncomingMessage, admit: () => void): void {
    // Until it is upgraded nothing listens to the socket, and an unheard reset would end the process.
    socket.on("error", ignore);
    const length = this.#waiting.push(() => {
      if (socket.destroyed) return;
      admit();
      socket.off("error", ignore);
    });
    if (length === 1) setImmediate(() => this.#turn());
  }

  #turn(): void {
    const admitted = this.#waiting.splice(0, HANDSHAKES_A_TURN);
    if (this.#waiting.length > 0) setImmediate(() => this.#turn());
    for (const admit of admitted) admit();
  }
}

function ignore(): void {}
