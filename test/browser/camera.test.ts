import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { openRoom } from "../support/rooms.ts";
import { startServer } from "../support/server.ts";
import {
  MEDIAMTX,
  plugCamera,
  seesMovingPicture,
  startMediaServer,
  watchingMedia,
  watchUnseen,
} from "../support/video.ts";
import { button } from "./staff-support.ts";
import {
  atEachSize,
  bet,
  counts,
  expectAccessible,
  expectApart,
  expectInSight,
  PHONE,
  PHONES,
  photograph,
  press,
  ROUNDS,
  SIDEWAYS,
  sees,
  spot,
  useCasino,
  WALL,
} from "./table-support.ts";

const WITH_CAMERA = {
  isSecure: true,
  permissions: ["camera", "microphone"],
  prepare: (page) => watchingMedia(page, { width: 320, height: 180 }),
};
const LAPTOP = { viewport: { width: 1366, height: 768 } };

const consoleOf = (casino, { id, dealerKey }, options) =>
  casino.visit(`/tables/${id}/dealer#key=${dealerKey}`, { ...WITH_CAMERA, ...options });

async function onAir(casino, spec) {
  const table = await casino.table(spec);
  await table.openBetting();
  const dealer = await consoleOf(casino, table);
  await press(dealer, "Start camera");
  await sees(dealer, ".camera", "Live.");
  const { page: phone } = await casino.seat(table, "Ann", { device: PHONE });
  await seesMovingPicture(phone);
  return { table, dealer, phone };
}

/** Waits for a new publishing, so that frames from the one before cannot pass for it. */
async function comesBack({ table, phone }, loss) {
  const { id } = table.view().camera;
  await loss();
  await table.dealer.until(({ camera }) => camera.status === "live" && camera.id !== id);
  await seesMovingPicture(phone);
}

for (const route of ["direct", "media"]) {
  describe.skipIf(!CHROMIUM || (route === "media" && !MEDIAMTX))(`the dealer's camera, by the ${route} route`, () => {
    let media = null;
    const casino = useCasino({
      async start() {
        media = route === "media" && (await startMediaServer());
        return startServer({ args: media ? ["--media-url", media.url] : [] });
      },
    });

    it("moves on a phone and the wall beside the cards, muted until asked, and can be hidden", async () => {
      const table = await casino.table();
      await table.openBetting();
      const asked = [];
      const prepare = (page) => page.on("request", (request) => asked.push(request.url()));
      const { page: phone } = await casino.seat(table, "Ann", { device: PHONE, prepare });
      const dealer = await consoleOf(casino, table);
      await sees(dealer, ".camera", route === "direct" ? "learn each other's IP addresses" : "do not learn your IP");
      await dealer.getByLabel("With sound").check();
      await press(dealer, "Preview");
      await seesMovingPicture(dealer, ".camera video");
      await dealer.getByLabel("Which camera").selectOption({ index: 1 });
      expect([table.view().camera, asked.filter((url) => /viewer|video|whep/.test(url))]).toEqual([undefined, []]);

      const spotAt = await phone.locator(spot("banker")).boundingBox();
      await press(dealer, "Start camera");
      const wall = await casino.visit(`/tables/${table.id}/display`, { device: WALL });
      for (const page of [phone, wall]) await seesMovingPicture(page);
      expect(table.view().camera).toMatchObject({ route, sound: true });
      expect(await phone.locator(spot("banker")).boundingBox()).toEqual(spotAt);
      await bet(phone, 25, "banker");
      await table.staked("banker", 2_500);
      await photograph(phone, `camera-${route}-betting`);
      await table.deal(ROUNDS.sixCards);
      await sees(phone, ".call-headline", "Banker wins");
      for (const [name, page] of Object.entries({ phone, wall, dealer }))
        await photograph(page, `camera-${route}-${name}`);
      for (const page of [phone, dealer]) await expectAccessible(page);

      const heard = () =>
        phone.locator("video").evaluate((video) => !video.muted && video.srcObject.getAudioTracks().length);
      expect(await heard()).toBe(false);
      await press(phone, "Hear the dealer");
      await expect.poll(heard).toBe(1);
      await press(phone, "Hide the picture");
      if (route === "direct") await sees(dealer, ".camera", "Viewers: 1 of 8");
      await phone.reload();
      await press(phone, "Show the picture");
      await seesMovingPicture(phone);
      await press(dealer, "Stop camera");
      for (const page of [phone, wall]) await counts(page, ".picture, .alerts .notice", 0);
      expect(
        await dealer.evaluate(() => window.camera.tracks.filter(({ readyState }) => readyState === "live")),
      ).toEqual([]);
    }, 180_000);

    it("comes back after a reload on either side, a restart and an unplugging, while play goes on", async () => {
      const show = await onAir(casino);
      const { table, dealer, phone } = show;
      await phone.reload();
      await seesMovingPicture(phone);
      await comesBack(show, () => dealer.reload());
      await casino.server.restart();
      if (route === "direct") await comesBack(show, () => {});
      await phone.reload();
      await seesMovingPicture(phone);

      await plugCamera(dealer, false);
      await sees(phone, ".alerts", "The dealer's camera is unplugged or in use. Play goes on.");
      await sees(dealer, ".camera", "It starts again when it is back");
      await photograph(phone, `camera-${route}-unplugged`);
      await bet(phone, 25, "banker");
      await table.staked("banker", 2_500);
      await table.deal(ROUNDS.banker);
      await sees(phone, ".your-result", "23.75");
      await comesBack(show, () => plugCamera(dealer, true));

      // A closing page runs on for a moment, and must not blame the media server for the picture that it has ended.
      await dealer.evaluate(() => dispatchEvent(new Event("pagehide")));
      if (route === "media")
        expect((await table.dealer.until(({ camera }) => camera.status !== "live")).camera.status).toBe("lost");
      await dealer.close();
      await table.dealer.until(({ camera }) => camera.status === "lost");
      await sees(phone, ".alerts", "The dealer's picture was lost. Play goes on.");
      await counts(phone, "video", 0);
    }, 180_000);

    it("passes to a phone whose link cannot deal, and ends there when the dealer key is replaced", async () => {
      const show = await onAir(casino);
      const { table, dealer, phone } = show;
      await press(dealer, "Use another device");
      const { pathname, hash } = new URL(await dealer.getByRole("textbox", { name: "Camera link" }).inputValue());
      await photograph(dealer, `camera-${route}-handover`);
      await dealer.keyboard.press("Escape");
      const camera = await casino.visit(pathname + hash, { ...WITH_CAMERA, device: SIDEWAYS });
      await comesBack(show, () => press(camera, "Start camera"));
      await sees(dealer, ".camera", "Another device is the camera");
      await counts(dealer, "video", 0);
      await photograph(camera, `camera-${route}-device`);
      await expect(casino.server.connect(table.id, "dealer", { key: hash.slice(5) })).rejects.toThrow("That key");

      await casino.server.admin("POST", `/api/tables/${table.id}/dealer-key`);
      await sees(camera, ".camera", "has been replaced");
      await counts(camera, "video", 0);
      await sees(phone, ".alerts", "The dealer's picture was lost");
    }, 180_000);

    it("is off once a Stop has got through a cut link, and a Start from before the cut displaces nobody", async () => {
      const [table, link] = [await casino.table(), await casino.link()];
      const dealer = await consoleOf(casino, table, { link });
      await button(dealer, "Start camera").dblclick();
      await sees(dealer, ".camera", "Live.");
      link.cut();
      await press(dealer, "Stop camera");
      link.mend();
      await table.dealer.until(({ camera }) => camera.status === "off");

      link.cut();
      await press(dealer, "Start camera");
      const later = await consoleOf(casino, table);
      await press(later, "Start camera");
      const { camera } = await table.dealer.until((view) => view.camera.status === "live");
      link.mend();
      await sees(dealer, ".camera", "Another device is the camera");
      expect(table.view().camera).toEqual(camera);
    });

    if (route === "media") {
      it("tells everyone while the media server is down, and comes back with it", async () => {
        const show = await onAir(casino);
        await media.stop();
        for (const page of [show.phone, show.dealer]) await sees(page, ".notice", "The video server cannot be reached");
        await show.table.dealer.until(({ camera }) => camera.status === "noMedia");
        expect((await show.table.deal(ROUNDS.player)).result.winner).toBe("player");
        await comesBack(show, media.start);
      });

      it("takes a plain WHIP client, as streaming software is, until it ends its session", async () => {
        const table = await casino.table();
        const software = await casino.visit("/healthz", WITH_CAMERA);
        const publish = async ({ id, dealerKey }) => {
          const peer = new RTCPeerConnection();
          const stream = await navigator.mediaDevices.getUserMedia({ video: true });
          peer.addTransceiver(stream.getTracks()[0], { direction: "sendonly" });
          await peer.setLocalDescription();
          const headers = { authorization: `Bearer ${dealerKey}`, "content-type": "application/sdp" };
          const made = await fetch(`/api/tables/${id}/whip`, {
            method: "POST",
            headers,
            body: peer.localDescription.sdp,
          });
          await peer.setRemoteDescription({ type: "answer", sdp: await made.text() });
          return made.headers.get("location");
        };
        const session = await software.evaluate(publish, { id: table.id, dealerKey: table.dealerKey });
        const phone = await casino.visit(`/tables/${table.id}?as=spectator`, { device: PHONE });
        await seesMovingPicture(phone);
        expect((await casino.server.call("DELETE", session)).status).toBe(401);
        await casino.server.ok("DELETE", session, { bearer: table.dealerKey });
        await counts(phone, ".picture", 0);
        await media.process.printed(/closed: terminated/);
      });

      return;
    }

    it("tells the ninth viewer why there is no picture, and gives them the next free place", async () => {
      const { table, dealer, phone } = await onAir(casino);
      const crowd = await casino.visit("/healthz");
      for (let viewers = 1; viewers < 8; viewers++) await watchUnseen(crowd, table.id);
      await sees(dealer, ".camera", "Viewers: 8 of 8");
      const { page: ninth } = await casino.seat(table, "Bob", { device: PHONE });
      await sees(ninth, ".alerts", "can serve 8 viewers, and all its places are taken. Play goes on.");
      await photograph(ninth, "camera-ninth");
      await phone.getByRole("link", { name: "Lobby" }).click();
      await seesMovingPicture(ninth);
    }, 180_000);

    it("goes with the newer of two consoles, and stays off after Back", async () => {
      const show = await onAir(casino);
      const second = await show.dealer.context().newPage();
      await second.goto(show.dealer.url());
      await second.getByLabel("With sound").check();
      await press(second, "Preview");
      await seesMovingPicture(second, ".camera video");
      expect([show.table.view().camera.sound, await show.dealer.getByLabel("With sound").isChecked()]).toEqual([
        false,
        false,
      ]);
      await comesBack(show, () => press(second, "Start camera"));
      await button(show.dealer, "Start camera").waitFor();
      await second.locator(".brand").click();
      await counts(show.phone, ".picture", 0);
      await second.goBack();
      await button(second, "Start camera").waitFor();
      expect(show.table.view().camera.status).toBe("off");
      await comesBack(show, () => press(second, "Start camera"));
      await second.goto(`${casino.server.url}/healthz`);
      await second.goBack();
      await button(second, "Start camera").waitFor();
    });

    it("says what to do on a page that is not a secure context", async () => {
      const dealer = await consoleOf(casino, await casino.table(), { isSecure: false, permissions: [] });
      await sees(dealer, ".camera", `open this page at http://localhost:${casino.server.port}`);
      await photograph(dealer, "camera-insecure");
    });

    it("reaches a locked room's guests and its wall, and leaves the cards in sight on every screen", async () => {
      const room = await openRoom(casino.server);
      const socket = await room.dealer({ variant: "golden-frog" });
      const { page, guest } = await casino.seat({ id: socket.table }, "Ann");
      await page.close();
      await room.host("PATCH", "", { door: "locked" });
      const dealer = await casino.visit(`/tables/${socket.table}/dealer`, {
        ...WITH_CAMERA,
        prepare: watchingMedia,
        guest: room.maker,
      });
      await press(dealer, "Start camera");
      await socket.enter(ROUNDS.sixCards);
      await socket.advance();
      const phones = { ...PHONES, 932: { ...PHONE, viewport: { width: 430, height: 932 } } };
      for (const screens of [phones, { laptop: LAPTOP }, { wall: WALL }]) {
        const [path, who] = screens.wall ? ["/display", room.maker] : ["", guest];
        const [device] = Object.values(screens);
        const viewer = await casino.visit(`/tables/${socket.table}${path}`, { guest: who, device });
        await atEachSize(viewer, screens, async (name) => {
          await seesMovingPicture(viewer);
          await photograph(viewer, `camera-${name}`);
          await expectApart(viewer, ".picture", ".hand, .call, .spot");
          for (const part of [".picture", ".call-headline", ".reasons"]) await expectInSight(viewer.locator(part));
        });
        await viewer.close();
      }
    }, 180_000);
  });
}

describe.skipIf(!CHROMIUM)("a browser that asks before it gives a camera", () => {
  const casino = useCasino({ isWhole: true });

  it("tells everyone of a refused camera, and starts once it is allowed", async () => {
    const table = await casino.table();
    const dealer = await consoleOf(casino, table, { permissions: [] });
    const { page: phone } = await casino.seat(table, "Ann", { device: PHONE });
    await press(dealer, "Start camera");
    await sees(dealer, ".camera", "Allow it in the settings");
    await sees(phone, ".alerts", "was refused the camera. Play goes on.");
    await dealer.context().grantPermissions(["camera"]);
    await seesMovingPicture(phone);
  });
});
