import { seatPlayer } from "./stock-client.ts";

// The stored fixtures hold one evening with one of everything: a finished virtual shoe with a cut, a corrected round,
// a void one, a grant, chat, a closed table, and stakes down with cards out.

/** All that the routes tell of that evening, less who happens to be connected. */
export async function readEvening(server, { tables, tokens }) {
  const views = await Promise.all([...tables, "classic"].map(server.view));
  return {
    views: views.map(({ seq, crowd, takeoverAt, seating, ...view }) => ({
      ...view,
      seated: seating.map(({ id }) => id),
    })),
    shoes: await Promise.all(tables.map((id) => server.ok("GET", `/api/tables/${id}/shoes/1`))),
    histories: await Promise.all(tokens.map((bearer) => server.ok("GET", "/api/me/history?limit=200", { bearer }))),
    players: await server.admin("GET", "/api/admin/players"),
    settings: await server.admin("GET", "/api/admin/settings"),
    staffLog: await server.admin("GET", "/api/admin/log?limit=200"),
  };
}

/** Repeats the last slip and deals out the round that was left in play. */
export async function finishEvening(server, { tables: [table], dealerKey, tokens: [token], slip }) {
  const repeated = await (await seatPlayer(server, table, { token })).ask("bet:set", slip.command);
  const dealer = await server.connect(table, "dealer", { key: dealerKey });
  while (!dealer.state.view.result) {
    const { step } = dealer.state.view;
    await dealer.advance();
    await dealer.until((view) => view.step > step);
  }
  return { repeated, hands: dealer.state.view.hands, balance: (await server.me({ token })).balance };
}
