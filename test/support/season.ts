import { playerWins } from "./rooms.ts";
import { asDealer, joined, seatPlayer, stockClient } from "./stock-client.ts";

// Format 3's fixtures hold format 2's, upgraded, with a site's room of points and a room in the middle of a tournament.

const withoutPresence = ({ seq, crowd, takeoverAt, seating, ...view }) => ({
  ...view,
  seated: seating.map(({ id }) => id),
});

/** All that the routes tell of those two rooms, less who happens to be connected. */
export async function readSeason(server, { site, cup }) {
  const read = async ({ id, hostKey: bearer, tables }, paths) => {
    const get = (path) => server.ok("GET", path, { bearer });
    const answers = paths.map(async (path) => [path, await get(`/api/rooms/${id}/${path}`)]);
    const views = tables.map(async (table) => withoutPresence(await get(`/api/tables/${table}`)));
    return { ...Object.fromEntries(await Promise.all(answers)), views: await Promise.all(views) };
  };
  const statementOf = ({ id }, bearer) => server.ok("GET", `/api/rooms/${id}/me/statement`, { bearer });
  const { id, token } = await signInMember(server, site);
  return {
    site: await read(site, ["settings", "guests", "results", "standings"]),
    member: { id, statement: await statementOf(site, token) },
    shoe: await server.ok("GET", `/api/tables/${site.tables[1]}/shoes/1`, { bearer: site.hostKey }),
    cup: await read(cup, ["contests/1", "guests", "log"]),
    entrants: await Promise.all(cup.tokens.map((each) => statementOf(cup, each))),
  };
}

export function signInMember(server, { id, hostKey }) {
  const body = { name: "Mei 美", face: "owl" };
  return server.ok("PUT", `/api/rooms/${id}/members/user%2F7`, { bearer: hostKey, body });
}

/** Repeats a transfer, plays out the hand that is being squeezed, and ends the heat that has a secret bet. */
export async function finishSeason(server, { site, cup }) {
  const { id, token } = await signInMember(server, site);
  const body = { id: "out", amount: -2_000 };
  await server.ok("POST", `/api/rooms/${site.id}/guests/${id}/grants`, { bearer: site.hostKey, body });
  const virtual = await server.connect(site.tables[1], "dealer", { key: site.hostKey });
  while (!virtual.state.view.result) {
    const { step } = virtual.state.view;
    await virtual.advance();
    await virtual.until((view) => view.step > step);
  }
  const { balance } = await server.ok("GET", `/api/rooms/${site.id}/me`, { bearer: token });

  const repeated = await (await seatPlayer(server, cup.tables[0], { token: cup.slip.token })).ask(
    "bet:set",
    cup.slip.command,
  );
  const dealer = await joined(await stockClient(server), cup.tables[0], "dealer", cup.hostKey);
  await playerWins(asDealer(dealer));
  const { stages } = await server.ok("GET", `/api/rooms/${cup.id}/contests/1`, { bearer: cup.hostKey });
  return { hands: virtual.state.view.hands, balance, repeated, heats: stages[0].heats.map(({ seats }) => seats) };
}
