import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { onCleanUp } from "./processes.ts";
import { codeOf, stockClient } from "./stock-client.ts";

export const OFFER = "v=0\r\nm=video 9\r\n";

export async function offer(server, table, protocol, bearer, body = OFFER, more = {}) {
  const headers = { "content-type": "application/sdp", ...(bearer && { authorization: `Bearer ${bearer}` }), ...more };
  const response = await fetch(`${server.url}/api/tables/${table}/${protocol}`, { method: "POST", headers, body });
  const text = await response.text();
  return {
    code: response.ok ? "ok" : JSON.parse(text).error.code,
    text,
    status: response.status,
    headers: response.headers,
  };
}

/** A socket that publishes, and answers every offer with what `reply` gives. */
export async function publisher(server, { table, key }, news = {}, reply = ({ sdp }) => ({ sdp: `answer to ${sdp}` })) {
  const client = await stockClient(server);
  client.socket.on("video:offer", (given, answer) => reply && answer(reply(given)));
  const answer = await client.ask("video:publish", { table, key, source: "laptop", status: "live", ...news });
  return Object.assign(client, { code: codeOf(answer), camera: answer.camera });
}

/** Stands in for MediaMTX. It keeps the open `sessions`, and gives every request the `fault` that a test sets. */
export async function mockMediaServer() {
  const media = { asked: [], sessions: new Set(), fault: null };
  const http = createServer(({ method, url, headers }, response) => {
    media.asked.push([url, headers.authorization]);
    if (media.fault) return response.writeHead(media.fault.status).end(JSON.stringify({ error: media.fault.error }));
    const session = method === "POST" ? randomUUID() : url.split("/").at(-1);
    if (method === "POST") media.sessions.add(session);
    const isOpen = method === "DELETE" ? media.sessions.delete(session) : media.sessions.has(session);
    response.writeHead(method === "POST" ? 201 : isOpen ? 200 : 404, { location: `${url}/${session}` }).end("v=0");
  }).listen(0, "127.0.0.1");
  onCleanUp(() => http.close().closeAllConnections());
  await once(http, "listening");
  return Object.assign(media, { url: `http://127.0.0.1:${http.address().port}` });
}
