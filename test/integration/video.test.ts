import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { baccarat, cleanUp } from "../support/processes.ts";
import { openRoom } from "../support/rooms.ts";
import { startServer } from "../support/server.ts";
import { codeOf, eventually, openWithDealer, seatPlayer, watch } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";
import { mockMediaServer, OFFER, offer, publisher } from "../support/video-offers.ts";

onEachStore("a camera with no media server", (site) => {
  it("carries an offer and its answer between nodes, then the viewer's leaving, and is lost with its socket", async () => {
    const dealer = await openWithDealer(site.server);
    expect((await offer(site.other, dealer.table, "whep")).code).toBe("no-camera");
    const camera = await publisher(site.server, dealer);
    const { status, text, headers } = await offer(site.other, dealer.table, "whep");
    expect([status, text, headers.get("content-type")]).toEqual([201, `answer to ${OFFER}`, "application/sdp"]);
    expect((await site.other.call("PATCH", headers.get("location"))).status).toBe(405);
    await site.other.ok("DELETE", headers.get("location"));
    const [{ viewer }] = camera.heard("video:offer");
    await eventually(() => expect(camera.heard("video:left")).toEqual([{ table: dealer.table, viewer }]));
    camera.socket.close();
    await dealer.until((view) => view.camera?.status === "lost");
  });

  it("lets no spectator, player, other dealer or other room's host publish", async () => {
    const { server, other } = site;
    const room = await openRoom(server);
    const [dealer, neighbour, elsewhere] = [await room.dealer(), await room.dealer(), await openRoom(server)];
    const { player } = await room.seat(dealer, "Ann");
    const keyOf = (table, bearer) => server.call("POST", `/api/tables/${table}/camera-key`, { bearer });
    const { cameraKey: neighbours } = (await keyOf(neighbour.table, neighbour.key)).body;
    const { table } = dealer;
    for (const key of ["", player.token, neighbour.key, neighbours, elsewhere.hostKey, elsewhere.maker.token]) {
      const tried = [await publisher(other, { table, key }), await offer(other, table, "whip", key)];
      expect([...tried.map(({ code }) => code), (await keyOf(table, key)).status]).toEqual(["bad-key", "bad-key", 401]);
    }
    expect((await server.view(table)).camera).toBeUndefined();
    const { cameraKey } = (await keyOf(table, dealer.key)).body;
    for (const key of [dealer.key, cameraKey, room.hostKey, room.maker.token, server.adminKey]) {
      const tried = [await publisher(other, { table, key }), await offer(other, table, "whip", key)];
      expect(tried.map(({ code }) => code)).toEqual(["ok", "direct-only"]);
    }
    expect((await keyOf(table, cameraKey)).status).toBe(401);
  });

  it("shows a room behind a shut door only to its guests and staff", async () => {
    const room = await openRoom(site.server);
    const dealer = await room.dealer();
    const [guest, removed] = [await room.seat(dealer, "Ann"), await room.seat(dealer, "Bob")];
    await room.host("DELETE", `/guests/${(await room.get("/me", removed.player)).id}`);
    await room.host("PATCH", "", { door: "locked" });
    await publisher(site.server, dealer);
    const stranger = await site.server.newPlayer();
    const codes = [];
    for (const bearer of [undefined, stranger.token, removed.player.token, "a-guess", guest.player.token, dealer.key]) {
      const { body } = await site.other.call("GET", `/api/tables/${dealer.table}/video`, { bearer });
      codes.push((await offer(site.other, dealer.table, "whep", bearer)).code);
      expect(body.error?.code ?? "ok").toBe(codes.at(-1));
    }
    expect(codes).toEqual(["room-locked", "room-locked", "guest-removed", "bad-key", "ok", "ok"]);
  });

  it("changes device only on a takeover, and the old device's leaving does not end the new one", async () => {
    const dealer = await openWithDealer(site.server);
    const laptop = await publisher(site.server, dealer);
    for (const news of [{}, { status: "refused", takeOver: true }]) {
      expect((await publisher(site.other, dealer, { source: "phone", ...news })).code).toBe("camera-in-use");
    }
    const phone = await publisher(site.other, dealer, { source: "phone", takeOver: true });
    laptop.socket.close();
    expect((await offer(site.server, dealer.table, "whep")).code).toBe("ok");
    expect((await site.server.view(dealer.table)).camera).toMatchObject({ id: phone.camera, status: "live" });
  });

  it("names a bad offer and a full camera, spares the dealer a crowd's offers, and gives up on a silent one", async () => {
    const dealer = await openWithDealer(site.server);
    const ask = async (body) => (await offer(site.other, dealer.table, "whep", undefined, body)).code;
    await publisher(site.server, dealer, {}, () => ({ refused: "unusable" }));
    expect([await ask(""), await ask("{}"), await ask(OFFER), await ask(OFFER.repeat(3_000))]).toEqual([
      "invalid",
      "invalid",
      "invalid",
      "too-large",
    ]);
    const full = await publisher(site.server, dealer, {}, () => ({ refused: "full" }));
    for (let tries = 0; tries < 20; tries++) expect(await ask()).toBe("camera-full");
    expect(full.heard("video:offer").length).toBeLessThan(10);
    await publisher(site.server, dealer, {}, null);
    expect(await ask()).toBe("no-camera");
    await dealer.until(({ camera }) => camera.status === "lost");
  });

  it("marks the dealer's chat, once, even when the players' is muted", async () => {
    const dealer = await openWithDealer(site.server);
    const [ann, spectator] = [await seatPlayer(site.other, dealer.table), await watch(site.other, dealer.table)];
    await ann.send("chat:send", { text: "Hello", dealer: true });
    await dealer.send("dealer:mute", { muted: true });
    for (const _ of [1, 2])
      expect(await dealer.send("chat:send", { id: "same", text: "Welcome" })).toEqual({ ok: true });
    expect(codeOf(await spectator.send("chat:send", { text: "Me too" }))).toBe("not-seated");
    const { chat } = await site.server.view(dealer.table);
    expect(chat.map(({ text, dealer: mark }) => [text, mark])).toEqual([
      ["Hello", undefined],
      ["Welcome", true],
    ]);
  });
});

describe("the operator's video servers", () => {
  afterAll(cleanUp);
  const ICE = ["--ice-servers", "STUN://stun.example:3478, turn:ann:p@ss:1@turn.example:3478?transport=tcp"];
  const STUN = { urls: "stun:stun.example:3478" };
  const TURN = { urls: "turn:turn.example:3478?transport=tcp", username: "ann", credential: "p@ss:1" };
  const infoOf = async (server, owner) => server.admin("POST", `/api/tables/${(await owner.newTable()).id}/video`);

  it("are none by default, also where Compose passes empty variables", async () => {
    const server = await startServer({ env: { BACCARAT_MEDIA_URL: "", BACCARAT_ICE_SERVERS: "" } });
    expect(await infoOf(server, server)).toEqual({ route: "direct", iceServers: [] });
  });

  it("are kept from rooms that guests opened, unless allowed", async () => {
    const { asked, url } = await mockMediaServer();
    const args = [...ICE, "--media-url", `${url}/`];
    const [server, generous] = [
      await startServer({ args }),
      await startServer({ args: [...args, "--guest-media", "allow"] }),
    ];
    const guests = await openRoom(server);
    const all = { route: "media", iceServers: [STUN, TURN] };
    expect(await infoOf(server, guests)).toEqual({ route: "direct", iceServers: [STUN] });
    expect(await infoOf(server, await openRoom(server, {}, null))).toEqual(all);
    expect(await infoOf(generous, await openRoom(generous))).toEqual(all);
    expect((await offer(server, (await guests.newTable()).id, "whip", guests.hostKey)).code).toBe("direct-only");

    const [{ id, dealerKey }, other] = [await server.newTable(), await server.newTable()];
    for (const key of [undefined, other.dealerKey]) expect((await offer(server, id, "whip", key)).status).toBe(401);
    const { headers } = await offer(server, id, "whip", dealerKey);
    expect(headers.get("link")).toContain(`<${TURN.urls}>; rel="ice-server"; username="ann"; credential="p@ss:1"`);
    expect(asked).toEqual([[expect.stringMatching(/^\/table-[\w-]{32}\/whip$/), undefined]]);
    expect(asked[0][0]).not.toContain((await server.view(id)).camera.id);
  });

  it.each(["stun.example:3478", "turn:turn.example:3478", "https://stun.example"])(
    "refuse %s by its place, and repeat no password",
    async (bad) => {
      const { code, stderr } = await baccarat(["serve", "--ice-servers", `turn:ann:s3cret@good.example,${bad}`]);
      expect(stderr).not.toContain("s3cret");
      expect([code > 0, stderr]).toEqual([true, expect.stringContaining("Server 2 is neither")]);
    },
  );
});

describe("WHIP and WHEP", () => {
  let [media, server] = [];
  beforeAll(async () => {
    media = await mockMediaServer();
    server = await startServer({ args: ["--media-url", media.url] });
  });
  afterAll(cleanUp);

  it("give an answer's length, and take only SDP", async () => {
    const { id, dealerKey } = await server.newTable();
    for (const protocol of ["whip", "whep"])
      expect((await offer(server, id, protocol, dealerKey)).headers.get("content-length")).toBe("3");
    expect((await offer(server, id, "whip", dealerKey, OFFER, { "content-type": "text/plain" })).status).toBe(415);
    expect((await offer(server, id, "whip")).headers.get("www-authenticate")).toBe("Bearer");
  });

  it.each(["whip", "whep"])("answer GET, and another site's page, at a locked room's %s", async (protocol) => {
    const room = await openRoom(server, {}, null);
    const { id, dealerKey } = await room.newTable();
    await room.host("PATCH", "", { door: "locked" });
    await offer(server, id, "whip", dealerKey);
    const [made, refused] = [await offer(server, id, protocol, dealerKey), await offer(server, id, protocol)];
    for (const { headers } of [made, refused]) expect(headers.get("access-control-allow-origin")).toBe("*");
    expect(made.headers.get("access-control-expose-headers")).toContain("Location, Link");
    for (const path of [`/api/tables/${id}/${protocol}`, made.headers.get("location")]) {
      expect(await server.call("GET", path)).toMatchObject({ status: 204, body: "" });
      const asking = { origin: "https://club.example", "access-control-request-method": "POST" };
      const { ok, headers } = await fetch(server.url + path, { method: "OPTIONS", headers: asking });
      expect([
        ok,
        ...["origin", "methods", "headers"].map((each) => headers.get(`access-control-allow-${each}`)),
      ]).toEqual([
        true,
        "*",
        expect.stringMatching(/POST.*DELETE/),
        expect.stringContaining("Authorization, Content-Type"),
      ]);
    }
  });

  it("log the media server's reason once, and blame the offer only where it is at fault", async () => {
    const { id, dealerKey } = await server.newTable();
    const codes = [];
    for (const error of [...Array(2).fill("lookup media.example: no such host"), "failed to unmarshal SDP: EOF"]) {
      media.fault = { status: 400, error };
      codes.push((await offer(server, id, "whip", dealerKey)).code);
    }
    expect(codes).toEqual(["no-media", "no-media", "invalid"]);
    media.fault = { status: 406, error: "no valid tracks found" };
    expect((await offer(server, id, "whip", dealerKey)).text).toContain("refused the offer: no valid tracks");
    await eventually(() => expect(server.log()).toContain("failed to unmarshal"));
    expect(server.log().match(/lookup media.example: no such host/g)).toHaveLength(1);
  });
});
