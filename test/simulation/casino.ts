import { pino } from "pino";
import { ClusterNode } from "../../server/src/cluster/node.ts";
import { Audience } from "../../server/src/gateway/audience.ts";
import { Connection } from "../../server/src/gateway/connection.ts";
import { GuestChannels } from "../../server/src/gateway/guest-channels.ts";
import { Lobby } from "../../server/src/gateway/lobby.ts";
import { Retries } from "../../server/src/gateway/retries.ts";
import { Wire } from "../../server/src/gateway/wire.ts";
import { rateLimits } from "../../server/src/limits.ts";
import { enterRoom } from "../../server/src/rooms/guests.ts";
import { readRoundRecord } from "../../server/src/rooms/shoe-records.ts";
import { saveDraft } from "../../server/src/store/repositories/drafts.ts";
import { readHistory } from "../../server/src/store/repositories/histories.ts";
import { addPlayer } from "../../server/src/store/repositories/players.ts";
import { changeSettings } from "../../server/src/store/repositories/rooms.ts";
import { SqliteStore } from "../../server/src/store/sqlite/store.ts";
import { openingDraft } from "../../server/src/table/drive.ts";
import { Telemetry } from "../../server/src/telemetry.ts";
import { seededRandom } from "../support/random.ts";
import { answerReads, seedBrowser } from "./fake-browser.ts";
import { fakeNetwork } from "./fake-sockets.ts";
import { faultyLink } from "./faulty-store.ts";

export const TABLE = "t";

/** A channel has one listener in a store, so each node gets its own view of them. */
function sharedChannels({ messages }) {
  const listeners = new Map();
  return () => {
    const own = new Map();
    const subscribe = async (channel, listener) => {
      own.set(channel, listener);
      if (!listeners.has(channel)) listeners.set(channel, new Set());
      listeners.get(channel).add(own);
      await messages.subscribe(channel, (text) => {
        for (const node of listeners.get(channel)) node.get(channel)?.(text);
      });
    };
    const overrides = { subscribe, unsubscribe: (channel) => own.delete(channel) };
    return new Proxy(messages, { get: (real, name) => overrides[name] ?? real[name]?.bind?.(real) ?? real[name] });
  };
}

/** A node with as much of its gateway as lies behind the sockets. */
function startNode({ random, store, met, newChannels }) {
  const messages = newChannels();
  const link = faultyLink({ ...store, messages }, random, (kind) => met.add(kind));
  const services = { store: link.store, telemetry: new Telemetry(pino({ level: "silent" })), limits: rateLimits(0) };
  const node = new ClusterNode(random.hex().slice(0, 8), { ...services, newSeed: random.hex });
  const audiences = new Map();
  const retries = new Retries((error) => Promise.reject(error));
  const gateway = { ...services, node, retries, channels: new GuestChannels(messages), lobby: new Lobby(services) };
  gateway.audienceOf = (table) =>
    audiences.get(table) ??
    audiences.set(table, new Audience(table, gateway, () => audiences.delete(table))).get(table);
  node.on("unheard", (table) => audiences.get(table)?.tellAvailability(true));
  node.start().catch(() => {});
  return { node, link, gateway };
}

/**
 * The real table, connections and store, on a fake clock. A player's token is their id. A node's `link` can make its
 * commits fail, land late or lose their reply.
 */
export async function openCasino(seed, spec, players, nodeCount = 1) {
  const random = seededRandom(seed);
  const store = SqliteStore.inMemory();
  const casino = { random, store, met: new Set(), newChannels: sharedChannels(store) };
  await saveDraft(store, openingDraft(TABLE, { name: "T", ...spec }, "key", { now: 0, newSeed: random.hex }));
  await changeSettings(store, "main", { startingBalance: 150_000 });
  for (const id of players) {
    await addPlayer(store, { id, name: id });
    await enterRoom(store, "main", { id, name: id });
  }
  const nodes = Array.from({ length: nodeCount }, () => startNode(casino));
  const networks = new Map();
  const reached = new WeakMap();

  /** A new device of the player's. Each of its connections goes to any node. */
  const networkOf = (player) => {
    const network = fakeNetwork(random, (socket, id) => {
      const { gateway } = random.pick(nodes);
      const connection = new Connection(gateway, new Wire(socket), { id, name: id }, "address");
      reached.set(connection, gateway);
      return connection;
    });
    networks.set(network, player);
    return network;
  };

  /** Ends a node and its sockets, at once or after it has handed its tables over, and starts another. */
  const replaceNode = (old, { isKilled }) => {
    old.link.isDead = isKilled;
    nodes[nodes.indexOf(old)] = startNode(casino);
    for (const { pipes } of networks.keys()) {
      for (const pipe of [...pipes]) if (reached.get(pipe.connection) === old.gateway) pipe.close();
    }
    old.gateway.retries.stop();
    void old.node.stop().then(() => Object.assign(old.link, { isDead: true }));
  };

  const fetchAs = (player, read) => [...networks].find(([, owner]) => owner === player)[0].fetch(read);
  seedBrowser(seededRandom(`pages ${seed}`));
  answerReads({
    round: (player, number) => fetchAs(player, () => readRoundRecord(store, TABLE, number)),
    history: (player, paging) => fetchAs(player, () => readHistory(store, "main", player, paging)),
  });
  return { ...casino, nodes, networkOf, replaceNode };
}
