import { Link } from "../../client/src/connection/link.ts";
import { NO_SHARE_NOTES } from "../../client/src/connection/share-notes.ts";
import { TableConnection } from "../../client/src/connection/table-connection.ts";
import { NO_NOTES } from "../../client/src/features/betting/round-reporter.ts";
import { followStakes } from "../../client/src/features/betting/stakes.ts";
import { slipOf } from "../../shared/src/rules/settlement.ts";
import { kept, ORIGIN } from "./fake-browser.ts";

// Each opens a table page without its pixels. `says` gives the stakes on its felt, the spots that it marks as not
// settled, and its statements about whole rounds: `played` is the slip that it says was played.

/** Returns the function that takes the results shown since it was last called. A page shows each, however brief. */
function watchResults(connection, onShown = () => {}) {
  const shown = [];
  connection.subscribe(({ view, you }) => {
    if (!view?.result || !you?.settlement) return;
    shown.push({ round: you.round, played: slipOf(you.settlement), net: you.settlement.net });
    onShown(you.round);
  });
  return () => shown.splice(0);
}

export function todaysPage({ table, token, tab, readHistory }) {
  const options = { url: ORIGIN, table, role: "player", token, shareNotes: kept(tab, "shares", NO_SHARE_NOTES) };
  const connection = new TableConnection(options, new Link({ ...options, pings: true }));
  const { slip, reporter } = followStakes(table, connection, kept(tab, "notes", NO_NOTES), readHistory);
  const results = watchResults(connection, (round) => reporter.resultSeen(round));
  const says = () => {
    const { round, stakes, marks, returned } = slip.$state.get();
    const reports = reporter.$reports.get().flatMap(({ kind, round, entry }) => {
      if (kind === "unknown" || kind === "differs") return [];
      return { round, kind, played: entry ? slipOf(entry.settlement) : {}, net: entry?.settlement.net ?? 0 };
    });
    const late =
      returned?.error.code === "betting-closed"
        ? [{ round: returned.round, kind: "late", played: returned.standing }]
        : [];
    return { round, stakes, marks, rounds: [...results(), ...reports, ...late] };
  };
  return { connection, slip, says };
}

/** A planted fault: it takes the last slip that was wished for as the one that stands, and reports no missed round. */
export function naivePage(options) {
  const { connection, slip } = todaysPage(options);
  const results = watchResults(connection);
  const wished = new Map();
  slip.$state.listen(() =>
    wished.set(slip.$state.get().round, slip.$state.get().wish ?? wished.get(slip.$state.get().round)),
  );
  const says = () => {
    const { round, stakes } = slip.$state.get();
    const rounds = results().map((shown) => ({ ...shown, played: wished.get(shown.round) ?? {} }));
    return { round, stakes: wished.get(round) ?? stakes, marks: {}, rounds };
  };
  return { connection, slip, says };
}
