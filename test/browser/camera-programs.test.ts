import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { openRoom } from "../support/rooms.ts";
import { startServer } from "../support/server.ts";
import {
  COTURN,
  FFMPEG,
  MEDIAMTX,
  seesMovingPicture,
  startMediaServer,
  startRelay,
  streamTo,
  watchingMedia,
  watchUnseen,
} from "../support/video.ts";
import { offer } from "../support/video-offers.ts";
import { PHONE, photograph, press, sees, useCasino } from "./table-support.ts";

const WITH_CAMERA = {
  isSecure: true,
  permissions: ["camera"],
  prepare: (page) => watchingMedia(page, { width: 320, height: 180 }),
};

describe.skipIf(!CHROMIUM || !MEDIAMTX || !FFMPEG)("FFmpeg, through MediaMTX", () => {
  let media = null;
  const casino = useCasino({
    async start() {
      media = await startMediaServer();
      return startServer({ args: ["--media-url", media.url] });
    },
  });
  const stream = ({ id, dealerKey }, frames) =>
    streamTo(`${casino.server.url}/api/tables/${id}/whip`, dealerKey, frames);
  const cameraAt = async ({ id }) => (await casino.server.view(id)).camera;

  it("takes over from a camera that a failed try has left on, and is waited for between keyframes", async () => {
    const table = await casino.table();
    const dealer = await casino.visit(`/tables/${table.id}/dealer#key=${table.dealerKey}`, WITH_CAMERA);
    await press(dealer, "Start camera");
    await sees(dealer, ".camera", "Live.");
    const first = await cameraAt(table);
    const neverConnected = await dealer.evaluate(async () => {
      const peer = new RTCPeerConnection();
      peer.addTransceiver("video", { direction: "sendonly" });
      return (await peer.createOffer()).sdp;
    });
    expect((await offer(casino.server, table.id, "whip", table.dealerKey, neverConnected)).status).toBe(201);
    const phone = await casino.visit(`/tables/${table.id}?as=spectator`, { device: PHONE, prepare: watchingMedia });
    await seesMovingPicture(phone);
    expect(await cameraAt(table)).toEqual(first);

    // Fifteen seconds between keyframes, of which a viewer misses the first.
    const ffmpeg = stream(table, 150);
    await sees(dealer, ".camera", "Another device is the camera");
    await phone.reload();
    await seesMovingPicture(phone);
    expect(await phone.evaluate(() => window.peers.length)).toBe(1);
    await photograph(phone, "camera-ffmpeg");
    await ffmpeg.stop("SIGINT");
    await table.dealer.until(({ camera }) => camera.status === "off");
  }, 120_000);

  it("is seen no more by a program that was locked out, and goes on for a guest", async () => {
    const room = await openRoom(casino.server, {}, null);
    const table = await room.newTable();
    const ffmpeg = stream(table);
    await ffmpeg.printed(/frame= *[1-9]\d/, "stderr");
    const { page: guest } = await casino.seat(table, "Ann", { prepare: watchingMedia });
    await seesMovingPicture(guest);
    const stranger = await casino.visit("/healthz");
    // Each newcomer has some of the earlier sessions looked at, and none that is open may be forgotten.
    for (let count = 0; count < 4; count++) await watchUnseen(stranger, table.id);
    const connected = () =>
      stranger.evaluate(() => window.peers.filter((peer) => peer.connectionState === "connected").length);
    await expect.poll(connected).toBe(4);
    await room.host("PATCH", "", { door: "locked" });
    await expect.poll(connected, { timeout: 20_000 }).toBe(0);
    await seesMovingPicture(guest);
    expect(await guest.evaluate(() => window.peers.length)).toBe(1);
    await ffmpeg.stop();
  }, 120_000);
});

describe.skipIf(!CHROMIUM || !COTURN)("coturn", () => {
  let settings = null;
  const casino = useCasino({
    async start() {
      settings = { args: ["--ice-servers", await startRelay("s3cret")], env: { BACCARAT_TURN_SECRET: "s3cret" } };
      return startServer(settings);
    },
  });
  const fromAfar = async (page) => {
    await watchingMedia(page);
    await page.setExtraHTTPHeaders({ "x-forwarded-for": "203.0.113.7" });
  };
  async function watchFromAfar({ id, dealerKey }) {
    const dealer = await casino.visit(`/tables/${id}/dealer#key=${dealerKey}`, WITH_CAMERA);
    await press(dealer, "Start camera");
    await sees(dealer, ".camera", "Live.");
    return [dealer, await casino.visit(`/tables/${id}?as=spectator`, { device: PHONE, prepare: fromAfar })];
  }

  it("carries a public table's picture to a stranger, and neither end has an address of the other's", async () => {
    const [dealer, phone] = await watchFromAfar(await casino.table());
    await seesMovingPicture(phone);
    const kindsKnown = async () => {
      const stats = [...(await window.peers.at(-1).getStats()).values()];
      return [...new Set(stats.flatMap(({ candidateType }) => candidateType ?? []))];
    };
    for (const page of [dealer, phone]) expect(await page.evaluate(kindsKnown)).toEqual(["relay"]);
    await dealer.locator(".camera small").scrollIntoViewIfNeeded();
    await photograph(dealer, "camera-relayed-dealer");
  });

  it("is kept from a room that a guest opened, where a stranger is told why there is no picture", async () => {
    const [, phone] = await watchFromAfar(await (await openRoom(casino.server)).newTable());
    await sees(phone, ".alerts", "only through a relay, and none is available. Play goes on.");
    await photograph(phone, "camera-needs-relay");
  });

  it("accepts fresh credentials, and refuses those from a quarter of an hour ago", async () => {
    const earlier = "data:text/javascript,const{now}=Date;Date.now=()=>now()-900000";
    const page = await casino.visit("/healthz");
    const allocate = ({ iceServers }) =>
      new Promise((resolve) => {
        const peer = new RTCPeerConnection({ iceServers, iceTransportPolicy: "relay" });
        peer.onicecandidate = ({ candidate }) => candidate && resolve(candidate.type);
        peer.onicecandidateerror = ({ errorCode }) => errorCode < 700 && resolve(errorCode);
        peer.addTransceiver("video");
        void peer.setLocalDescription();
      });
    const outcomes = [];
    for (const server of [casino.server, await startServer({ ...settings, nodeArgs: ["--import", earlier] })])
      outcomes.push(await page.evaluate(allocate, await server.admin("POST", "/api/tables/mini/video")));
    expect(outcomes).toEqual(["relay", 401]);
  });
});
