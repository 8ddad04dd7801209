import { setTimeout as sleep } from "node:timers/promises";
import { SHORTEST_PACE } from "../../../shared/src/index.ts";
import { openRoom } from "../../support/rooms.ts";
import { many } from "../servers.ts";
import { spreadOver } from "./round.ts";

// `prepare` has a server with no limits. `run` has the same store under the default ones, and goes on until time is up.

const all = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));
let lastId = 0;
const newId = () => `c${++lastId}`;

async function roomOf(ours, guests) {
  const room = await openRoom(ours);
  room.players = await ours.newPlayers(guests);
  room.guests = await many(guests, (n) => ours.ok("POST", room.route("/guests"), { bearer: room.players[n].token }));
  return room;
}

async function venue(ours, guests = 1_000) {
  const room = await roomOf(ours, guests);
  return { room, table: await room.newTable({ mode: "dealer", seats: null }) };
}

async function addCards(room, count) {
  for (let made = 0; made < count; made += 40) await room.host("POST", "/cards", { count: 40 });
  return room;
}

async function tablesOf(ours, rooms, spec) {
  const opened = await all(rooms, () => openRoom(ours));
  return (await Promise.all(opened.map((room) => all(12, () => room.newTable(spec))))).flat();
}

const hostOf = (ours, room) => (method, path, body) =>
  ours.call(method, path.startsWith("/api") ? path : room.route(path), { bearer: room.hostKey, body });

/** A dealer with a table's own key, who moves it on as fast as answers come. Null if the table may not be joined. */
async function dealerAt(ours, { id: table, dealerKey: key }) {
  const client = await ours.open();
  const look = async () => (await client.ask("table:join", { table, role: "dealer", key })).view;
  let view = await look();
  const send = (name, fields) => client.ask(name, { id: newId(), table, round: view.round, ...fields });
  const advance = async () => {
    await send("dealer:advance", { phase: view.phase });
    view = (await look()) ?? view;
    return view;
  };
  return view ? { send, advance } : null;
}

async function seated(ours, table, players) {
  return many(players.length, async (index) => {
    const client = await ours.open(players[index]);
    while (!(await client.ask("table:join", { table, role: "player" })).ok) await sleep(300);
    return client;
  });
}

function watchAll(ours, tables) {
  return all(tables.length / 12, async (room) => {
    const client = await ours.open();
    await all(12, (n) => client.ask("table:join", { table: tables[12 * room + n].id, role: "spectator" }));
  });
}

export const LOADS = {
  "contests in a room of 900": {
    prepare: (ours) => roomOf(ours, 900),
    run: (ours, room, repeat) =>
      repeat(1, async () => {
        const { number } = (await hostOf(ours, room)("POST", "/contests", {})).body;
        await (number ? hostOf(ours, room)("POST", `/contests/${number}/end`) : sleep(50));
      }),
  },
  grants: {
    prepare: (ours) => roomOf(ours, 20),
    run: (ours, room, repeat) =>
      repeat(20, (n) => hostOf(ours, room)("POST", `/guests/${room.guests[n].id}/grants`, { amount: 100 })),
  },
  "opening and closing tables": {
    prepare: (ours) => openRoom(ours),
    run: (ours, room, repeat) =>
      repeat(10, async () => {
        const { id } = (await hostOf(ours, room)("POST", "/tables", { name: "Table" })).body;
        if (id) await hostOf(ours, room)("DELETE", `/api/tables/${id}`);
      }),
  },
  "watching 20 rooms of 12 tables, stored with no pauses": {
    prepare: (ours) => tablesOf(ours, 20, { timing: { bettingMs: 1, cardMs: 0, resultMs: 0 } }),
    run: watchAll,
    // What a few seconds store here is each table's first shoe. The next load has their rounds.
    isOneOff: true,
  },
  "watching 24 tables of one deck, at the shortest times": {
    async prepare(ours) {
      const tables = await tablesOf(ours, 2, { mode: "dealer", decks: 1, timing: SHORTEST_PACE });
      await all(24, async (n) => {
        const dealer = await ours.deal(tables[n].id);
        await dealer.advanceTo("betting");
        await dealer.ask("dealer:mode", { id: "clock", table: tables[n].id, round: 1, mode: "auto" });
      });
      return tables;
    },
    run: watchAll,
  },
  "forty reprints at once of 2,000 cards": {
    prepare: async (ours) => addCards(await openRoom(ours), 2_000),
    run: (ours, room, repeat) => repeat(40, () => hostOf(ours, room)("POST", "/cards/reprint")),
  },
  "25 renames a second as a contest of 900 starts": {
    prepare: (ours) => roomOf(ours, 900),
    async run(ours, room, repeat, note) {
      let renames = 0;
      const renaming = repeat(1, () => {
        const bearer = room.players[renames++ % 900].token;
        return Promise.all([ours.call("PATCH", "/api/me", { bearer, body: { name: newId() } }), sleep(40)]);
      });
      await sleep(1_000);
      const startedAt = performance.now();
      await hostOf(ours, room)("POST", "/contests", {});
      note("the start, ms", performance.now() - startedAt);
      await renaming;
    },
  },
  "logos, settings and links": {
    prepare: (ours) => roomOf(ours, 1),
    run(ours, room, repeat) {
      const body = Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), Buffer.alloc(524_000)]);
      const headers = { authorization: `Bearer ${room.hostKey}` };
      const sends = [
        async () => (await fetch(ours.url + room.route("/logo"), { method: "PUT", headers, body })).text(),
        () => hostOf(ours, room)("PATCH", "", { name: newId() }),
        () => hostOf(ours, room)("POST", `/guests/${room.guests[0].id}/link`),
      ];
      return repeat(12, (n) => sends[n % 3]());
    },
  },
  "200 players who replace their slips without end": {
    prepare: (ours) => venue(ours, 200),
    async run(ours, { room, table }, repeat) {
      const { round } = await (await dealerAt(ours, table)).advance();
      const clients = await seated(ours, table.id, room.players);
      await repeat(200, (n) => {
        const slip = { id: newId(), table: table.id, round, bets: { banker: 500 + 100 * (lastId % 7) } };
        return Promise.all([clients[n].ask("bet:set", slip), sleep(25)]);
      });
    },
  },
  "1,000 players whose rounds are dealt without pause": {
    prepare: venue,
    async run(ours, { room, table }, repeat) {
      const dealer = await dealerAt(ours, table);
      const clients = await seated(ours, table.id, room.players);
      await repeat(1, async () => {
        const { phase, round } = await dealer.advance();
        if (phase !== "betting") return;
        await all(1_000, (n) => clients[n].ask("bet:set", { id: newId(), table: table.id, round, bets: { tie: 500 } }));
      });
    },
  },
  "24 dealers who never pause": {
    prepare: (ours) => tablesOf(ours, 2, { mode: "dealer" }),
    async run(ours, tables, repeat) {
      const dealers = await all(24, (n) => dealerAt(ours, tables[n]));
      await repeat(24, async (n) => {
        if ((await dealers[n].advance()).phase === "betting" && n % 2) await dealers[n].send("dealer:endShoe");
      });
    },
  },
  "200 readers of standings and downloads": {
    prepare: (ours) => roomOf(ours, 900),
    run: (ours, room, repeat) =>
      repeat(200, (n) => hostOf(ours, room)("GET", n % 4 ? "/standings?limit=100" : "/standings.csv")),
  },
  "a venue of 1,000, in a contest": {
    prepare: venue,
    /** Each bets once a round and asks for their place, and the host grants. Nothing should be refused. */
    async run(ours, { room, table }, repeat, note) {
      const host = hostOf(ours, room);
      const taken = [(await host("POST", "/contests", {})).status === 201];
      const dealer = await dealerAt(ours, table);
      const clients = await seated(ours, table.id, room.players);
      await repeat(1, async () => {
        let view = await dealer.advance();
        while (view.phase !== "betting") view = await dealer.advance();
        await spreadOver(5_000, 1_000, async (n) => {
          const slip = { id: newId(), table: table.id, round: view.round, bets: { banker: 500 } };
          taken.push((await clients[n].ask("bet:set", slip)).ok);
          taken.push((await ours.call("GET", room.route("/me"), { bearer: room.players[n].token })).status === 200);
          if (n % 100 > 0) return;
          taken.push((await host("POST", `/guests/${room.guests[n].id}/grants`, { amount: 100 })).status === 200);
        });
        while (view.phase !== "settlement") view = await dealer.advance();
      });
      note("refusals", taken.filter((ok) => !ok).length);
    },
  },
};
