import type { IncomingMessage } from "node:http";
import { Refusal, type Refused, type RoomOpeners, refuse } from "@baccarat/shared";
import type { Keys } from "./access/keys.ts";
import type { ClusterNode } from "./cluster/node.ts";
import type { Meter } from "./gateway/meter.ts";
import type { RateLimits } from "./limits.ts";
import type { PublicAddress } from "./public-address.ts";
import type { HostPresence } from "./rooms/host-presence.ts";
import type { IdleRooms } from "./rooms/idle-rooms.ts";
import { type Store, StoreUnavailable } from "./store/store.ts";
import type { Telemetry } from "./telemetry.ts";
import type { Video } from "./video/video.ts";

/** What the socket gateway and the HTTP routes both work with. */
export interface Services {
  store: Store;
  node: ClusterNode;
  keys: Keys;
  limits: RateLimits;
  telemetry: Telemetry;
  video: Video;
  idleRooms: IdleRooms;
  hosts: HostPresence;
  publicAddress: PublicAddress;
  roomOpeners: RoomOpeners;
  /** Whose rooms may be embedded. */
  embedding: RoomOpeners;
  /** Null where limits are lifted. */
  meter: Meter | null;
  /** The client's address; a forwarded one only from a proxy that the operator has named. */
  addressOf: (request: IncomingMessage) => string;
}

/** What a client is told of an exception. A bug is logged, and tells the client nothing of itself. */
export function refusalFor(error: unknown, { log }: Telemetry): Refused {
  if (error instanceof Refusal) return { ok: false, error: error.error };
  if (error instanceof StoreUnavailable) return refuse("unavailable");
  log.error({ err: error }, "request failed");
  return refuse("internal");
}
