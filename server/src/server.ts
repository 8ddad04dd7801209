import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { MAIN, type RoomOpeners, type TableView } from "@baccarat/shared";
import type { Logger } from "pino";
import { Keys } from "./access/keys.ts";
import { clientAddressReader, localOrigin } from "./addresses.ts";
import { ClusterNode } from "./cluster/node.ts";
import { Failure } from "./failure.ts";
import { Gateway } from "./gateway/gateway.ts";
import { Meter } from "./gateway/meter.ts";
import { createApp } from "./http/app.ts";
import { stripBasePath } from "./http/base-path.ts";
import { rateLimits } from "./limits.ts";
import { startPacing } from "./pacing.ts";
import { commandToShare, PublicAddress } from "./public-address.ts";
import { advanceContest } from "./rooms/contest/steps.ts";
import { HostPresence } from "./rooms/host-presence.ts";
import { IdleRooms } from "./rooms/idle-rooms.ts";
import { startRetention } from "./rooms/retention.ts";
import { openFirstTables } from "./rooms/tables.ts";
import { Upkeep } from "./rooms/upkeep.ts";
import { LONG_KEY, newId, newSeed } from "./secrets.ts";
import { refusalFor, type Services } from "./services.ts";
import { openStore, type StoreLocation } from "./store/open.ts";
import { keepAdminKey } from "./store/repositories/players.ts";
import { everyOpenView } from "./store/repositories/tables.ts";
import { FORMAT_VERSION, type Store } from "./store/store.ts";
import { needsUpgrade, upgrade } from "./store/upgrade/upgrade.ts";
import { Telemetry } from "./telemetry.ts";
import { Video, type VideoOptions } from "./video/video.ts";

/** Room for a whole audience that reconnects at once. The kernel may cap it lower. */
const LISTEN_BACKLOG = 16_384;
/**
 * A proxy must be the one to close an idle connection, or it may send a request down one that Node is closing, and
 * answer 502. Caddy keeps one for two minutes.
 */
const KEEP_ALIVE_MS = 130_000;

export interface ServerOptions extends StoreLocation, VideoOptions {
  port: number;
  host: string;
  rateLimit: number;
  trustProxy: string[];
  /** Who may open one. */
  rooms: RoomOpeners;
  /** Whose rooms may be embedded. By default, anyone's. */
  embedding?: RoomOpeners | undefined;
  publicUrl?: string | undefined;
  adminKey?: string | undefined;
  /** Without it nothing is ever dropped. */
  keepDays?: number | undefined;
  /** In days. Without it no room is ever deleted but by its host. */
  deleteIdleRooms?: number | undefined;
  /** The built web client. */
  webRoot: string;
  /** As they were typed. */
  serveArguments: string[];
  log: Logger;
}

export interface RunningServer {
  localUrl: string;
  publicUrl: string | null;
  /** Null if the operator set it. */
  keptAdminKey: string | null;
  /** One of the first open tables to deal at, by preference one that waits for a dealer. */
  dealerTable: string | null;
  /** Hands the tables over, then closes every connection. */
  stop(): Promise<void>;
}

async function listen(http: Server, { port, host }: ServerOptions): Promise<AddressInfo> {
  try {
    await once(http.listen({ port, host, backlog: LISTEN_BACKLOG }), "listening");
    return http.address() as AddressInfo;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE")
      throw new Failure(`Port ${port} is already in use; stop what uses it, or pass another --port`);
    throw new Failure(`Cannot listen on ${host} port ${port}: ${message}`);
  }
}

async function upgradeIfOld(store: Store, log: Logger): Promise<void> {
  if (!(await needsUpgrade(store))) return;
  log.info(`upgrading the store to format ${FORMAT_VERSION}`);
  await upgrade(store, (progress) => log.info(`upgrading: ${progress}`));
  log.info("store upgraded");
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { log, webRoot } = options;
  const addressOf = clientAddressReader(options.trustProxy);
  const store = await openStore(options, "write");
  await upgradeIfOld(store, log);
  const adminKey = options.adminKey || (await keepAdminKey(store));
  await openFirstTables(store);

  const telemetry = new Telemetry(log);
  const limits = rateLimits(options.rateLimit);
  const node = new ClusterNode(newId(), { store, telemetry, newSeed, limits, advanceContest });
  const keys = new Keys({ key: adminKey, isLong: adminKey.length >= LONG_KEY }, store, limits.wrongKeys);
  const video = new Video({ store, node, keys, telemetry }, options);
  const idleRooms = new IdleRooms({ store, node }, options.deleteIdleRooms, log);
  const hosts = new HostPresence(store, node, (error) => refusalFor(error, telemetry));
  const listening = (): AddressInfo => http.address() as AddressInfo;
  const publicAddress = new PublicAddress(options.publicUrl, listening, commandToShare(options.serveArguments));
  const site = { publicAddress, addressOf, roomOpeners: options.rooms, embedding: options.embedding ?? "anyone" };
  const meter = limits.costs && new Meter({ store, node, keys, telemetry }, limits.costs);
  const services: Services = { ...site, idleRooms, hosts, store, node, keys, limits, telemetry, video, meter };
  const http: Server = createServer(createApp(services, webRoot));
  http.keepAliveTimeout = KEEP_ALIVE_MS;
  const gateway = new Gateway(http, services);
  stripBasePath(http, publicAddress.path);

  // The port first, so that a start that fails has claimed no table.
  const address = await listen(http, options);
  const stopPacing = startPacing();
  await node.start();
  for (const warning of store.warnings) log.warn(warning);
  log.info(
    { port: address.port, node: node.id, store: options.redis || options.redisCluster ? "redis" : "sqlite" },
    "listening",
  );

  const upkeep = new Upkeep(services, log);
  const retention = options.keepDays ? startRetention(store, options.keepDays, log) : null;
  idleRooms.start();
  const views: TableView[] = (await everyOpenView(store, MAIN).next()).value ?? [];
  return {
    localUrl: localOrigin(address),
    publicUrl: publicAddress.url,
    keptAdminKey: options.adminKey ? null : adminKey,
    dealerTable: (views.find(({ mode }) => mode === "dealer") ?? views[0])?.id ?? null,
    async stop() {
      await Promise.all([node.stop(), upkeep.stop(), retention?.stop(), idleRooms.stop()]);
      gateway.close();
      meter?.stop();
      http.close().closeAllConnections();
      await store.close();
      stopPacing();
      log.info("stopped");
    },
  };
}
