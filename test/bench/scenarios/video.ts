import { setTimeout as pause } from "node:timers/promises";
import { openTable, PHONE, visit } from "../../browser/table-driver.ts";
import { launchBrowser } from "../../support/browser.ts";
import { cleanUp } from "../../support/processes.ts";
import { startServer } from "../../support/server.ts";
import { seesMovingPicture, startMediaServer, watchingMedia, watchUnseen } from "../../support/video.ts";
import { percentile } from "../report.ts";

const SETTLE_MS = 10_000;
const MEASURE_MS = 15_000;
const BITS = 20;

/** In place of a camera: grainy felt with cards sliding over it, under a bar code of the time of each frame. */
function filmTheClock(bits) {
  navigator.mediaDevices.getUserMedia = async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
    const felt = Object.assign(document.createElement("canvas"), { width: 1344, height: 720 });
    const grain = new ImageData(felt.width, felt.height);
    let seed = 1;
    for (let at = 0; at < grain.data.length; at += 4) {
      seed = (seed * 48_271) % 2_147_483_647;
      grain.data.set([10, 90 + (seed % 16), 50, 255], at);
    }
    felt.getContext("2d").putImageData(grain, 0, 0);
    const pen = canvas.getContext("2d");
    pen.font = "90px serif";
    setInterval(() => {
      const now = Date.now();
      pen.drawImage(felt, -(now % 64), 0);
      for (let card = 0; card < 6; card++) {
        const left = 80 + card * 190 + 60 * Math.sin(now / 400 + card);
        pen.fillStyle = "#fff";
        pen.fillRect(left, 300, 150, 210);
        pen.fillStyle = "#c00";
        pen.fillText(`${card + 2}♦`, left + 20, 430);
      }
      for (let bit = 0; bit < bits; bit++) {
        pen.fillStyle = Math.floor(now / 2 ** bit) % 2 ? "#fff" : "#000";
        pen.fillRect(bit * 64, 0, 64, 64);
      }
    }, 1_000 / 24);
    return canvas.captureStream();
  };
}

/** For each frame shown, how long ago it was drawn. */
function readTheClock([bits, forMs]) {
  const video = document.querySelector(".picture video");
  const pen = Object.assign(document.createElement("canvas"), { width: bits * 4, height: 45 }).getContext("2d");
  const delays = [];
  const read = (now, { expectedDisplayTime }) => {
    const shownAt = Date.now() + Math.max(0, expectedDisplayTime - now);
    pen.drawImage(video, 0, 0, bits * 4, 45);
    const { data } = pen.getImageData(0, 1, bits * 4, 1);
    let drawnAt = 0;
    for (let bit = 0; bit < bits; bit++) if (data[(bit * 4 + 2) * 4 + 1] > 128) drawnAt += 2 ** bit;
    delays.push((shownAt - drawnAt) % 2 ** bits);
    video.requestVideoFrameCallback(read);
  };
  video.requestVideoFrameCallback(read);
  return new Promise((resolve) => setTimeout(() => resolve({ delays, height: video.videoHeight }), forMs));
}

async function bytesSent() {
  const reports = await Promise.all(
    window.peers.filter((peer) => peer.signalingState !== "closed").map((peer) => peer.getStats()),
  );
  const stats = reports.flatMap((report) => [...report.values()]);
  return stats.reduce((sum, each) => sum + (each.type === "transport" ? each.bytesSent : 0), 0);
}

export async function video(report) {
  for (const route of ["direct", "MediaMTX"]) {
    const server = await startServer({
      args: route === "direct" ? [] : ["--media-url", (await startMediaServer()).url],
    });
    const [browser, table] = [await launchBrowser({ isWhole: true }), await openTable(server)];
    const page = `${server.url}/tables/${table.id}`;
    const prepare = (each) => watchingMedia(each).then(() => each.addInitScript(filmTheClock, BITS));
    const dealer = await visit(browser, `${page}/dealer#key=${table.dealerKey}`, { prepare, permissions: ["camera"] });
    await dealer.getByRole("button", { name: "Start camera" }).click();
    const phone = await visit(browser, `${page}?as=spectator`, { device: PHONE, reducedMotion: "reduce" });
    const crowd = await visit(browser, `${server.url}/healthz`);
    await seesMovingPicture(phone);
    // tsx wraps each named function in this, and `readTheClock` takes the call into the page.
    await phone.evaluate("window.__name = (named) => named");
    for (const viewers of [1, 8]) {
      for (let joined = 1; joined < viewers; joined++) await watchUnseen(crowd, table.id);
      await pause(SETTLE_MS);
      const [before, startedAt] = [await dealer.evaluate(bytesSent), performance.now()];
      const { delays, height } = await phone.evaluate(readTheClock, [BITS, MEASURE_MS]);
      const bits = 8 * ((await dealer.evaluate(bytesSent)) - before);
      const name = `Video, ${route}, ${viewers} watching`;
      report.add(`${name}: delay, median (ms)`, percentile(delays, 0.5));
      report.add(`${name}: delay, p95 (ms)`, percentile(delays, 0.95));
      report.add(`${name}: frames a second`, delays.length / (MEASURE_MS / 1_000));
      report.add(`${name}: lines`, height);
      report.add(`${name}: dealer's upload (Mbit/s)`, bits / (performance.now() - startedAt) / 1_000);
    }
    await cleanUp();
  }
}
