import type { IncomingMessage, Server } from "node:http";

/**
 * Takes `--public-url`'s path off each request that has it, so it does not matter whether a proxy has done so.
 * Call it after Socket.IO is attached, which would otherwise put itself first.
 */
export function stripBasePath(http: Server, base: string): void {
  if (!base) return;
  const strip = (request: IncomingMessage): void => {
    const { url = "" } = request;
    const rest = url.slice(base.length);
    if (url.startsWith(base) && /^(\/|\?|$)/.test(rest)) request.url = rest.startsWith("/") ? rest : `/${rest}`;
  };
  http.prependListener("request", strip).prependListener("upgrade", strip);
}
