import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { newKey, repeatable } from "../support/repeatable.ts";
import { ADMIN_KEY } from "../support/server.ts";
import { codeOf, joined, START, seatPlayer, stockClient } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

const refusal = (status, code, details) => ({ status, body: { error: { code, ...(details && { details }) } } });

onEachStore("requests with an Idempotency-Key", (site) => {
  const newPlayer = (name, options) => repeatable("/api/players", { name }, options);
  const newTable = (name) => repeatable("/api/tables", { name, mode: "dealer" }, { bearer: ADMIN_KEY });
  const linkOf = async ({ token }) => site.server.ok("POST", "/api/me/link", { bearer: token });
  const remove = ({ id }) => site.server.admin("DELETE", `/api/admin/players/${id}`);
  const bringBack = async ({ id }) =>
    site.server.ok("POST", "/api/claims", { body: await site.server.admin("POST", `/api/admin/players/${id}/link`) });
  const countNamed = async (list, name) =>
    (await site.other.admin("GET", `/api/admin/${list}`)).filter((each) => each.name === name).length;

  /** Sends it four times at once, and returns the one answer that all of them get. */
  async function race(send, status) {
    const answers = await Promise.all([site.server, site.other, site.server, site.other].map((node) => send(node)));
    for (const answer of answers) expect([answer.status, answer.body]).toEqual([status, answers[0].body]);
    return answers[0].body;
  }

  it("make one player with one welcome, while another key makes another", async () => {
    const ann = await race(newPlayer("Raced"), 201);
    expect(await site.other.me(ann)).toMatchObject({ name: "Raced", balance: START });
    expect(await countNamed("players", "Raced")).toBe(1);
    await race(newPlayer("Raced", { key: randomUUID() }), 201);
    expect(await countNamed("players", "Raced")).toBe(2);
  });

  it.each(["1", "", "create-the-player-called-ann-on-friday"])("ignore the guessable key %j", async (key) => {
    const send = newPlayer("Guessable", { key });
    const [first, second] = [await send(site.server), await send(site.server)];
    expect([first.status, second.status]).toEqual([201, 201]);
    expect(first.body.token).not.toBe(second.body.token);
  });

  it("take a retyped name, which the first request does not undo by coming again", async () => {
    const send = newPlayer("Anm");
    const { id } = (await send(site.server)).body;
    const corrected = await race((node) => send(node, { name: "Ann" }), 201);
    expect((await send(site.other)).body).toMatchObject({ id, name: "Ann" });
    expect(await site.other.me(corrected)).toMatchObject({ id, name: "Ann", balance: START });
  });

  it("do not undo a rename", async () => {
    const send = newPlayer("Anm");
    const { token } = (await send(site.server)).body;
    await site.server.ok("PATCH", "/api/me", { bearer: token, body: { name: "Ann" } });
    expect((await send(site.other)).body).toMatchObject({ token, name: "Ann" });
    expect(await send(site.other, { name: "Bob" })).toMatchObject(refusal(409, "id-reused", { kind: "player" }));
  });

  it("do not rename a player behind the back of their table", async () => {
    const send = newPlayer("Ann");
    const { player } = await seatPlayer(site.server, "dealer", (await send(site.server)).body);
    expect(await send(site.other, { name: "Bob" })).toMatchObject(refusal(409, "id-reused", { kind: "player" }));
    expect((await site.other.me(player)).name).toBe("Ann");
  });

  it("leave both devices signed in after a move", async () => {
    const send = newPlayer("Ann");
    const first = (await send(site.server)).body;
    const second = await site.other.ok("POST", "/api/claims", { body: await linkOf(first) });
    expect((await send(site.other)).body).toEqual(first);
    for (const device of [first, second]) expect((await site.server.me(device)).id).toBe(first.id);
  });

  it("give nothing to a removed player's devices, even once the host has brought the player back", async () => {
    const create = newPlayer("Gone");
    const ann = (await create(site.server)).body;
    const [link, key] = [await linkOf(ann), newKey()];
    const [claim, preview] = ["", "/preview"].map((path) => repeatable(`/api/claims${path}`, link, { key }));
    const second = (await claim(site.server)).body;
    const expectNothing = async (refusedPlayer) => {
      for (const name of ["Gone", "Back"]) expect(await create(site.other, { name })).toMatchObject(refusedPlayer);
      for (const send of [claim, preview]) expect(await send(site.other)).toMatchObject(refusal(401, "bad-link"));
      for (const device of [ann, second]) await expect(site.other.me(device)).rejects.toThrow("401");
    };
    await remove(ann);
    await expectNothing(refusal(401, "bad-token", { kind: "removed" }));
    const back = await bringBack(ann);
    await expectNothing(refusal(409, "id-reused", { kind: "player" }));
    expect(await site.other.me(back)).toMatchObject({ name: "Gone", balance: START });
  });

  it("claim a link for one device, which alone can still preview it, and spare the next link", async () => {
    const ann = await site.server.newPlayer("Ann");
    const [link, key] = [await linkOf(ann), newKey()];
    const claim = repeatable("/api/claims", link, { key });
    const claimed = await race(claim, 200);
    expect((await site.other.me(claimed)).id).toBe(ann.id);
    expect((await repeatable("/api/claims/preview", link, { key })(site.other)).body.name).toBe("Ann");
    for (const path of ["/api/claims", "/api/claims/preview"]) {
      expect(await repeatable(path, link)(site.other)).toMatchObject(refusal(401, "bad-link"));
    }
    const next = await linkOf(ann);
    expect((await claim(site.other)).body).toEqual(claimed);
    expect((await site.other.ok("POST", "/api/claims", { body: next })).id).toBe(ann.id);
  });

  it("open one table, and answer the same after its dealer or host has changed it", async () => {
    const send = newTable("Raced");
    const opened = await race(send, 201);
    expect(await countNamed("tables", "Raced")).toBe(1);
    const { items } = await site.server.admin("GET", "/api/admin/log");
    expect(items.filter(({ table }) => table === opened.id)).toMatchObject([{ action: "table:open" }]);
    const dealer = await joined(await stockClient(site.other), opened.id, "dealer", opened.dealerKey);
    await site.server.admin("PATCH", `/api/tables/${opened.id}`, { name: "Changed" });
    expect(codeOf(await dealer.send("dealer:mode", { mode: "auto" }))).toBe("ok");
    expect((await send(site.other)).body).toEqual(opened);
    expect(await site.other.view(opened.id)).toMatchObject({ name: "Changed", mode: "auto" });
  });

  it("refuse another table under the same key, a replaced dealer key, and a closed table", async () => {
    const send = newTable("Once");
    const { id } = (await send(site.server)).body;
    const reused = refusal(409, "id-reused", { kind: "table" });
    expect(await send(site.other, { name: "Other" })).toMatchObject(reused);
    const { dealerKey } = await site.server.admin("POST", `/api/tables/${id}/dealer-key`);
    expect(await send(site.other)).toMatchObject(reused);
    expect(codeOf(await (await stockClient(site.other)).join(id, "dealer", dealerKey))).toBe("ok");
    await site.server.admin("DELETE", `/api/tables/${id}`);
    expect(await send(site.other)).toMatchObject(refusal(409, "table-closed"));
    expect([await countNamed("tables", "Once"), await countNamed("tables", "Other")]).toEqual([0, 0]);
  });

  it("still need the admin key to open a table", async () => {
    const key = newKey();
    const open = (bearer) => repeatable("/api/tables", { name: "Guarded" }, { key, bearer })(site.server);
    expect([(await open(ADMIN_KEY)).status, (await open(undefined)).status]).toEqual([201, 401]);
  });
});
