import type { Socket as TcpSocket } from "node:net";
import type { ErrorBody, ServerToClient } from "@baccarat/shared";
import type { Socket } from "socket.io";

// The only file that reaches below Socket.IO's public API. It writes one prebuilt WebSocket frame straight to each
// TCP socket; docs/performance.md has what that wins. Clients see the bytes that `emit` would have sent.

interface Engine {
  writeBuffer: { data?: string }[];
  transport: { socket?: { _socket?: TcpSocket; terminate(): void } };
  on(event: "packetCreate" | "drain", listener: () => void): void;
  write(packet: string): void;
  close(discard: boolean): void;
}

interface Receiving {
  ack(id: number): (answer: unknown) => void;
  dispatch(): void;
}

const TEXT_FRAME = 0x81;
/** Socket.IO's kinds of packet. */
const [EVENT, ACK] = ["2", "3"];
/** The Engine.IO message around each. */
const MESSAGE = "4".charCodeAt(0);

export interface Packet {
  text: string;
  frame: Buffer;
}

/** Encodes an event once, from its JSON. */
export function packetOf(event: keyof ServerToClient, json: string): Packet {
  return framed(`${EVENT}["${event}",${json}]`);
}

function framed(text: string): Packet {
  const length = Buffer.byteLength(text) + 1;
  const headerLength = length < 126 ? 2 : length < 0x10000 ? 4 : 10;
  const frame = Buffer.allocUnsafe(headerLength + length);
  frame[0] = TEXT_FRAME;
  frame[1] = headerLength === 2 ? length : headerLength === 4 ? 126 : 127;
  if (headerLength === 4) frame.writeUInt16BE(length, 2);
  if (headerLength === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  frame[headerLength] = MESSAGE;
  frame.write(text, headerLength + 1);
  return { text, frame };
}

const ignore = (): void => {};

const corked = new Set<TcpSocket>();

function uncorkAll(): void {
  for (const tcp of corked) tcp.uncork();
  corked.clear();
}

/** The way out to one client. */
export class Wire {
  readonly #engine: Engine;
  #tcp: TcpSocket | undefined;
  /** Engine.IO holds packets of its own, and nothing may overtake them. Noted here to spare a broadcast the look. */
  #isQueued: boolean;

  constructor(readonly socket: Socket) {
    const engine = socket.conn as unknown as Engine;
    this.#engine = engine;
    this.#tcp = engine.transport.socket?._socket;
    this.#isQueued = engine.writeBuffer.length > 0;
    engine.on("packetCreate", () => {
      this.#isQueued = true;
    });
    engine.on("drain", () => {
      this.#isQueued = engine.writeBuffer.length > 0;
      // Long polling has no TCP socket of its own until it is upgraded.
      this.#tcp = engine.transport.socket?._socket;
    });
    const receiving = socket as unknown as Receiving;
    // Socket.IO makes each command's callback here. Without this it would send the same bytes, at more cost.
    receiving.ack = (id) => this.#acknowledger(id);
    // Commands are heard by `onAny`. This would take another tick to offer each to listeners by name, which none has.
    receiving.dispatch = ignore;
  }

  #acknowledger(id: number): (answer: unknown) => void {
    let isSent = false;
    return (answer) => {
      if (!isSent) this.send(framed(`${ACK}${id}[${JSON.stringify(answer)}]`));
      isSent = true;
    };
  }

  send({ text, frame }: Packet): void {
    if (!this.#tcp || this.#isQueued) this.#engine.write(text);
    else if (this.#tcp.writable) this.#tcp.write(frame);
  }

  /**
   * Holds writes until the next turn of the event loop ends. An update and an answer then share one system call, though
   * Redis sends them on two links, and the table's next commit is in the store's hands while those calls are made.
   */
  gather(): void {
    if (!this.#tcp || corked.has(this.#tcp)) return;
    if (corked.size === 0) setImmediate(setImmediate, uncorkAll);
    corked.add(this.#tcp);
    this.#tcp.cork();
  }

  /** Bytes written to the client and not yet taken by the kernel. */
  get backlog(): number {
    const unsent = this.#tcp?.writableLength ?? 0;
    return this.#isQueued
      ? this.#engine.writeBuffer.reduce((sum, { data }) => sum + (data?.length ?? 0), unsent)
      : unsent;
  }

  /** Says why, and ends the connection so that a stock client does not come back. */
  signOut(error: ErrorBody): void {
    this.socket.emit("you:signedOut", { error });
    this.socket.disconnect();
  }

  /** Ends the connection and frees its backlog. `disconnect` would wait for the backlog to drain first. */
  cut(): void {
    this.#engine.transport.socket?.terminate();
    this.#engine.close(true);
  }
}
