import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { COMMANDS, ROUTES } from "../../shared/src/contract/index.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp } from "../support/processes.ts";
import { openRoom, playRound } from "../support/rooms.ts";
import { codeOf, stockClient } from "../support/stock-client.ts";

const SHUT_OUT = ["bad-key", "bad-token", "room-locked", "guest-removed", "not-seated", "not-dealer", "other-room"];
const [STAKE, WON] = [61_700, 73_100];
const SECRETS = new RegExp(
  `\\b(${[STAKE, WON, 1_000_000 + WON, 1_000_000 + WON - STAKE].flatMap((each) => [each, each / 100]).join("|")})\\b`,
);

const STRANGERS = ["nobody", "stranger", "otherHost", "otherDealer", "otherMember"];
const HOSTS = ["maker", "host", "admin"];
const DEALERS = [...HOSTS, "dealer"];
const PLAYERS = ["stranger", "guest", "removed", "maker"];

/** Written apart from the server's checks: who gets past each kind of door. */
function admittedTo(who, { isOpen, atTable }) {
  const watchers = [...(isOpen ? [...STRANGERS, "camera"] : atTable ? ["camera"] : []), "guest", "wall", ...DEALERS];
  return {
    anyone: [...new Set([...STRANGERS, ...PLAYERS, ...DEALERS, "wall", "camera"])],
    watcher: watchers,
    viewer: watchers,
    player: PLAYERS,
    guest: ["guest"],
    opener: [...PLAYERS, "admin"],
    publisher: [...DEALERS, "camera"],
    dealer: DEALERS,
    host: HOSTS,
    admin: ["admin"],
  }[who].toSorted();
}

let server = null;
beforeAll(async () => {
  server = await embedServer();
});
afterAll(cleanUp);

describe.each(["an open room", "a locked room", "a secret round"])("in %s", (state) => {
  const isOpen = state !== "a locked room";

  /** Rival has won 731 chips and staked 617 more. */
  async function evening() {
    const [room, other] = [await openRoom(server), await openRoom(server)];
    const [dealer, otherDealer] = [await room.dealer(), await other.dealer()];
    const [guest, removed, rival] = await Promise.all(["Ann", "Bob", "Rival"].map((name) => room.seat(dealer, name)));
    await room.host("POST", "/contests", { rounds: 5, secretRounds: state === "a secret round" ? 5 : 0 });
    await playRound(dealer, [rival, { player: WON }]);
    await dealer.advanceTo("betting");
    await rival.until(({ round }) => round === 2);
    await rival.bet({ banker: STAKE });
    await room.host("DELETE", `/guests/${(await room.get("/me", removed.player)).id}`);
    if (!isOpen) await room.host("PATCH", "", { door: "locked" });
    const bearers = {
      nobody: undefined,
      stranger: (await server.newPlayer()).token,
      otherHost: other.hostKey,
      otherDealer: otherDealer.key,
      otherMember: (await other.host("PUT", "/members/1", { name: "Member" })).token,
      removed: removed.player.token,
      guest: guest.player.token,
      wall: (await room.host("GET", "/settings")).wallKey,
      camera: (await server.ok("POST", `/api/tables/${dealer.table}/camera-key`, { bearer: dealer.key })).cameraKey,
      dealer: dealer.key,
      maker: room.maker.token,
      admin: server.adminKey,
      // Last, since one route replaces it.
      host: room.hostKey,
    };
    const params = { room: room.id, table: dealer.table, guest: (await room.get("/me", rival.player)).id, number: 1 };
    return { room, dealer, bearers, params, player: rival.player.id };
  }

  it("every route lets in those whom the contract names, and nobody else", async () => {
    let world = await evening();
    const faults = [];
    for (const [name, { who }] of Object.entries(ROUTES)) {
      const [method, path] = name.split(" ");
      // Whatever needs no body would take effect, and change who the next caller is.
      const changesAccess = method !== "GET" && !ROUTES[name].body && who !== "anyone";
      const expected = admittedTo(who, { isOpen, atTable: path.includes(":table") });
      const admitted = [];
      for (const caller of Object.keys(world.bearers)) {
        const url = path.replace(
          /:(\w+)/g,
          (_, param) => world.params[param] ?? (param === "player" ? world.player : "x"),
        );
        const { body } = await server.call(method, `/api${url}`, { bearer: world.bearers[caller] });
        const { code, details } = body.error ?? {};
        const hasNoGuest = who === "guest" && code === "not-found" && details.what === "player";
        // Entering is open to any player, and it is then the room that may turn them away.
        const isTurnedAway = who === "player" && ["room-locked", "guest-removed"].includes(code);
        if (isTurnedAway || !(SHUT_OUT.includes(code) || hasNoGuest)) admitted.push(caller);
        if (state === "a secret round" && SECRETS.test(JSON.stringify(body)) && !path.endsWith("api.json")) {
          faults.push(`${name} tells ${caller} a secret`);
        }
        const hasChanged = changesAccess && !code && /DELETE|-key|\/end|\/guests$/.test(name);
        if (hasChanged) world = await evening();
      }
      if (String(admitted.toSorted()) !== String(expected)) faults.push(`${name} admits ${admitted}, not ${expected}`);
    }
    expect(faults).toEqual([]);
  });

  it("every command does the same", async () => {
    const { dealer, bearers } = await evening();
    const { table } = dealer;
    const fields = {
      ...{
        id: "a",
        table,
        round: 0,
        looking: true,
        bets: {},
        commitment: "a".repeat(64),
        share: "a".repeat(32),
        text: "Hi",
        phase: "betting",
      },
      ...{ position: "P1", card: "AS", cards: [], reason: "None", paused: false, byMs: 1, mode: "dealer" },
      ...{ player: "x", muted: false, source: "phone", status: "off" },
      ...{ edge: "top", amount: 0.5, reaction: "clap" },
    };
    const admitted = {};
    const note = (name, caller, answer) => {
      admitted[name] ??= [];
      if (!SHUT_OUT.includes(codeOf(answer))) admitted[name].push(caller);
    };
    const heard = [];
    for (const [caller, bearer] of Object.entries(bearers)) {
      const isPlayer = PLAYERS.includes(caller) || caller === "otherMember";
      const client = await stockClient(server, isPlayer ? { token: bearer } : {});
      const key = isPlayer ? undefined : bearer;
      note("watching", caller, await client.ask("table:join", { table, role: "spectator", key }));
      const dealing = await client.ask("table:join", { table, role: "dealer", key });
      note("dealing", caller, dealing);
      if (!dealing.ok) await client.ask("table:leave", { table, holdSeat: true });
      for (const [name, { who }] of Object.entries(COMMANDS)) {
        if (who !== "anyone") note(name, caller, await client.ask(name, { ...fields, key: bearer ?? "" }));
      }
      heard.push(client.received);
    }
    const as = (who) => admittedTo(who, { isOpen, atTable: true });
    const senders = { seated: ["guest"], seatedOrDealer: [...DEALERS, "guest"].toSorted() };
    const expected = Object.entries(COMMANDS).flatMap(([name, { who }]) =>
      who === "anyone" ? [] : [[name, senders[who] ?? as(who)]],
    );
    expect(Object.fromEntries(Object.entries(admitted).map(([name, callers]) => [name, callers.toSorted()]))).toEqual({
      // A member's socket belongs to their room from the start.
      watching: as("watcher").filter((caller) => caller !== "otherMember"),
      dealing: as("dealer"),
      ...Object.fromEntries(expected),
    });
    expect(SECRETS.test(JSON.stringify(heard))).toBe(state !== "a secret round");
  });
});
