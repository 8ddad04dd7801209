import { once } from "node:events";
import fc from "fast-check";
import { afterEach, describe, expect, it } from "vitest";
import { COMMANDS } from "../../shared/src/contract/index.ts";
import { BETS, ERROR_TEXTS, PHASES, POSITIONS } from "../../shared/src/index.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp } from "../support/processes.ts";
import { ADMIN_KEY, startServer } from "../support/server.ts";
import { codeOf, eventually, openWithDealer, seatPlayer, stockClient, watch } from "../support/stock-client.ts";
import { expectAuditToPass, onEachStore } from "../support/stores.ts";

const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));

describe("limits", () => {
  afterEach(cleanUp);

  it("refuses commands past the rate, cuts a flood, and leaves the rest of the table alone", async () => {
    const server = await startServer({ rateLimit: 10 });
    const { table } = await openWithDealer(server);
    const [noisy, calm] = [await seatPlayer(server, table), await seatPlayer(server, table)];
    const answers = await times(60, () => noisy.askOnce("bet:set", noisy.command({ bets: { tie: 500 } })));
    expect(new Set(answers.map(codeOf))).toEqual(new Set(["ok", "rate-limited"]));
    expect(answers.at(-1).error.message).toBe("Too many commands; try again in 1 s");
    expect(answers.at(-1).error.details).toMatchObject({ kind: "commands", seconds: 1 });
    expect(codeOf(await calm.askOnce("bet:set", calm.command({ bets: { tie: 500 } })))).toBe("ok");
    expect(codeOf(await noisy.bet({ banker: 500 }))).toBe("ok");

    const dropped = once(noisy.socket, "disconnect");
    for (let sent = 0; sent < 10_000; sent++) noisy.socket.emit("bet:set", {});
    await dropped;
    expect(codeOf(await calm.bet({ tie: 600 }))).toBe("ok");
  });

  it("limits chat lines, and what one player can send in a round", async () => {
    const server = await embedServer({ rateLimit: 100_000 });
    const ann = await seatPlayer(server, (await openWithDealer(server)).table);
    const said = await times(6, () => ann.askOnce("chat:send", ann.command({ text: "hi" })));
    expect(said.at(-1).error.message).toMatch(/^Too many chat messages/);
    expect(said.at(-1).error.details.kind).toBe("chat");
    expect(codeOf(await ann.send("chat:send", { text: `e${"\u0301".repeat(2000)}` }))).toBe("invalid");
    const slips = await times(1001 - 5, () => ann.bet({ tie: 500 }));
    expect(slips.map(codeOf).filter((code) => code !== "ok")).toEqual(["too-many-commands"]);
  });

  it("limits each player's reactions", async () => {
    const server = await embedServer({ rateLimit: 100_000 });
    const { table } = await openWithDealer(server);
    const [ann, bob] = await times(2, () => seatPlayer(server, table));
    const clap = (client) => client.askOnce("table:react", { table, reaction: "clap" });
    const answers = await times(7, () => clap(ann));
    expect(answers.filter(({ ok }) => !ok)).toMatchObject([
      { error: { code: "rate-limited", details: { kind: "reactions" } } },
    ]);
    expect(codeOf(await clap(bob))).toBe("ok");
    await eventually(() => expect(bob.heard("table:reaction")).toHaveLength(7));
  });

  it("limits how often each player changes name", async () => {
    const server = await startServer({ rateLimit: null });
    const [ann, bob] = await times(2, () => server.newPlayer());
    const rename = ({ token }, name) => server.call("PATCH", "/api/me", { bearer: token, body: { name } });
    for (let count = 1; count <= 5; count++) expect((await rename(ann, `Ann ${count}`)).status).toBe(200);
    expect(await rename(ann, "Ann 6")).toMatchObject({
      status: 429,
      body: { error: { details: { kind: "renames" } } },
    });
    expect([(await server.me(ann)).name, (await rename(bob, "Bob")).status]).toEqual(["Ann 5", 200]);
  });

  it("finds a player's stake among hundreds of tables", async () => {
    const server = await embedServer();
    for (let batch = 0; batch < 10; batch++) await times(20, () => server.newTable());
    const { table } = await openWithDealer(server);
    const ann = await seatPlayer(server, table);
    await ann.bet({ tie: 500 });
    expect(await server.ok("GET", "/api/me/stakes", { bearer: ann.player.token })).toMatchObject([{ table }]);
  });

  it("bounds the size of a message and a body, and the tables of a socket", async () => {
    const server = await embedServer();
    const big = "x".repeat(17_000);
    expect(await server.call("POST", "/api/players", { body: { name: big } })).toMatchObject({
      status: 413,
      body: { error: { code: "too-large" } },
    });
    const spectator = await stockClient(server, { reconnection: false });
    const tables = await times(17, () => server.newTable());
    const codes = [];
    for (const { id } of tables)
      codes.push(codeOf(await spectator.ask("table:join", { table: id, role: "spectator" })));
    expect(codes).toEqual([...Array(16).fill("ok"), "too-many-tables"]);
    const dropped = once(spectator.socket, "disconnect");
    spectator.socket.emit("table:join", { table: big });
    expect((await dropped)[1].context.code).toBe(1009);
  });

  it("takes 1,500 guests and connections from one address, and tells the next why not", async () => {
    const server = await startServer({ rateLimit: null, args: ["--trust-proxy", "loopback"] });
    const from = (address) => ({ "x-forwarded-for": address });
    const guest = (address) => server.call("POST", "/api/players", { body: { name: "Guest" }, headers: from(address) });
    const connect = (address) => stockClient(server, { extraHeaders: from(address), reconnection: false });
    const clients = [];
    for (let batch = 0; batch < 30; batch++) {
      expect(new Set((await times(50, () => guest("192.0.2.1"))).map(({ status }) => status))).toEqual(new Set([201]));
      clients.push(...(await times(50, () => connect("192.0.2.1"))));
    }
    expect(await guest("192.0.2.1")).toMatchObject({
      status: 429,
      body: { error: { details: { kind: "newGuests", what: "new guests" } } },
    });
    await expect(connect("192.0.2.1")).rejects.toMatchObject({
      data: { code: "rate-limited", details: { kind: "connections", what: "connections" } },
    });
    expect([(await guest("192.0.2.2")).status, (await connect("192.0.2.2")).socket.connected]).toEqual([201, true]);
    for (const { socket } of clients.slice(0, 5)) socket.close();
    await eventually(() => connect("192.0.2.1"));
  });

  it("shuts out an address that guesses keys, whatever address it claims, but not its dealers", async () => {
    const server = await startServer({ rateLimit: null });
    const client = await stockClient(server);
    const { id, dealerKey } = await server.newTable();
    const tryKey = (bearer, index) =>
      server.call("GET", "/api/admin/tables", { bearer, headers: { "x-forwarded-for": `192.0.2.${index}` } });
    for (let guess = 0; guess < 5; guess++) {
      expect((await tryKey("wrong", guess)).status).toBe(401);
      expect(codeOf(await client.askOnce("table:join", { table: "dealer", role: "dealer", key: "wrong" }))).toBe(
        "bad-key",
      );
    }
    const { status, headers, body } = await tryKey(ADMIN_KEY, 99);
    expect(body.error.details.kind).toBe("wrongKeys");
    expect([status, Number(headers.get("retry-after")) > 0]).toEqual([429, true]);
    expect(codeOf(await client.askOnce("table:join", { table: "dealer", role: "dealer", key: ADMIN_KEY }))).toBe(
      "rate-limited",
    );
    expect(codeOf(await client.askOnce("table:join", { table: id, role: "dealer", key: dealerKey }))).toBe("ok");
  });

  it("drops a spectator that stops reading, while the others get every frame", async () => {
    const server = await embedServer();
    const dealer = await openWithDealer(server);
    const [stalled, reader] = [await watch(server, dealer.table), await watch(server, dealer.table)];
    await dealer.until(({ crowd }) => crowd.spectators === 2);
    stalled.socket.io.engine.transport.ws._socket.pause();
    // Each void puts its long reason in a frame. The kernel's buffers must fill before the server's do.
    for (let batch = 0; batch < 400 && dealer.view.crowd.spectators === 2; batch++) {
      await times(100, (index) =>
        dealer.send("dealer:void", { round: 1 + 100 * batch + index, reason: "误".repeat(200) }),
      );
    }
    await dealer.until(({ crowd }) => crowd.spectators === 1);
    expect(await server.admin("GET", "/metrics")).toMatch(/^baccarat_slow_clients_total 1$/m);
    await reader.until(({ seq }) => seq >= dealer.view.seq);
    const seqs = reader.heard("table:events").map(({ seq }) => seq);
    expect(seqs).toEqual(seqs.map((_, index) => seqs[0] + index));
  });
});

onEachStore("arbitrary input", (site) => {
  const anything = fc.oneof(
    fc.jsonValue({ maxDepth: 2, stringUnit: "binary" }),
    fc.constantFrom(
      -1,
      0,
      1,
      500,
      1e21,
      0.5,
      true,
      "",
      "__proto__",
      "\ud800",
      "\0",
      "AS",
      "player",
      "auto",
      ...PHASES,
      ...POSITIONS,
    ),
    fc.dictionary(
      fc.constantFrom(...BETS, "min", "max", "bettingMs", "__proto__"),
      fc.oneof(fc.double(), fc.constantFrom(100, 500, null)),
    ),
  );
  /** Mostly a valid payload with a field or two spoiled, which gets further in than noise does. */
  const nearly = (valid) =>
    fc.oneof(
      { weight: 1, arbitrary: anything },
      {
        weight: 5,
        arbitrary: fc
          .dictionary(fc.constantFrom(...Object.keys(valid)), anything, { maxKeys: 2 })
          .map((spoiled) => ({ ...valid, ...spoiled })),
      },
    );
  const expectClear = (error) => {
    expect(Object.keys(ERROR_TEXTS).filter((code) => code !== "internal")).toContain(error.code);
    expect(error.message).not.toMatch(/^$|\{\{/);
  };

  it("gets a clear answer from every command", async () => {
    const dealer = await openWithDealer(site.server, { shoe: "physical" });
    const ann = await seatPlayer(site.other, dealer.table);
    const valid = {
      id: undefined,
      table: dealer.table,
      round: undefined,
      role: "spectator",
      key: "k",
      bets: { tie: 500 },
      rev: undefined,
      commitment: "a".repeat(64),
      share: "a".repeat(32),
      text: "hi",
      phase: "betting",
      step: undefined,
      position: "P1",
      card: "AS",
      reason: "r",
      paused: false,
      byMs: 1,
      mode: "dealer",
      player: "nobody",
      muted: false,
      edge: "top",
      amount: 0.5,
      reaction: "clap",
    };
    const stranger = await stockClient(site.server, await site.server.newPlayer());
    const commands = fc.constantFrom(...Object.keys(COMMANDS));
    await fc.assert(
      fc.asyncProperty(commands, nearly(valid), async (name, payload) => {
        const client = name.startsWith("dealer:") ? dealer : name.startsWith("table:") ? stranger : ann;
        const { id, round } = dealer.command();
        const filled =
          payload?.table === dealer.table
            ? { ...payload, id: payload.id ?? id, round: payload.round ?? round }
            : payload;
        const answer = await client.ask(name, filled);
        if (!answer.ok) expectClear(answer.error);
      }),
      { seed: 7, numRuns: 250 },
    );
    await expectAuditToPass(site.server);
  });

  it("gets a clear answer from every route", async () => {
    const { id: table } = await site.server.newTable();
    const ann = await site.server.newPlayer();
    const part = (real) =>
      fc.oneof(fc.constant(real), fc.constantFrom("%", "%00", "..%2f", "__proto__", "-1"), fc.webSegment());
    const spec = {
      name: "T",
      variant: "ez",
      mode: "auto",
      shoe: "virtual",
      seats: 3,
      decks: 2,
      limits: {},
      sideLimits: {},
      timing: {},
      listed: false,
      bankerPay: "commission",
      sideBets: [],
      pays: {},
    };
    const routes = {
      "POST /api/players": { name: "A", bot: false },
      "POST /api/claims": { code: "a.b" },
      "POST /api/me/top-up": { table },
      "POST /api/me/link": { any: 1 },
      "POST /api/tables": spec,
      "PATCH /api/tables/:table": spec,
      "POST /api/tables/:table/dealer-key": { any: 1 },
      "PATCH /api/admin/settings": { startingBalance: 1_000_000, topUps: true },
      "POST /api/admin/players/:player/grants": { amount: 100, id: "g" },
      "POST /api/admin/players/:player/link": { any: 1 },
      "DELETE /api/tables/:junk": null,
      "DELETE /api/admin/players/:junk": null,
      "GET /api/tables/:table": null,
      "GET /api/tables/:table/shoes/:number": null,
      "GET /api/me/history?before=:number&limit=:junk": null,
      "GET /api/admin/log?limit=:number&before=:junk": null,
      "GET /tables/:junk": null,
      "GET /assets/:junk": null,
    };
    const parts = fc.record({ table: part(table), player: part(ann.id), number: part("1"), junk: part("junk") });
    for (const [route, valid] of Object.entries(routes)) {
      await fc.assert(
        fc.asyncProperty(parts, valid ? nearly(valid) : fc.constant(undefined), async (values, body) => {
          const [method, path] = route.replace(/:(\w+)/g, (_, name) => values[name]).split(" ");
          const answer = await site.other.call(method, path, {
            body,
            bearer: path.startsWith("/api/me") ? ann.token : ADMIN_KEY,
          });
          expect(answer.status).toBeLessThan(500);
          if (answer.status >= 400 && path.startsWith("/api/")) expectClear(answer.body.error);
        }),
        { seed: 7, numRuns: 20 },
      );
    }
  });
});
