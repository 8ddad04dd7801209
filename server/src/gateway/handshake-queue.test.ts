import { once } from "node:events";
import { createServer } from "node:http";
import { connect, Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { afterEach, expect, it } from "vitest";
import { cleanUp, onCleanUp } from "../../../test/support/processes.ts";
import { HandshakeQueue } from "./handshake-queue.ts";

afterEach(cleanUp);

const passes = (handshakes) => new Promise((admit) => handshakes.queue({ socket: new Socket() }, admit));

it("admits a crowd in order, a few in each turn of the event loop", async () => {
  const handshakes = new HandshakeQueue();
  const admitted = [];
  for (let number = 0; number < 70; number++) handshakes.queue({ socket: new Socket() }, () => admitted.push(number));
  const counts = [];
  while (admitted.length < 70) counts.push(await nextTurn().then(() => admitted.length));
  expect(counts).toEqual([32, 64, 70]);
  expect(admitted).toEqual(admitted.map((_, number) => number));
});

it("drops a client that resets its connection while it waits", async () => {
  const http = createServer().listen(0, "127.0.0.1");
  onCleanUp(() => http.close());
  await once(http, "listening");
  const client = connect(http.address().port, "127.0.0.1");
  client.write("GET / HTTP/1.1\r\nHost: table\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n");
  const [request] = await once(http, "upgrade");

  const handshakes = new HandshakeQueue();
  for (let ahead = 0; ahead < 1_000; ahead++) void passes(handshakes);
  let isAdmitted = false;
  handshakes.queue(request, () => (isAdmitted = true));
  client.resetAndDestroy();
  await passes(handshakes);
  expect([request.socket.errored?.code, isAdmitted]).toEqual(["ECONNRESET", false]);
});
