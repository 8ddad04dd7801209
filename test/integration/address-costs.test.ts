import { once } from "node:events";
import { request } from "node:http";
import { afterEach, describe, expect, it } from "vitest";
import { BYTES } from "../../server/src/costs/prices.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp, onCleanUp } from "../support/processes.ts";
import { openRoom, playerWins, playRound } from "../support/rooms.ts";
import { startServer } from "../support/server.ts";
import { codeOf, eventually, stockClient, watch } from "../support/stock-client.ts";
import { expectAuditToPass } from "../support/stores.ts";

const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));
const limited = () => embedServer({ rateLimit: 40 });
const asHost = (server, room, method, path, body) => server.call(method, path, { bearer: room.hostKey, body });
const kindOf = ({ body }) => body.error?.details?.kind ?? body.error?.code ?? "ok";
const FASTEST = { bettingMs: 3_000, cardMs: 500, resultMs: 1_000 };
const NO_TIME = { bettingMs: 1, cardMs: 0, resultMs: 0 };

async function addCards(room, count) {
  for (let made = 0; made < count; made += 40) await room.host("POST", "/cards", { count: 40 });
}

async function addGuests(server, room, count) {
  return times(count, async () => {
    const player = await server.newPlayer();
    return { ...player, guest: (await server.ok("POST", room.route("/guests"), { bearer: player.token })).id };
  });
}

const reprintsOf = async (room) =>
  (await room.host("GET", "/log?limit=100")).items.filter(({ action }) => action === "room:reprint").length;

afterEach(cleanUp);

describe("the pace of a guest's tables", () => {
  it("has a floor, on opening and on changing, which the admin's rooms do not have", async () => {
    const server = await limited();
    const room = await openRoom(server);
    const { id } = await room.newTable({ timing: FASTEST });
    for (const [field, limit] of Object.entries(FASTEST)) {
      const timing = { [field]: limit - 1 };
      const error = { code: "invalid", details: { field: `timing.${field}`, rule: "min", limit } };
      const refused = { status: 400, body: { error } };
      expect(await asHost(server, room, "POST", room.route("/tables"), { name: "T", timing })).toMatchObject(refused);
      expect(await asHost(server, room, "PATCH", `/api/tables/${id}`, { timing })).toMatchObject(refused);
    }
    const admins = await (await openRoom(server, {}, null)).newTable({ timing: NO_TIME });
    expect((await server.view(admins.id)).timing).toMatchObject(NO_TIME);
  });

  it("is raised to it for a table that was stored with less, unless limits are lifted", async () => {
    const lifted = await startServer();
    const [guests, admins] = [await openRoom(lifted), await openRoom(lifted, {}, null)];
    const timing = { ...NO_TIME, resultMs: 1_500 };
    const [fast, kept] = [await guests.newTable({ timing }), await admins.newTable({ timing })];
    expect((await lifted.view(fast.id)).timing).toMatchObject(timing);
    await lifted.stop("SIGTERM");
    const server = await embedServer({ data: lifted.data, rateLimit: 40 });
    const [other, spectator] = [await watch(server, kept.id), await watch(server, fast.id)];
    expect((await spectator.until((view) => view.timing.cardMs > 0)).timing).toMatchObject({
      ...FASTEST,
      resultMs: 1_500,
    });
    expect(other.view).toMatchObject({ timing, pending: null });
  });
});

describe("one address", () => {
  it("starts 60 contests an hour, not counting those refused, and can end the last", async () => {
    const server = await limited();
    const room = await openRoom(server);
    for (let number = 1; number <= 60; number++) {
      await room.host("POST", "/contests", {});
      expect(await room.tries(room.hostKey, "POST", "/contests", {})).toBe("contest-on");
      await room.host("POST", `/contests/${number}/end`);
    }
    expect(kindOf(await asHost(server, room, "POST", room.route("/contests"), {}))).toBe("contests");
    expect(await server.admin("POST", room.route("/contests"), {})).toEqual({ number: 61 });
  });

  it("is refused whatever stores more once it has had its share, while its guests and the admin go on", async () => {
    const server = await startServer({ rateLimit: null, args: ["--trust-proxy", "loopback"] });
    const room = await openRoom(server);
    const dealer = await room.dealer();
    const ann = await room.seat(dealer, "Ann");
    const guest = (await room.get("/me", ann.player)).id;
    await room.host("POST", "/contests", {});
    const logo = Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), Buffer.alloc(524_000)]);
    const headers = { authorization: `Bearer ${room.hostKey}` };
    const send = () => fetch(server.url + room.route("/logo"), { method: "PUT", headers, body: logo });
    let logos = 0;
    while (logos < 60 && (await send()).ok) logos++;
    expect(logos).toBeGreaterThan(30);
    expect(logos).toBeLessThan(45);

    const grant = room.route(`/guests/${guest}/grants`);
    for (const [method, path, body] of [
      ["POST", grant, { amount: 100 }],
      ["POST", room.route("/tables"), { name: "More" }],
      ["DELETE", `/api/tables/${dealer.table}`],
      ["PATCH", `/api/tables/${dealer.table}`, { name: "Other" }],
      ["POST", `/api/tables/${dealer.table}/dealer-key`],
      ["PATCH", room.route(""), { name: "Other" }],
      ["POST", room.route(`/guests/${guest}/link`)],
      ["POST", room.route("/cards"), { count: 1 }],
    ]) {
      expect(kindOf(await asHost(server, room, method, path, body)), `${method} ${path}`).toBe("storage");
    }
    await playRound(dealer, [ann, { player: 500 }]);
    await room.host("POST", "/contests/1/end");
    await server.admin("POST", grant, { amount: 100 });
    const elsewhere = { "x-forwarded-for": "192.0.2.1" };
    await server.ok("POST", grant, { bearer: room.hostKey, body: { amount: 100 }, headers: elsewhere });
    await expectAuditToPass(server);
  });

  it("is refused slips once they have stored its share, while its dealer can still pay the round", async () => {
    const server = await limited();
    const room = await openRoom(server);
    const dealer = await room.dealer();
    const [ann, bob, cy] = await times(3, () => room.seat(dealer, "Guest"));
    // At the real price this would take 600,000 slips.
    const { slip } = BYTES;
    onCleanUp(() => Object.assign(BYTES, { slip }));
    BYTES.slip = 248e6;
    const bet = (client) => client.askOnce("bet:set", client.command({ bets: { player: 500 } }));
    for (const client of [ann, ann, bob]) expect(codeOf(await bet(client))).toBe("ok");
    expect((await bet(cy)).error).toMatchObject({ code: "rate-limited", details: { kind: "storage" } });
    await playerWins(dealer);
    expect((await room.get("/me", ann.player)).balance).toBe(1_000_500);
  });

  it("keeps 24 of the tables that guests opened dealing, and any number of the admin's", async () => {
    const server = await limited();
    const tablesOf = async (maker) => {
      const room = await openRoom(server, {}, maker);
      return times(12, () => server.admin("POST", room.route("/tables"), { name: "T" }));
    };
    const join = async ({ id }) => {
      const client = await stockClient(server);
      return { client, answer: await client.askOnce("table:join", { table: id, role: "spectator" }) };
    };
    const visits = [];
    for (const maker of [null, undefined, undefined]) {
      for (const table of await tablesOf(maker)) visits.push(await join(table));
    }
    expect(new Set(visits.map(({ answer }) => codeOf(answer)))).toEqual(new Set(["ok"]));
    const [more] = await tablesOf();
    expect((await join(more)).answer.error).toMatchObject({ code: "rate-limited", details: { kind: "tables" } });
    for (const table of [{ id: "mini" }, visits[20].answer.view]) expect(codeOf((await join(table)).answer)).toBe("ok");
    visits.at(-1).client.socket.close();
    await watch(server, more.id);
  });

  it("cannot deal without pause over many connections", async () => {
    const server = await limited();
    const room = await openRoom(server);
    const dealer = await room.dealer();
    const consoles = await times(20, async () => {
      const client = await stockClient(server, { reconnection: false });
      await client.join(dealer.table, "dealer", dealer.key);
      return client;
    });
    const answers = await times(20 * 9, (index) => {
      const client = consoles[index % 20];
      return client.askOnce("dealer:pause", client.command({ paused: index % 2 === 0 }));
    });
    expect(new Set(answers.map(codeOf))).toContain("ok");
    expect(new Set(answers.map(codeOf))).toContain("rate-limited");
  });

  it("has few downloads at once", async () => {
    const server = await limited();
    const room = await openRoom(server);
    await addCards(room, 1_000);
    const answers = await times(60, () => asHost(server, room, "GET", room.route("/guests?find=nobody")));
    expect(new Set(answers.map(kindOf))).toEqual(new Set(["ok", "downloads"]));
    await room.host("GET", "/standings.csv");
  });
});

describe("reprinting 2,000 cards", () => {
  it("is done a few times out of forty, and the last codes work", async () => {
    const server = await limited();
    const room = await openRoom(server);
    for (let made = 0; made < 2_000; made += 40) await server.admin("POST", room.route("/cards"), { count: 40 });
    const printed = [];
    const statuses = await times(40, async () => {
      const { status, body } = await asHost(server, room, "POST", room.route("/cards/reprint"));
      if (status === 200) printed.push(body[0].code);
      return status;
    });
    expect(new Set(statuses)).toEqual(new Set([200, 429]));
    expect(await reprintsOf(room)).toBe(printed.length);
    expect(printed.length).toBeLessThan(8);
    const previews = await times(printed.length, (n) =>
      room.tries(null, "POST", "/claims/preview", { code: printed[n] }),
    );
    expect(previews.filter((code) => code === "ok")).toHaveLength(1);
  });

  it("stops for callers who have hung up, even with no limits", async () => {
    const server = await embedServer();
    const room = await openRoom(server);
    await addCards(room, 2_000);
    const options = { method: "POST", headers: { authorization: `Bearer ${room.hostKey}` } };
    const callers = await times(40, () => request(server.url + room.route("/cards/reprint"), options));
    await Promise.any(callers.map((caller) => once(caller.on("error", () => {}).end(), "response")));
    for (const caller of callers) caller.destroy();
    // Several, so that any work left over has had time to show.
    for (let count = 0; count < 4; count++) await room.host("POST", "/cards/reprint");
    expect(await reprintsOf(room)).toBeLessThan(4 + 4);
    await expectAuditToPass(server);
  });
});

describe("a contest", () => {
  it("starts while its guests keep changing their names, and still forgets their grants", async () => {
    const server = await embedServer();
    const room = await openRoom(server);
    const guests = await addGuests(server, room, 8);
    await addCards(room, 1_000);
    for (const { guest } of guests) await room.host("POST", `/guests/${guest}/grants`, { amount: 100 });
    // Far more than a start needs, so that a start that waits for them fails the test and does not hang it.
    const MOST_RENAMES = 3_000;
    let [renames, hasStarted] = [0, false];
    const renaming = times(8, async (index) => {
      while (!hasStarted && renames < MOST_RENAMES) {
        await server.ok("PATCH", "/api/me", { bearer: guests[index].token, body: { name: `Guest ${renames++}` } });
      }
    });
    await room.host("POST", "/contests", {});
    await eventually(async () => expect((await room.get("/contests/1")).state).toBe("running"));
    hasStarted = true;
    await renaming;
    expect(renames).toBeLessThan(MOST_RENAMES);
    for (const { guest } of guests) {
      expect(await room.host("GET", `/guests/${guest}`)).toMatchObject({ balance: 1_000_000, grants: [] });
    }
    await expectAuditToPass(server);
  });
});
