import type { IceServer } from "@baccarat/shared";

const PLACE = String.raw`(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?`;
const STUN = new RegExp(`^stuns?:${PLACE}$`, "i");
const TURN = new RegExp(String.raw`^(turns?):([^:]+):(.+)@(${PLACE}(?:\?transport=(?:udp|tcp))?)$`, "i");

/** Reads `stun:HOST:PORT` or `turn:USER:PASSWORD@HOST:PORT`. Null for anything else, which a browser would throw at. */
export function parseIceServer(text: string): IceServer | null {
  const bare = text.replace(/^\w+:(?:\/\/)?/, (scheme) => scheme.toLowerCase().replace("//", ""));
  if (STUN.test(bare)) return { urls: bare };
  const [, scheme, username, credential, place] = TURN.exec(bare) ?? [];
  return username && credential ? { urls: `${scheme}:${place}`, username, credential } : null;
}

export function isRelay({ urls }: IceServer): boolean {
  return urls.startsWith("turn");
}

/** How WHIP and WHEP name a server to their clients. */
export function linkHeaderOf({ urls, username, credential }: IceServer): string {
  const login = username ? `; username=${JSON.stringify(username)}; credential=${JSON.stringify(credential)}` : "";
  return `<${urls}>; rel="ice-server"${login}`;
}
