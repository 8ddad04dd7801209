import type { IncomingMessage } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { type NetworkInterfaceInfo, networkInterfaces } from "node:os";
import type { Reach } from "@baccarat/shared";
import ip from "ipaddr.js";
import proxyAddress from "proxy-addr";
import { Failure } from "./failure.ts";

const EVERY_INTERFACE = ["0.0.0.0", "::"];
/** Bridges and tunnels, which a guest's phone cannot reach. */
const VIRTUAL_NAME =
  /^(docker|br-|bridge|veth|virbr|vmnet|vboxnet|tun|utun|tap|wg|zt)|tailscale|virtual|vmware|zerotier|vpn/i;
/** Windows may call one "Ethernet 2". These are VirtualBox, VMware, Hyper-V, Parallels, and a tunnel's lack of any. */
const VIRTUAL_MAC = /^(0[8a]:00:27|00:50:56|00:0c:29|00:15:5d|00:1c:42|00:00:00)/i;
/** VirtualBox's own network, and the range that Tailscale uses. */
const VIRTUAL_ADDRESS = /^(192\.168\.56|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\./;
const WIRELESS_NAME = /^(wl|wi-?fi)/i;
const OWN_RANGES = ["loopback", "private", "linkLocal", "uniqueLocal"];
const PROXY_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip|.*-(client|connecting)-ip)$/;

function unlikeliness(name: string, { mac, address }: NetworkInterfaceInfo): number {
  if (VIRTUAL_NAME.test(name) || VIRTUAL_MAC.test(mac) || VIRTUAL_ADDRESS.test(address)) return 2;
  return WIRELESS_NAME.test(name) ? 0 : 1;
}

function originOf(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** Where a browser on this machine finds the server. */
export function localOrigin({ address, port }: AddressInfo): string {
  return originOf(EVERY_INTERFACE.includes(address) ? "127.0.0.1" : address, port);
}

/** Where other devices may find it, the likeliest first. */
export function sharedOrigins({ address, port }: AddressInfo, interfaces = networkInterfaces()): Reach["choices"] {
  if (address.startsWith("127.") || address === "::1") return [];
  if (!EVERY_INTERFACE.includes(address)) return [{ name: address, url: originOf(address, port) }];
  return Object.entries(interfaces)
    .flatMap(([name, addresses = []]) => addresses.map((each) => ({ name, each })))
    .filter(({ each }) => each.family === "IPv4" && !each.internal && !each.address.startsWith("169.254."))
    .sort((a, b) => unlikeliness(a.name, a.each) - unlikeliness(b.name, b.each))
    .map(({ name, each }) => ({ name, url: originOf(each.address, port) }));
}

/** Some proxies forward an address with its port. */
function withoutPort(address: string): string {
  return address.replace(/^\[(.*)\](:\d+)?$|^([\d.]+):\d+$/, "$1$3");
}

/** One household has a whole IPv6 /64 to pick from. */
function networkOf(address: string): string {
  if (!ip.isValid(address)) return address;
  const parsed = ip.process(address);
  return parsed instanceof ip.IPv6
    ? `${ip.IPv6.networkAddressFromCIDR(`${parsed.toNormalizedString().replace(/%.*/, "")}/64`)}/64`
    : String(parsed);
}

function compileTrust(trustedProxies: string[]): (hop: string | undefined, place: number) => boolean {
  try {
    const isTrusted = proxyAddress.compile(trustedProxies);
    return (hop, place) => isTrusted(withoutPort(hop ?? ""), place);
  } catch (error) {
    throw new Failure(`--trust-proxy takes addresses or ranges such as 10.0.0.0/8: ${(error as Error).message}`);
  }
}

/** Reads who a request counts against in the limits, believing `X-Forwarded-For` only from these proxies. */
export function clientAddressReader(trustedProxies: string[]): (request: IncomingMessage) => string {
  const isTrusted = compileTrust(trustedProxies);
  return (request) => networkOf(withoutPort(proxyAddress(request, isTrusted) ?? ""));
}

/** What the operator has said of whatever stands in front of the server. */
export interface ProxyOptions {
  trustProxy: string[];
  publicUrl?: string | undefined;
}

/** Reads whether a request is from the server's own network. One through a proxy that was not named may be anyone's. */
export function ownNetworkReader({ trustProxy, publicUrl }: ProxyOptions): (request: IncomingMessage) => boolean {
  // The server speaks no HTTPS, so a proxy does, and it may add no header to tell it by.
  if (publicUrl?.startsWith("https:") && trustProxy.length === 0) return () => false;
  const isTrusted = compileTrust(trustProxy);
  return (request) => {
    const hops = proxyAddress.all(request);
    const isUnnamed =
      hops.length === 1
        ? Object.keys(request.headers).some((name) => PROXY_HEADER.test(name))
        : !hops.slice(0, -1).every(isTrusted);
    const client = withoutPort(hops.at(-1) ?? "");
    return !isUnnamed && ip.isValid(client) && OWN_RANGES.includes(ip.process(client).range());
  };
}
