import { joined, seatPlayer, stockClient } from "./stock-client.ts";

// Format 2's fixtures hold format 1's evening, upgraded, and a room with one of everything that came with rooms.

/** Starts a server's clock from when the fixtures were written. */
export function clockFrom(at) {
  const source = `const now = Date.now, by = ${at} - now(); Date.now = () => now() + by;`;
  return { nodeArgs: ["--import", `data:text/javascript,${encodeURIComponent(source)}`] };
}

/** All that the routes tell of that room, less who happens to be connected. */
export async function readClub(server, { code, hostKey, table, tokens }) {
  const get = (path, bearer = hostKey) => server.ok("GET", `/api/rooms/${code}${path}`, { bearer });
  const { serverTime, tables, ...room } = await get("");
  const { seq, crowd, takeoverAt, seating, ...view } = await server.ok("GET", `/api/tables/${table}`, {
    bearer: hostKey,
  });
  const guests = await get("/guests");
  return {
    room,
    view: { ...view, seated: seating.map(({ id }) => id) },
    guests: await Promise.all(guests.items.map(({ id }) => get(`/guests/${id}`))),
    own: await Promise.all(
      tokens.flatMap((token) => ["/me", "/me/statement", "/me/history", "/me/stakes"].map((path) => get(path, token))),
    ),
    rooms: await server.ok("GET", "/api/me/rooms", { bearer: tokens[0] }),
    ...Object.fromEntries(
      await Promise.all(
        ["settings", "logo", "standings", "contests", "contests/1", "log"].map(async (path) => [
          path,
          await get(`/${path}`),
        ]),
      ),
    ),
  };
}

/** Repeats the last slip, deals out the secret round that ends the second contest, and uses the spare entry card. */
export async function finishClub(server, { code, dealerKey, table, tokens: [token], slip, card }) {
  const repeated = await (await seatPlayer(server, table, { token })).ask("bet:set", slip.command);
  const dealer = await joined(await stockClient(server), table, "dealer", dealerKey);
  await dealer.send("dealer:card", { position: "P2", card: "KS" });
  await dealer.send("dealer:card", { position: "B2", card: "3H" });
  await dealer.send("dealer:advance", { phase: "dealing" });
  await dealer.until(({ contest }) => contest.state === "ended");
  const { standings } = await server.ok("GET", `/api/rooms/${code}/contests/2`, { bearer: token });
  const bearer = (await server.newPlayer()).token;
  const { name, balance } = await server.ok("POST", `/api/rooms/${code}/claims`, { bearer, body: { code: card } });
  return { repeated, standings, latecomer: { name, balance } };
}
