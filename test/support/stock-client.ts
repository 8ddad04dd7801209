import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { io } from "socket.io-client";
import { applyFrame, isRetryable } from "../../shared/src/index.ts";
import { checkCommandAnswer, checkEvent } from "./contract.ts";
import { onCleanUp } from "./processes.ts";

export const START = 1_000_000;

/** Repeats `check` until it stops throwing. */
export async function eventually(check) {
  const giveUpAt = Date.now() + 30_000;
  // Less and less often, since a long wait's failing checks would take the CPU from what they wait for.
  for (let pauseMs = 10; ; await sleep(pauseMs), pauseMs = Math.min(100, pauseMs * 1.5)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > giveUpAt) throw error;
    }
  }
}

/** A stock socket.io-client that does only what the protocol asks, and keeps all that it receives. */
export async function stockClient(server, { token, ...options } = {}) {
  const socket = io(server.url, {
    transports: ["websocket"],
    forceNew: true,
    auth: { token },
    reconnectionDelay: 100,
    reconnectionDelayMax: 300,
    ...options,
  });
  onCleanUp(() => socket.close());
  const client = {
    socket,
    view: null,
    you: null,
    /** Every event and answer, in order. */
    received: [],
    heard: (name) => client.received.filter(([each]) => each === name).map(([, body]) => body),
    events: (type) =>
      client.heard("table:events").flatMap(({ events }) => events.filter((event) => event.type === type)),
    /** Sends once. */
    async askOnce(name, ...args) {
      const answer = await socket.timeout(20_000).emitWithAck(name, ...args);
      if (!server.isReleased) checkCommandAnswer(name, answer);
      client.received.push(["answer", answer]);
      return answer;
    },
    /** Sends again for as long as the answer allows it. */
    ask: (name, payload) =>
      eventually(async () => {
        const answer = await client.askOnce(name, payload);
        if (!answer.ok && isRetryable(answer.error.code)) throw new Error(answer.error.message);
        return answer;
      }),
    async join(table, role, key) {
      client.joinedAs = [table, role, key];
      const answer = await client.ask("table:join", { table, role, key });
      if (!answer.ok) return answer;
      client.you = answer.you;
      client.view = answer.view;
      for (const frame of client.heard("table:events")) follow(frame);
      return answer;
    },
    /** A payload for the round in view. A counted id could be one that a fixture already has a receipt for. */
    command: (fields) => ({ id: randomUUID(), table: client.view.id, round: client.view.round, ...fields }),
    send: (name, fields) => client.ask(name, client.command(fields)),
    bet: (bets, fields) => client.send("bet:set", { bets, ...fields }),
    until: (test) =>
      eventually(() => {
        if (!test(client.view)) throw new Error(`Still waiting for ${test} in ${JSON.stringify(client.view)}`);
        return client.view;
      }),
  };
  const rejoin = () => client.join(...client.joinedAs).catch(() => {});
  const follow = (frame) => {
    if (frame.table !== client.view?.id) return;
    const next = applyFrame(client.view, frame);
    if (next) client.view = next;
    else rejoin();
  };
  socket.onAny((name, body) => {
    if (!server.isReleased) checkEvent(name, body);
    client.received.push([name, body]);
  });
  socket.on("table:events", follow);
  await new Promise((resolve, reject) => socket.once("connect", resolve).once("connect_error", reject));
  socket.on("connect", () => client.view && rejoin());
  return client;
}

export async function joined(client, ...as) {
  const answer = await client.join(...as);
  if (!answer.ok) throw new Error(answer.error.message);
  return client;
}

export async function seatPlayer(server, table, identity) {
  const player = identity ?? (await server.newPlayer());
  return Object.assign(await joined(await stockClient(server, player), table, "player"), { player });
}

export async function watch(server, table) {
  return joined(await stockClient(server), table, "spectator");
}

/** Gives a client that has joined as a dealer its commands, each of which waits for its frame. */
export function asDealer(dealer) {
  const act = async (name, fields, harmless) => {
    const { step } = dealer.view;
    const answer = await dealer.send(name, fields);
    if (!answer.ok && answer.error.code !== harmless) throw new Error(answer.error.message);
    await dealer.until((view) => view.step > step || view.closed);
    return answer;
  };
  return Object.assign(dealer, {
    advance: () => act("dealer:advance", { phase: dealer.view.phase }),
    card: (position, card, fields) => act("dealer:card", { position, card, ...fields }),
    async advanceTo(phase) {
      // The table may have gone on by itself, and this client not have heard yet.
      while (dealer.view.phase !== phase) await act("dealer:advance", { phase: dealer.view.phase }, "wrong-phase");
    },
    /** Enters real cards in dealing order, advancing only as far as the last of them needs. */
    async enter(cards) {
      for (const card of cards.split(" ")) {
        while (!dealer.view.due) await dealer.advance();
        await dealer.card(dealer.view.due, card);
      }
    },
  });
}

/** Opens a dealer-run table and returns its dealer, with betting open unless `until` names another phase. */
export async function openWithDealer(server, spec = {}, until = "betting") {
  const { id, dealerKey } = await server.newTable({ mode: "dealer", ...spec });
  const dealer = asDealer(await joined(await stockClient(server), id, "dealer", dealerKey));
  await dealer.advanceTo(until);
  return Object.assign(dealer, { table: id, key: dealerKey });
}

export const codeOf = (answer) => (answer.ok ? "ok" : answer.error.code);
