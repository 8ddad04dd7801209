import { isIP } from "node:net";
import { checkServerIdentity, type PeerCertificate } from "node:tls";
import pTimeout from "p-timeout";
import { RedisClient, type RedisClientOptions } from "redis";

export const DEAD_LINK_MS = 8_000;
export const CONNECT_MS = 1_500;

/** node-redis builds a class whenever its factory's options change, which holds up every table. These never do. */
const PROTOCOL = { RESP: 2 } as const;

const SETTINGS = {
  ...PROTOCOL,
  // A command must fail while Redis is away, not wait and land later.
  disableOfflineQueue: true,
  // With the socket's timeout, this notices an idle link that has died without closing.
  pingInterval: 2_000,
} as const;

/** A client is one TCP connection for life, since WAIT speaks only of the writes made on its own connection. */
const SOCKET = { socketTimeout: DEAD_LINK_MS, connectTimeout: CONNECT_MS, reconnectStrategy: false } as const;

export type ClientOptions = Pick<RedisClientOptions, "url" | "socket" | "username" | "password">;

// Every command reports its own failure.
export const newClient = (options: ClientOptions) =>
  RedisClient.factory(PROTOCOL)({ ...SETTINGS, ...options }).on("error", () => {});

export type Client = ReturnType<typeof newClient>;

export const hostOf = (url: string): string => new URL(url).hostname.replace(/^\[|\]$/g, "");

/** node-redis sends no server name unless it is told to, and a front that routes by name needs one. */
const serverNameFor = (host: string): { servername?: string } => (isIP(host) ? {} : { servername: host });

/** A cluster may announce its nodes by IP address, while their certificate is for the host that the operator named. */
function tlsFor(host: string, namedHosts: string[]): object {
  if (!isIP(host)) return serverNameFor(host);
  return {
    ...serverNameFor(namedHosts[0] as string),
    checkServerIdentity(_: string, certificate: PeerCertificate): Error | undefined {
      const faults = [...namedHosts, host].map((each) => checkServerIdentity(each, certificate));
      return faults.includes(undefined) ? undefined : faults[0];
    },
  };
}

export function optionsOfUrl(url: string): ClientOptions {
  return { url, socket: url.startsWith("rediss:") ? { ...SOCKET, tls: true, ...serverNameFor(hostOf(url)) } : SOCKET };
}

/** For a cluster's node at `host:port`, with the password and the TLS of the first address that the operator named. */
export function optionsOfNode(address: string, urls: string[]): ClientOptions {
  const { username, password, socket } = RedisClient.parseURL(urls[0] as string);
  const [host, port] = [address.replace(/:\d+$/, ""), Number(address.split(":").at(-1))];
  const tls = socket?.tls && { tls: true, ...tlsFor(host, urls.map(hostOf)) };
  return {
    ...(username && { username }),
    ...(password && { password }),
    socket: { ...SOCKET, host, port, ...tls } as typeof SOCKET,
  };
}

export async function connectOrDestroy(client: Client): Promise<Client> {
  try {
    await pTimeout(client.connect(), { milliseconds: CONNECT_MS, message: "Redis did not answer" });
    return client;
  } catch (error) {
    client.destroy();
    throw error;
  }
}

/** Another connection to the same Redis, for what would block or take over the first. */
export const connectAgain = (client: Client): Promise<Client> =>
  connectOrDestroy(client.duplicate().on("error", () => {}));
