import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp } from "../support/processes.ts";
import { ADMIN_KEY } from "../support/server.ts";
import { openWithDealer, seatPlayer } from "../support/stock-client.ts";

const MOST_CHIPS = 1_000_000_000;

describe("what a form can get wrong is refused with its field, rule and limit", () => {
  let server: object;
  beforeAll(async () => {
    server = await embedServer();
  });
  afterAll(cleanUp);

  const errorOf = async (route, body, bearer = ADMIN_KEY) =>
    (await server.call(...route.split(" "), { bearer, body })).body.error;
  const invalid = (field, rule, limit) => ({
    code: "invalid",
    message: expect.any(String),
    details: { field, rule, limit, problem: expect.any(String) },
  });

  it.each([
    [{ name: " " }, "name", "blank", undefined],
    [{ name: "x".repeat(61) }, "name", "maxLength", 60],
    [{ seats: 250 }, "seats", "max", 200],
    [{ seats: 1e20 }, "seats", "max", 200],
    [{ seats: 0 }, "seats", "min", 1],
    [{ seats: 2.5 }, "seats", "form", undefined],
    [{ decks: 9 }, "decks", "max", 8],
    [{ limits: { min: 0 } }, "limits.min", "minChips", 100],
    [{ limits: { max: MOST_CHIPS + 100 } }, "limits.max", "maxChips", MOST_CHIPS],
    [{ limits: { max: 1e20 } }, "limits.max", "maxChips", MOST_CHIPS],
    [{ limits: { min: 900, max: 800 } }, "limits.max", "belowMin", 900],
    [{ sideLimits: { max: 550 } }, "sideLimits.max", "wholeChips", undefined],
    [{ sideLimits: { min: 60_000 } }, "sideLimits.max", "belowMin", 60_000],
    [{ timing: { bettingMs: 0 } }, "timing.bettingMs", "min", 1],
    [{ timing: { seatHoldMs: 1e9 } }, "timing.seatHoldMs", "max", 86_400_000],
    [{ pays: { tie: 2e6 } }, "pays.tie", "max", 1e6],
    [{ pays: { tie: { tie: 2e6 } } }, "pays.tie.tie", "max", 1e6],
    [{ pays: { tie: 9 } }, "pays.tie.tie", "min", 100],
    [{ pays: { playerBonus: 300 } }, "pays.playerBonus", "form", undefined],
    [{ pays: { koi8: 3000 } }, "pays.koi8", "unknownField", undefined],
    [{ limits: { most: 500 } }, "limits.most", "unknownField", undefined],
  ])("in a new or changed table: %j", async (fields, ...broken) => {
    for (const route of ["POST /api/tables", "PATCH /api/tables/mini"]) {
      expect(await errorOf(route, { name: "A", ...fields })).toEqual(invalid(...broken));
    }
  });

  it.each([
    ["", "blank", undefined],
    ["x".repeat(33), "maxLength", 32],
    [`e${"\u0301".repeat(500)}`, "maxLength", 32],
  ])("in a new or changed name, case %#", async (name, ...broken) => {
    const { token } = await server.newPlayer();
    for (const route of ["POST /api/players", "PATCH /api/me"]) {
      expect(await errorOf(route, { name }, token)).toEqual(invalid("name", ...broken));
    }
  });

  it("in a grant, the starting balance and a link", async () => {
    const { id } = await server.newPlayer();
    expect([
      await errorOf(`POST /api/admin/players/${id}/grants`, { amount: 1250 }),
      await errorOf("PATCH /api/admin/settings", { startingBalance: 0 }),
      await errorOf("POST /api/claims", { code: "" }),
    ]).toEqual([
      invalid("amount", "wholeChips"),
      invalid("startingBalance", "minChips", 100),
      invalid("code", "blank"),
    ]);
  });

  it("in a chat line, a reason and a card", async () => {
    const dealer = await openWithDealer(server, { shoe: "physical" });
    const ann = await seatPlayer(server, dealer.table);
    const answers = [
      await ann.send("chat:send", { text: "x".repeat(201) }),
      await dealer.send("dealer:void", { reason: " " }),
      await dealer.send("dealer:card", { position: "P1", card: "1S" }),
    ];
    expect(answers.map(({ error }) => error)).toEqual([
      invalid("text", "maxLength", 200),
      invalid("reason", "blank"),
      invalid("card", "form"),
    ]);
  });

  it("in a body that is not an object, as the whole value", async () => {
    for (const body of ["text", []]) expect(await errorOf("POST /api/players", body)).toEqual(invalid("", "form"));
  });
});
