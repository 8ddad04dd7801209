import { statSync } from "node:fs";
import { join } from "node:path";
import { BYTES_A_DAY, BYTES_AT_ONCE } from "../../../server/src/costs/costs.ts";
import { cleanUp, launch, onCleanUp, ROOT } from "../../support/processes.ts";
import { openRoom } from "../../support/rooms.ts";
import { openSocketIo } from "../light-client.ts";
import { percentile } from "../report.ts";
import { startOurs } from "../servers.ts";
import { LOADS } from "./greedy-loads.ts";

/** Under 30, since the bystander has only so many slips in a round. */
const SECONDS = Number(process.env.GREEDY_SECONDS ?? 20);
const NO_LOAD = { prepare: () => {}, run: () => {} };

const sizeOf = ({ data }) => statSync(join(data, "baccarat.db")).size;

async function measure({ prepare, run }, note) {
  const lifted = await startOurs();
  const room = await openRoom(lifted);
  const dealer = await lifted.deal((await room.newTable({ mode: "dealer" })).id);
  await dealer.advanceTo("betting");
  const { token } = await lifted.newPlayer();
  const prepared = await prepare(lifted);
  await lifted.stop("SIGTERM");
  const sizeBefore = sizeOf(lifted);

  const ours = await startOurs("SQLite", { data: lifted.data, rateLimit: null, args: ["--trust-proxy", "loopback"] });
  ours.open = async (player) => {
    const client = await openSocketIo(ours.port, { token: player?.token });
    onCleanUp(client.close);
    return client;
  };
  const plan = JSON.stringify({ url: ours.url, table: dealer.view.id, token, seconds: SECONDS });
  const bystander = launch(process.execPath, [join(ROOT, "test/bench/bystander.js"), plan]);
  await bystander.printed(/ready/);
  const [startedAt, cpuBefore] = [performance.now(), await ours.cpuMs()];
  const repeat = (count, work) =>
    Promise.all(
      Array.from({ length: count }, async (_, index) => {
        while (performance.now() - startedAt < SECONDS * 1000) await work(index);
      }),
    );
  const [[, printed]] = await Promise.all([bystander.printed(/answers (.*)\n/), run(ours, prepared, repeat, note)]);
  const seconds = (performance.now() - startedAt) / 1000;
  const cores = ((await ours.cpuMs()) - cpuBefore) / 1000 / seconds;
  const charged = Number(/^baccarat_charged_bytes (.*)$/m.exec(await ours.admin("GET", "/metrics"))[1]);
  await ours.stop("SIGTERM");
  const stored = sizeOf(ours) - sizeBefore;
  await cleanUp();
  const answers = JSON.parse(printed);
  const latencies = answers.map(({ ok, ms }) => (ok ? ms : Number.POSITIVE_INFINITY));
  return { p99: percentile(latencies, 0.99), cores, seconds, charged, stored };
}

/** One address does its worst within the default limits, while somebody at another bets in another room. */
export async function greedy(report) {
  const alone = await measure(NO_LOAD);
  report.add("Greedy, no load: bystander's p99, ms", alone.p99);
  for (const [name, load] of Object.entries(LOADS)) {
    if (!new RegExp(process.env.GREEDY_LOAD ?? "").test(name)) continue;
    const note = (figure, value) => report.add(`Greedy, ${name}: ${figure}`, value);
    const { p99, cores, seconds, ...bytes } = await measure(load, note);
    const [stored, charged] = [Math.max(0, bytes.stored - alone.stored), bytes.charged - alone.charged];
    note("bystander's p99, ms", p99);
    note("cores", cores);
    note("kB stored", stored / 1e3);
    note("kB charged", charged / 1e3);
    if (load.isOneOff) continue;
    // The run is too short to use up a day's share, so it goes on at its pace until that much has been charged.
    const share = charged > 0 ? (stored / charged) * (BYTES_AT_ONCE + BYTES_A_DAY) : Number.POSITIVE_INFINITY;
    note("MB stored in a day", Math.min((stored / seconds) * 86_400, share) / 1e6);
  }
}
