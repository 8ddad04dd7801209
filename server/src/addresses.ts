import type { IncomingMessage } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import proxyAddress from "proxy-addr";
import { Failure } from "./failure.ts";

const EVERY_INTERFACE = ["0.0.0.0", "::"];
/** Bridges and tunnels, which a guest's phone cannot reach. */
const VIRTUAL_INTERFACE = /^(docker|br-|bridge|veth|virbr|vmnet|vboxnet|tun|utun|tap|wg|tailscale|zt|vEthernet)/;

function originOf(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** Where a browser on this machine finds the server. */
export function localOrigin({ address, port }: AddressInfo): string {
  return originOf(EVERY_INTERFACE.includes(address) ? "127.0.0.1" : address, port);
}

/** Where other devices find it, or null if they cannot. */
export function sharedOrigin({ address, port }: AddressInfo, interfaces = networkInterfaces()): string | null {
  if (address.startsWith("127.") || address === "::1") return null;
  if (!EVERY_INTERFACE.includes(address)) return originOf(address, port);
  const [best] = Object.entries(interfaces)
    .sort(([a], [b]) => Number(VIRTUAL_INTERFACE.test(a)) - Number(VIRTUAL_INTERFACE.test(b)))
    .flatMap(([, addresses]) => addresses ?? [])
    .filter((each) => each.family === "IPv4" && !each.internal && !each.address.startsWith("169.254."));
  return best ? originOf(best.address, port) : null;
}

/** Reads a request's client address, believing `X-Forwarded-For` only from these proxies. */
export function clientAddressReader(trustedProxies: string[]): (request: IncomingMessage) => string {
  try {
    const isTrusted = proxyAddress.compile(trustedProxies);
    return (request) => proxyAddress(request, isTrusted);
  } catch (error) {
    throw new Failure(`--trust-proxy takes addresses or ranges such as 10.0.0.0/8: ${(error as Error).message}`);
  }
}
