import type { Socket as TcpSocket } from "node:net";
import type { ServerToClient } from "@baccarat/shared";
import type { Socket } from "socket.io";

// The only file that reaches below Socket.IO's public API. It writes one prebuilt WebSocket frame straight to each
// TCP socket; docs/performance.md has what that wins. Clients see the bytes that `emit` would have sent.

interface Engine {
  writeBuffer: { data?: string }[];
  transport: { socket?: { _socket?: TcpSocket; readyState: number; terminate(): void } };
  write(packet: string): void;
  close(discard: boolean): void;
}

const WEBSOCKET_OPEN = 1;
const TEXT_FRAME = 0x81;

function engineOf(socket: Socket): Engine {
  return socket.conn as unknown as Engine;
}

export interface Packet {
  text: string;
  frame: Buffer;
}

/** Encodes an event once, from JSON as the store published it. */
export function packetOf(event: keyof ServerToClient, json: string): Packet {
  // "2" is Socket.IO's event packet, and "4" the Engine.IO message around it.
  const text = `2["${event}",${json}]`;
  const length = Buffer.byteLength(text) + 1;
  const headerLength = length < 126 ? 2 : length < 0x10000 ? 4 : 10;
  const frame = Buffer.allocUnsafe(headerLength + length);
  frame[0] = TEXT_FRAME;
  frame[1] = headerLength === 2 ? length : headerLength === 4 ? 126 : 127;
  if (headerLength === 4) frame.writeUInt16BE(length, 2);
  if (headerLength === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  frame.write(`4${text}`, headerLength);
  return { text, frame };
}

export function send(socket: Socket, { text, frame }: Packet): void {
  const engine = engineOf(socket);
  const webSocket = engine.transport.socket;
  // Behind packets that Engine.IO still holds, or on long polling, only its own queue keeps the order.
  const isClear = engine.writeBuffer.length === 0 && webSocket?.readyState === WEBSOCKET_OPEN;
  if (isClear && webSocket._socket) webSocket._socket.write(frame);
  else engine.write(text);
}

const corked = new Set<TcpSocket>();

/** Holds a socket's writes until the current work is done, so that an update and an answer share one system call. */
export function gather(socket: Socket): void {
  const tcp = engineOf(socket).transport.socket?._socket;
  if (!tcp || corked.has(tcp)) return;
  if (corked.size === 0) {
    process.nextTick(() => {
      for (const each of corked) each.uncork();
      corked.clear();
    });
  }
  corked.add(tcp);
  tcp.cork();
}

/** Bytes written to a client and not yet taken by the kernel. */
export function backlogOf(socket: Socket): number {
  const { writeBuffer, transport } = engineOf(socket);
  return writeBuffer.reduce(
    (sum, { data }) => sum + (data?.length ?? 0),
    transport.socket?._socket?.writableLength ?? 0,
  );
}

/** Ends a connection and frees its backlog. `disconnect` would wait for the backlog to drain first. */
export function cut(socket: Socket): void {
  const engine = engineOf(socket);
  engine.transport.socket?.terminate();
  engine.close(true);
}
