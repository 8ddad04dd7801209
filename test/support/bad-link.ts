import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onCleanUp } from "./processes.ts";

/** A TCP proxy in front of the test's own server, which fails in the ways that a phone's link does. */
export async function badLinkTo(server) {
  const pipes = new Set();
  const healthy = { isCut: false, losesUp: false, losesDown: false, delayMs: 0, trap: null, stall: null };
  const state = { ...healthy };
  const end = (pipe) => {
    pipes.delete(pipe);
    pipe.near.destroy();
    pipe.far.destroy();
  };

  function relay(pipe, from, to, loses) {
    let last = Promise.resolve();
    const inOrder = (act) => {
      const delayMs = pipe.delayMs || state.delayMs;
      const due = delayMs && new Promise((resolve) => setTimeout(resolve, delayMs));
      last = Promise.all([last, due, pipe.held, pipe.isSocket && state.stall?.ended]).then(act);
    };
    from.on("data", (chunk) => {
      pipe.isSocket ||= chunk.toString("latin1", 0, 12) === "HTTP/1.1 101";
      if (from === pipe.near) pipe.opening = (pipe.opening + chunk.toString("latin1", 0, 500)).slice(0, 2_000);
      if (from === pipe.near && state.trap?.request.test(chunk.toString("latin1"))) pipe.trap = state.trap;
      if (from === pipe.far && pipe.trap) return pipe.trap.spring(pipe, chunk);
      // A stream with a hole in it is no use again.
      pipe.hasHole ||= state[loses];
      if (!state[loses] && !pipe.isSilent) inOrder(() => to.write(chunk));
    });
    from.on("close", () => {
      pipe.hasHole ||= state[loses];
      inOrder(() => pipe.hasHole || to.end());
      if (!pipe.hasHole) last.then(() => to.destroyed && pipes.delete(pipe));
    });
    from.on("error", () => {});
  }

  const proxy = createServer((near) => {
    if (state.isCut) {
      link.turnedAway++;
      return near.destroy();
    }
    const pipe = { near, far: connect(server.port, "127.0.0.1").setNoDelay(), opening: "" };
    near.setNoDelay();
    pipes.add(pipe);
    relay(pipe, pipe.near, pipe.far, "losesUp");
    relay(pipe, pipe.far, pipe.near, "losesDown");
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");

  const trapFor = (request, spring) =>
    new Promise((sprung) => {
      state.trap = { request, spring: (pipe, chunk) => sprung(spring(pipe, chunk)) };
    });
  const link = {
    port: proxy.address().port,
    turnedAway: 0,
    /** Closes every connection, and refuses new ones. */
    cut() {
      state.isCut = true;
      for (const pipe of pipes) end(pipe);
    },
    /** Drops every packet, and closes nothing. */
    goSilent: () => Object.assign(state, { losesUp: true, losesDown: true }),
    /** The server hears everything, and nothing comes back. */
    loseAnswers: () => Object.assign(state, { losesDown: true }),
    /** The page hears everything, and nothing that it says arrives. */
    loseRequests: () => Object.assign(state, { losesUp: true }),
    /** Holds up the WebSockets that are open now, and lets new connections through. Returns what lets them go. */
    holdOpenSockets() {
      let release = () => {};
      const held = new Promise((resolve) => {
        release = resolve;
      });
      for (const pipe of pipes) if (pipe.isSocket) pipe.held = held;
      return release;
    },
    /** Holds up every WebSocket until `mend`, so that a page which tires of waiting gets no further with a new one. */
    stallSockets() {
      state.stall = {};
      state.stall.ended = new Promise((end) => Object.assign(state.stall, { end }));
    },
    /** The open connections whose first words match, to break one by one until `mend`. */
    connections: (opening = /./) =>
      [...pipes]
        .filter((pipe) => !pipe.near.destroyed && !pipe.far.destroyed && opening.test(pipe.opening))
        .map((pipe) => ({
          cut: () => end(pipe),
          slow: (delayMs) => Object.assign(pipe, { delayMs }),
          silence: () => Object.assign(pipe, { isSilent: true, hasHole: true }),
        })),
    /** Each way. */
    delay: (delayMs) => Object.assign(state, { delayMs }),
    /** Cuts the link once the server has acted on an HTTP request that matches, such as /^POST \/api\/tables /. */
    cutAfter: (request) => trapFor(request, link.cut),
    /** Closes the next matching HTTP request's connection a few bytes before the end of its answer. */
    truncate: (request) =>
      trapFor(request, (pipe, chunk) => {
        state.trap = null;
        pipe.near.end(chunk.subarray(0, -8));
        pipe.far.destroy();
      }),
    mend() {
      state.stall?.end();
      Object.assign(state, healthy);
      for (const pipe of pipes) {
        pipe.delayMs = 0;
        if (pipe.hasHole) end(pipe);
      }
    },
  };
  onCleanUp(() => {
    link.cut();
    proxy.close();
  });
  return link;
}
