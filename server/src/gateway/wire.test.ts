import { once } from "node:events";
import { createServer } from "node:http";
import { Server } from "socket.io";
import { io } from "socket.io-client";
import { afterEach, expect, it } from "vitest";
import { cleanUp, onCleanUp } from "../../../test/support/processes.ts";
import { packetOf, Wire } from "./wire.ts";

afterEach(cleanUp);

async function connect(transports) {
  const http = createServer().listen(0, "127.0.0.1");
  const server = new Server(http);
  await once(http, "listening");
  const client = io(`http://127.0.0.1:${http.address().port}`, { transports, forceNew: true, reconnection: false });
  onCleanUp(() => server.close());
  onCleanUp(() => client.close());
  const heard = [];
  client.onAny((_name, body) => heard.push(body));
  const [[socket]] = await Promise.all([once(server, "connection"), once(client, "connect")]);
  return { wire: new Wire(socket), socket, client, heard };
}

const sendFast = (wire, body) => wire.send(packetOf("table:events", JSON.stringify(body)));

it("frames a message of any length, in any script", async () => {
  const { wire, heard } = await connect(["websocket"]);
  // Around the lengths at which a WebSocket header grows.
  const lengths = [0, 126, 65_536].flatMap((edge) => Array.from({ length: 40 }, (_, below) => Math.abs(edge - below)));
  const bodies = [...lengths.map((length) => "x".repeat(length)), "庄家 🎲".repeat(30)];
  for (const body of bodies) sendFast(wire, body);
  await expect.poll(() => heard).toEqual(bodies);
});

it.each([[["websocket"]], [["polling"]], [["polling", "websocket"]]])(
  "keeps its order among Socket.IO's own packets over %j",
  async (transports) => {
    const { wire, socket, heard } = await connect(transports);
    const numbers = Array.from({ length: 3000 }, (_, number) => number);
    for (const number of numbers) {
      if (number % 11 === 0) wire.gather();
      if (number % 7 < 3) socket.emit("other", number);
      else sendFast(wire, number);
      if (number % 13 === 0) await new Promise(setImmediate);
    }
    await expect.poll(() => heard).toEqual(numbers);
  },
);

it("counts what a stalled client has not read, and keeps it in order for when it reads again", async () => {
  const { wire, socket, client, heard } = await connect(["websocket"]);
  const tcp = client.io.engine.transport.ws._socket.pause();
  const padding = "x".repeat(50_000);
  let sent = 0;
  for (; wire.backlog < 1_000_000; sent++) {
    if (sent % 3 === 2) socket.emit("other", [sent, padding]);
    else sendFast(wire, [sent, padding]);
    await new Promise(setImmediate);
  }
  tcp.resume();
  await expect.poll(() => heard.map(([number]) => number)).toEqual([...Array(sent).keys()]);
  await expect.poll(() => wire.backlog).toBe(0);
});

it("frees the backlog of a client that it cuts", async () => {
  const { wire, socket, client } = await connect(["websocket"]);
  client.io.engine.transport.ws._socket.pause();
  const tcp = socket.conn.transport.socket._socket;
  while (wire.backlog < 1_000_000) sendFast(wire, "x".repeat(50_000));
  wire.cut();
  await expect.poll(() => [socket.connected, tcp.destroyed, wire.backlog]).toEqual([false, true, 0]);
});
