import { cleanUp } from "../../support/processes.ts";
import { percentile } from "../report.ts";
import { many, PEER_NAMES, startOurs, startPeer, until } from "../servers.ts";

const SPECTATORS = 5_000;
const WARM_UP = 20;
const FRAMES = 80;

async function measure(report, name, server, join, sendFrame, settled = () => true) {
  const empty = await server.memory();
  let received = 0;
  for (const client of await many(SPECTATORS, join)) client.onEvent = () => received++;
  await until(settled);
  const latencies = [];
  let startedAt = 0;
  for (let frame = 0; frame < WARM_UP + FRAMES; frame++) {
    if (frame === WARM_UP) startedAt = await server.cpuMs();
    received = 0;
    const sentAt = performance.now();
    await sendFrame(frame);
    await until(() => received >= SPECTATORS);
    latencies.push(performance.now() - sentAt);
  }
  report.add(`Frame, CPU ms: ${name}`, ((await server.cpuMs()) - startedAt) / FRAMES);
  report.add(`Frame, ms to the last spectator: ${name}`, percentile(latencies.slice(WARM_UP), 0.5));
  const full = await server.memory();
  report.add(`Spectator, KiB of heap: ${name}`, (full.heapUsed - empty.heapUsed) / 1024 / SPECTATORS);
  report.add(`Spectator, KiB resident: ${name}`, (full.rss - empty.rss) / 1024 / SPECTATORS);
  await cleanUp();
}

/** Real phase changes to 5,000 spectators. Ours deals and commits each; the peers are handed the same frames. */
export async function frame(report) {
  const ours = await startOurs();
  const dealer = await ours.openTable();
  const everyoneCounted = () => dealer.view.crowd.spectators === SPECTATORS;
  await measure(report, "ours", ours, () => ours.join(dealer.view.id, "spectator"), dealer.advance, everyoneCounted);
  const frames = dealer.frames.slice(-WARM_UP - FRAMES);
  report.add("Frame, mean bytes", JSON.stringify(frames).length / frames.length);
  for (const name of PEER_NAMES) {
    const peer = await startPeer(name);
    await measure(report, name, peer, peer.join, (index) => peer.tell({ frame: frames[index] }));
  }
  for (const name of PEER_NAMES)
    report.ratio(`Frame CPU, ours ÷ ${name}`, "Frame, CPU ms: ours", `Frame, CPU ms: ${name}`);
  for (const kind of ["of heap", "resident"]) {
    report.ratio(
      `Spectator KiB ${kind}, ours ÷ Socket.IO`,
      `Spectator, KiB ${kind}: ours`,
      `Spectator, KiB ${kind}: Socket.IO`,
    );
  }
}
