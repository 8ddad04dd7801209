import { EventEmitter } from "node:events";
import { StoreUnavailable } from "../../server/src/store/store.ts";
import { Refusal, refuse } from "../../shared/src/index.ts";

const CONNECT_TIMEOUT_MS = 5_000;

/**
 * One device's network. `mode` is `up`, `down`, `silent` (every packet is lost) or `deaf` (only those coming back).
 * `withholds` may name a command that the device never sends.
 */
export function fakeNetwork(random, openConnection) {
  const network = { mode: "up", leastDelayMs: 1, delayMs: 20, pipes: new Set(), lastFaultAt: 0 };
  const lag = () => random.between(network.leastDelayMs, network.delayMs);

  /** A TCP connection: in order, and useless once it has lost something. Either end can outlive the other. */
  function openPipe(socket, token) {
    const pipe = { due: { up: 0, down: 0 }, hasHole: { up: false, down: false } };
    pipe.carry = (way, deliver) => {
      pipe.hasHole[way] ||=
        network.mode === "silent" || network.mode === "down" || (network.mode === "deaf" && way === "down");
      if (pipe.hasHole[way]) return;
      pipe.due[way] = Math.max(pipe.due[way], Date.now() + lag());
      setTimeout(() => (way === "up" || socket.pipe === pipe) && deliver(), pipe.due[way] - Date.now());
    };
    const push = ([event, payload]) => pipe.carry("down", () => socket.events.emit(event, payload));
    const farEnd = {
      connected: true,
      conn: { writeBuffer: [], transport: {}, on() {}, write: (text) => push(JSON.parse(text.slice(1))) },
    };
    pipe.connection = openConnection(farEnd, token);
    pipe.close = () => {
      if (!network.pipes.delete(pipe)) return;
      // What was sent before the close still arrives.
      setTimeout(
        () => {
          farEnd.connected = false;
          pipe.connection.end();
        },
        Math.max(0, pipe.due.up - Date.now()) + 1,
      );
      if (socket.pipe === pipe) socket.lose();
    };
    network.pipes.add(pipe);
    return pipe;
  }

  /** Stands in for `io` of socket.io-client, as far as the connection uses it. */
  network.io = (_url, { auth }) => {
    const unanswered = new Set();
    const socket = {
      events: new EventEmitter(),
      connected: false,
      active: true,
      io: Object.assign(new EventEmitter(), { timeout() {} }),
      on: (event, listener) => socket.events.on(event, listener),
      connect() {
        if (!socket.active) return;
        if (network.mode !== "up")
          return void setTimeout(socket.connect, network.mode === "down" ? 1_000 : CONNECT_TIMEOUT_MS);
        socket.io.emit("open");
        setTimeout(() => {
          if (!socket.active) return;
          socket.pipe = openPipe(socket, auth.token);
          socket.io.engine = { close: socket.pipe.close };
          socket.connected = true;
          socket.events.emit("connect");
        }, 2 * lag());
      },
      lose() {
        Object.assign(socket, { pipe: null, connected: false });
        socket.events.emit("disconnect");
        for (const fail of [...unanswered]) fail();
        setTimeout(socket.connect, 300);
      },
      close() {
        socket.active = false;
        socket.pipe?.close();
      },
      emit(name, payload, acknowledge) {
        const { pipe } = socket;
        const sent = structuredClone(payload);
        if (network.withholds === name) return acknowledge({ ok: true });
        pipe?.carry("up", async () => {
          const answer = await (async () => pipe.connection.handle(name, sent))().catch((thrown) => {
            if (thrown instanceof Refusal) return { ok: false, error: thrown.error };
            if (thrown instanceof StoreUnavailable) return refuse("unavailable");
            throw thrown;
          });
          pipe.carry("down", () => acknowledge(structuredClone(answer)));
        });
      },
      timeout: (ms) => ({
        emitWithAck: (name, payload) =>
          new Promise((resolve, reject) => {
            const fail = () => unanswered.delete(fail) && reject(new Error("no answer"));
            unanswered.add(fail);
            setTimeout(fail, ms);
            socket.emit(name, payload, (answer) => unanswered.delete(fail) && resolve(answer));
          }),
      }),
    };
    socket.connect();
    return socket;
  };

  /** Delays what is next sent on the connections that are open now. */
  network.holdUp = (ms) => {
    for (const { due } of network.pipes) due.up = Math.max(due.up, Date.now() + ms);
  };

  network.set = (mode) => {
    network.mode = mode;
    for (const pipe of [...network.pipes]) {
      // A silent link stays silent until someone gives up on it, or Engine.IO's own ping does.
      if (mode === "down") pipe.close();
      else if (mode === "up" && (pipe.hasHole.up || pipe.hasHole.down))
        setTimeout(pipe.close, random.between(0, 8_000));
    }
  };

  network.fetch = async (read) => {
    await new Promise((resolve) => setTimeout(resolve, network.mode === "up" ? 2 * lag() : 3_000));
    if (network.mode !== "up") throw new Refusal("unavailable", { kind: "link" });
    return read();
  };
  return network;
}
