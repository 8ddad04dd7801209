import { createHmac } from "node:crypto";
import { afterAll, afterEach, describe, expect, it, vi } from "vitest";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp, tempDir } from "../support/processes.ts";
import { REDIS_SERVER, startRedis } from "../support/redis.ts";
import { openRoom } from "../support/rooms.ts";
import { startServer } from "../support/server.ts";
import { eventually, openWithDealer, watch } from "../support/stock-client.ts";
import { mockMediaServer, offer, publisher } from "../support/video-offers.ts";

const FAR = { "x-forwarded-for": "203.0.113.7" };
const RELAY = "198.51.100.1";

/** An offer or an answer from a device at these addresses. */
const sdpAt = (local, outer) =>
  [
    "v=0",
    `o=- 1 2 IN IP4 ${local}`,
    "m=video 9 UDP/TLS/RTP/SAVPF 96",
    `c=IN IP4 ${outer}`,
    `a=candidate:1 1 udp 3 ${local} 5000 typ host`,
    `a=candidate:2 1 udp 2 ${outer} 5000 typ srflx raddr ${local} rport 5000`,
    `a=candidate:3 1 udp 1 ${RELAY} 6000 typ relay raddr ${outer} rport 5000`,
    "",
  ].join("\r\n");
const [DEALERS, VIEWERS] = [sdpAt("10.1.1.1", "192.0.2.11"), sdpAt("10.2.2.2", "203.0.113.7")];

async function onAir(server, room) {
  const dealer = await (room ? room.dealer() : openWithDealer(server));
  const camera = await publisher(server, dealer, {}, () => ({ sdp: DEALERS }));
  const watch = (headers, bearer) => offer(server, dealer.table, "whep", bearer, VIEWERS, headers);
  return { dealer, camera, watch };
}

describe("a TURN server's credentials", () => {
  afterEach(cleanUp);

  it("go only to those who are about to get or send a picture, and never hold the secret", async () => {
    const logins = "turn:a.example,turn:1893456000:ann:cGFzcw==@b.example,turn:club%3Aann:pa:ss@c.example";
    const server = await startServer({ args: ["--ice-servers", logins, "--turn-secret", "s3cret"] });
    const dealer = await openWithDealer(server);
    const route = `/api/tables/${dealer.table}`;
    expect((await server.ok("GET", `${route}/video`)).iceServers).toEqual([]);
    for (const protocol of ["whip", "whep"])
      expect((await server.call("OPTIONS", `${route}/${protocol}`)).headers.get("link")).toBeNull();
    expect((await server.call("POST", `${route}/video`)).status).toBe(401);

    const sending = await server.ok("POST", `${route}/video`, { bearer: dealer.key });
    await publisher(server, dealer);
    for (const { iceServers } of [sending, await server.ok("GET", `${route}/video`)]) {
      const [{ username, credential }, ...lasting] = iceServers;
      expect(credential).toBe(createHmac("sha1", "s3cret").update(username).digest("base64"));
      expect(Math.round((Number.parseInt(username, 10) - Date.now() / 1_000) / 60)).toBe(10);
      expect(lasting).toEqual([
        { urls: "turn:b.example", username: "1893456000:ann", credential: "cGFzcw==" },
        { urls: "turn:c.example", username: "club:ann", credential: "pa:ss" },
      ]);
    }
    const { command } = await server.admin("GET", "/api/admin/reach");
    expect(command).toContain("--turn-secret SECRET");
    expect(command + server.log() + server.process.output.stdout).not.toMatch(/s3cret|cGFzcw|pa:ss/);
  });
});

describe("a direct camera's addresses", () => {
  afterEach(cleanUp);

  it("go to the server's own network and a private room's people, and others are told why not", async () => {
    const server = await startServer({ args: ["--trust-proxy", "loopback"] });
    const open = await onAir(server);
    const codes = [];
    for (const from of [
      "192.168.1.9",
      "[fd12::9]:80",
      "203.0.113.7",
      "192.168.1.9, 203.0.113.7",
      "203.0.113.7, 10.0.0.2",
      "unknown",
    ])
      codes.push((await open.watch({ "x-forwarded-for": from })).code);
    expect(codes).toEqual(["ok", "ok", ...Array(4).fill("needs-relay")]);
    expect(open.camera.heard("video:offer")).toHaveLength(2);

    const room = await openRoom(server);
    const { dealer, watch } = await onAir(server, room);
    const { player } = await room.seat(dealer, "Ann");
    for (const bearer of [player.token, room.maker.token, room.hostKey, dealer.key])
      expect((await watch(FAR, bearer)).text).toBe(DEALERS);
    for (const bearer of [undefined, (await server.newPlayer()).token])
      expect((await watch(FAR, bearer)).code).toBe("needs-relay");
  });

  it("do not go through a proxy that was not named", async () => {
    const { watch } = await onAir(await startServer());
    for (const name of ["x-forwarded-for", "x-real-ip", "forwarded", "via", "x-forwarded-proto", "cf-connecting-ip"])
      expect((await watch({ [name]: "192.168.1.9" })).code).toBe("needs-relay");
    expect((await watch()).code).toBe("ok");
    const behindHttps = await onAir(await startServer({ args: ["--public-url", "https://club.example"] }));
    expect((await behindHttps.watch()).code).toBe("needs-relay");
  });

  it("and a stranger's are both hidden behind a relay", async () => {
    const server = await startServer({ args: ["--ice-servers", "turn:ann:pass@turn.example"] });
    const { camera, watch } = await onAir(server);
    const { text } = await watch(FAR);
    const [heard] = camera.heard("video:offer");
    for (const sdp of [text, heard.sdp])
      expect(new Set(sdp.match(/\d+(\.\d+){3}/g))).toEqual(new Set(["0.0.0.0", RELAY]));
    expect(heard).toMatchObject({ relayOnly: true, iceServers: [{ username: "ann" }] });
  });
});

describe.skipIf(!REDIS_SERVER).each(["direct", "media"])("a viewer who never hangs up, by the %s route", (route) => {
  afterAll(cleanUp);

  it("loses the picture on being removed or locked out, or with their key, whichever node is told", async () => {
    const [{ url: redis }, media] = [await startRedis(), await mockMediaServer()];
    const args = route === "media" ? ["--media-url", media.url] : [];
    const [server, other] = await Promise.all([startServer({ redis, args }), startServer({ redis, args })]);
    const room = await openRoom(other, {}, null);
    const dealer = await room.dealer();
    const [ann, bob] = [await room.seat(dealer, "Ann"), await room.seat(dealer, "Bob")];
    const camera =
      route === "direct" ? await publisher(server, dealer) : await offer(server, dealer.table, "whip", dealer.key);
    const sessions = {};
    const bearers = {
      ann: ann.player.token,
      bob: bob.player.token,
      stranger: undefined,
      host: room.hostKey,
      dealer: dealer.key,
    };
    for (const [name, bearer] of Object.entries(bearers))
      sessions[name] = (await offer(server, dealer.table, "whep", bearer)).headers.get("location").split("/").at(-1);
    const isOn = (session) =>
      route === "media"
        ? media.sessions.has(session)
        : !camera.heard("video:left").some(({ viewer }) => viewer === session);
    const leaves = (...names) =>
      eventually(() => expect(Object.keys(sessions).filter((name) => isOn(sessions[name]))).toEqual(names));

    // The media server's sessions outlive the node that opened them.
    if (route === "media") await server.stop("SIGTERM");
    await room.host("DELETE", `/guests/${(await room.get("/me", bob.player)).id}`);
    await leaves("ann", "stranger", "host", "dealer");

    media.fault = { status: 500, error: "busy" };
    await room.host("PATCH", "", { door: "locked" });
    if (route === "media") await eventually(() => expect(other.log()).toContain("answered 500: busy"));
    media.fault = null;
    await leaves("ann", "host", "dealer");

    await room.host("POST", "/host-key");
    await leaves("ann", "dealer");

    await other.admin("POST", `/api/tables/${dealer.table}/dealer-key`);
    await eventually(() => expect(isOn(sessions.dealer)).toBe(false));
  });
});

describe("a site's member's picture from the media server", () => {
  afterEach(() => cleanUp().finally(vi.useRealTimers));

  it("ends after their token has, though the node that opened it has gone", async () => {
    const media = await mockMediaServer();
    const site = { data: tempDir(), mediaUrl: media.url };
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - 13 * 3_600_000 });
    const first = await embedServer(site);
    const room = await openRoom(first, {}, null);
    const { id: table, dealerKey } = await room.newTable();
    const member = await room.host("PUT", "/members/42", { name: "Ann" });
    const sessions = [];
    for (const [protocol, bearer] of [
      ["whip", dealerKey],
      ["whep", room.hostKey],
      ["whep", member.token],
    ])
      sessions.push((await offer(first, table, protocol, bearer)).headers.get("location").split("/").at(-1));
    await first.stop();

    vi.useRealTimers().useFakeTimers({ toFake: ["setInterval", "clearInterval"], shouldAdvanceTime: true });
    await watch(await embedServer(site), table);
    expect([...media.sessions]).toEqual(sessions);
    vi.advanceTimersByTime(60_000);
    await eventually(() => expect([...media.sessions]).toEqual(sessions.slice(0, 2)));
  });
});
