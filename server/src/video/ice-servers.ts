import { createHmac } from "node:crypto";
import type { IceServer } from "@baccarat/shared";
import { newId } from "../secrets.ts";

/** Time to connect, with room for clocks that differ. */
const CREDENTIAL_SECONDS = 600;

const PLACE = String.raw`(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?`;
const STUN = new RegExp(`^stuns?:${PLACE}$`, "i");
const TURN = new RegExp(String.raw`^(turns?):(?:(.+)@)?(${PLACE}(?:\?transport=(?:udp|tcp))?)$`, "i");
/** The user that a TURN service issues is `EXPIRY:NAME`, and its password has no colon. */
const ISSUED_LOGIN = /^(\d{9,}:.+):([^:]+)$/;
const LOGIN = /^([^:]+):(.+)$/;

/** Reads `stun:HOST:PORT` or `turn:[USER:PASSWORD@]HOST:PORT`. Null for anything else, which a browser would throw at. */
export function parseIceServer(text: string): IceServer | null {
  const bare = text.replace(/^\w+:(?:\/\/)?/, (scheme) => scheme.toLowerCase().replace("//", ""));
  if (STUN.test(bare)) return { urls: bare };
  const [, scheme, login, place] = TURN.exec(bare) ?? [];
  if (!place) return null;
  const urls = `${scheme}:${place}`;
  if (!login) return { urls };
  const [, user, credential] = ISSUED_LOGIN.exec(login) ?? LOGIN.exec(login) ?? [];
  return user && credential ? { urls, username: user.replace(/%3A/gi, ":"), credential } : null;
}

export function isRelay({ urls }: IceServer): boolean {
  return urls.startsWith("turn");
}

export function needsSecret(server: IceServer): boolean {
  return isRelay(server) && !server.username;
}

/** Gives a TURN server that has no login of its own a short-lived one, as coturn's `use-auth-secret` checks it. */
export function withLogin(server: IceServer, secret: string | undefined): IceServer {
  if (!secret || !needsSecret(server)) return server;
  const username = `${Math.floor(Date.now() / 1_000) + CREDENTIAL_SECONDS}:${newId()}`;
  return { ...server, username, credential: createHmac("sha1", secret).update(username).digest("base64") };
}

/** How WHIP and WHEP name a server to their clients. */
export function linkHeaderOf({ urls, username, credential }: IceServer): string {
  const login = username ? `; username=${JSON.stringify(username)}; credential=${JSON.stringify(credential)}` : "";
  return `<${urls}>; rel="ice-server"${login}`;
}
