import { join } from "node:path";
import { findProgram } from "../../scripts/programs.js";
import { freePort, launch, ROOT, tempDir } from "./processes.ts";

export const MEDIAMTX = findProgram("mediamtx");
export const FFMPEG = findProgram("ffmpeg");
export const COTURN = findProgram("coturn");

/** coturn on loopback, which relays only to itself. Resolves with its address. */
export async function startRelay(secret) {
  const [port, folder] = [await freePort(), tempDir()];
  const flags = {
    "listening-ip": "127.0.0.1",
    "relay-ip": "127.0.0.1",
    "listening-port": port,
    "static-auth-secret": secret,
    realm: "table.test",
    "log-file": "stdout",
    pidfile: join(folder, "pid"),
    db: join(folder, "db"),
  };
  const switches = ["use-auth-secret", "allow-loopback-peers", "no-tls", "no-dtls", "no-cli"];
  const args = [...Object.entries(flags).map((flag) => flag.join("=")), ...switches].map((flag) => `--${flag}`);
  await launch(COTURN, ["-n", ...args]).printed(/Total auth threads|SQLite DB connection success/);
  return `turn:127.0.0.1:${port}`;
}

/** FFmpeg's test card by WHIP, ten frames a second. */
export function streamTo(url, key, framesAKeyframe = 10) {
  const source = "-re -f lavfi -i testsrc=size=320x180:rate=10 -f lavfi -i anullsrc=r=48000:cl=stereo";
  const coding = `-c:v libx264 -profile:v baseline -pix_fmt yuv420p -tune zerolatency -g ${framesAKeyframe} -c:a libopus`;
  return launch(FFMPEG, [...`${source} ${coding} -f whip -authorization`.split(" "), key, url]);
}

/** MediaMTX with the Compose file's settings, moved to loopback. */
export async function startMediaServer(host = "127.0.0.1") {
  const [port, picturePort] = [await freePort(), await freePort()];
  const env = {
    MTX_WEBRTCADDRESS: `127.0.0.1:${port}`,
    MTX_WEBRTCLOCALUDPADDRESS: `127.0.0.1:${picturePort}`,
    MTX_WEBRTCLOCALTCPADDRESS: `127.0.0.1:${picturePort}`,
    MTX_WEBRTCADDITIONALHOSTS: host,
  };
  const media = {
    url: `http://127.0.0.1:${port}`,
    async start() {
      media.process = launch(MEDIAMTX, [join(ROOT, "deploy/mediamtx.yml")], { env, cwd: tempDir() });
      await media.process.printed(/\[WebRTC\] (listener opened|started)/);
      return media;
    },
    stop: () => media.process.stop(),
  };
  return media.start();
}

/** Resolves once the page's picture has shown three different frames. */
export function seesMovingPicture(page, selector = ".picture video") {
  const hasMoved = ([video, mark]) => {
    const element = document.querySelector(video);
    if (!element?.videoWidth || element.paused) return false;
    const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 36 });
    canvas.getContext("2d").drawImage(element, 0, 0, 64, 36);
    element[mark] = (element[mark] ?? new Set()).add(canvas.toDataURL());
    return element[mark].size >= 3;
  };
  return page.waitForFunction(hasMoved, [selector, `frames${performance.now()}`], { polling: 150, timeout: 40_000 });
}

/** Keeps the page's camera tracks and peer connections where a test can reach them. A small `size` spares encoding. */
export function watchingMedia(page, size = {}) {
  return page.addInitScript((picture) => {
    window.peers = [];
    window.RTCPeerConnection = class extends RTCPeerConnection {
      constructor(...args) {
        super(...args);
        window.peers.push(this);
      }
    };
    if (!navigator.mediaDevices) return;
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.camera = { isPlugged: true, tracks: [] };
    navigator.mediaDevices.getUserMedia = async (wanted) => {
      if (!window.camera.isPlugged) throw new DOMException("No camera", "NotFoundError");
      const stream = await ask({ ...wanted, video: { ...wanted.video, ...picture } });
      window.camera.tracks.push(...stream.getTracks());
      return stream;
    };
  }, size);
}

/** Chromium's fake camera cannot be unplugged, so this does to the page what unplugging does. */
export function plugCamera(page, isPlugged) {
  return page.evaluate((plugged) => {
    window.camera.isPlugged = plugged;
    if (plugged) return;
    for (const track of window.camera.tracks.splice(0)) {
      track.stop();
      track.dispatchEvent(new Event("ended"));
    }
  }, isPlugged);
}

/** Adds a plain WHEP viewer to any page of the server's. It draws nothing, so it costs the machine little. */
export function watchUnseen(page, table, bearer = "") {
  return page.evaluate(
    async ([id, token]) => {
      const peer = new RTCPeerConnection();
      window.peers = [...(window.peers ?? []), peer];
      peer.addTransceiver("video", { direction: "recvonly" });
      await peer.setLocalDescription();
      const made = await fetch(`/api/tables/${id}/whep`, {
        method: "POST",
        headers: token ? { authorization: `Bearer ${token}` } : {},
        body: peer.localDescription.sdp,
      });
      await peer.setRemoteDescription({ type: "answer", sdp: await made.text() });
    },
    [table, bearer],
  );
}
