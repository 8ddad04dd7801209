import { openWithDealer, seatPlayer } from "./stock-client.ts";

/** Opens a room through its route, by a new player unless `maker` is null, which means the admin. */
export async function openRoom(server, spec = {}, maker = undefined) {
  const player = maker === undefined ? await server.newPlayer("Host") : maker;
  const bearer = player?.token ?? server.adminKey;
  const room = await server.ok("POST", "/api/rooms", { bearer, body: { name: "Club", ...spec } });
  const route = (path) => `/api/rooms/${room.id}${path}`;
  return Object.assign(room, {
    maker: player,
    route,
    host: (method, path, body) => server.ok(method, route(path), { bearer: room.hostKey, body }),
    get: (path, who) => server.ok("GET", route(path), { bearer: who?.token }),
    /** Answers the error's code, or `ok`. */
    async tries(who, method, path, body) {
      const answer = await server.call(method, route(path), { bearer: who?.token ?? who, body });
      return answer.body.error?.code ?? "ok";
    },
    newTable: (table = {}) => room.host("POST", "/tables", { name: "Table", ...table }),
    /** A table of real cards with its dealer, and betting open. */
    dealer: (table = {}, until = undefined) =>
      openWithDealer({ ...server, newTable: room.newTable }, { shoe: "physical", ...table }, until),
    seat: async (dealer, name, on = server) => seatPlayer(on, dealer.table, await server.newPlayer(name)),
  });
}

export async function playerWins(dealer) {
  await dealer.enter("9S 2H KS 3H");
  await dealer.advance();
}

/** Opens the next round if need be, stakes each `[client, bets]`, and lets Player win. */
export async function playRound(dealer, ...slips) {
  await dealer.advanceTo("betting");
  for (const [client, bets] of slips) {
    await client.until(({ round }) => round === dealer.view.round);
    const answer = await client.bet(bets);
    if (!answer.ok) throw new Error(answer.error.message);
  }
  await playerWins(dealer);
}
