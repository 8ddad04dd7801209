import { type Evening, MAX_SESSION_LINES, Refusal, roomOf, SESSION_GAP_MS } from "@baccarat/shared";
import { readGuestAt } from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import { readRoomProfile } from "./contest/places.ts";
import { requireNoSecrets } from "./contest/secret-rounds.ts";
import { requireGuest } from "./guests.ts";
import { readLatestRun, withCorrectionsMerged } from "./play-session.ts";
import { requireFound } from "./refusals.ts";
import { requireView } from "./table-reads.ts";

/** How a seated guest's play has gone, for a screen that has shown this table's rounds up to `before`. */
export async function readEvening(
  store: Store,
  table: string,
  guest: string,
  before = Number.POSITIVE_INFINITY,
): Promise<Evening> {
  const room = roomOf(table);
  const { view, seat } = await readGuestAt(store, table, guest);
  if (!view) throw new Refusal("no-such-table");
  requireFound(seat, "player");
  await requireNoSecrets(store, room, false);
  const latest = await readLatestRun(store, room, guest);
  const { rank } = await readRoomProfile(store, room, await requireGuest(store, room, guest));
  // Either may have moved on during those reads.
  const [{ round, result }] = await Promise.all([requireView(store, table), requireNoSecrets(store, room, false)]);
  const isRankAhead = (result ? round : round - 1) >= before;

  const run = Date.now() - (latest[0]?.at ?? 0) < SESSION_GAP_MS ? latest : [];
  const lines = withCorrectionsMerged(run.slice(0, MAX_SESSION_LINES));
  // A forfeit is known at the close, so it gives no result away.
  const forfeits = lines.flatMap(({ kind, amount }) => (kind === "forfeit" ? [amount] : []));
  const nets = lines.flatMap((line) =>
    line.kind === "round" && line.winner && (line.table !== table || line.round < before) ? [line.amount] : [],
  );
  return {
    rounds: nets.length,
    won: nets.filter((net) => net > 0).length,
    net: [...nets, ...forfeits].reduce((sum, net) => sum + net, 0),
    bestWin: Math.max(0, ...nets),
    isCutShort: run.length > MAX_SESSION_LINES,
    ...(!isRankAhead && { rank }),
  };
}
