import type { HistoryPage } from "@baccarat/shared";
import type { Kept } from "../../connection/kept.ts";
import type { TableConnection } from "../../connection/table-connection.ts";
import { type RoundNotes, RoundReporter } from "./round-reporter.ts";
import { SlipEditor } from "./slip-editor.ts";

/** All that a page knows of the player's stakes at one table: this round's, and those of rounds that it missed. */
export interface Stakes {
  slip: SlipEditor;
  reporter: RoundReporter;
}

export function followStakes(
  table: string,
  connection: TableConnection,
  notes: Kept<RoundNotes>,
  readHistory: (before: number | null) => Promise<HistoryPage>,
  secretRound?: Kept<number>,
): Stakes {
  let left = notes.get().watch;
  connection.inheritSlips(left?.doubts ?? []);
  const reporter: RoundReporter = new RoundReporter(
    table,
    notes,
    readHistory,
    () => connection.slipsInDoubt(),
    () => slip.sync(),
  );
  const slip = new SlipEditor(connection, reporter.lastPlayed, secretRound);
  connection.subscribe((state, events) => {
    if (state.status === "closed") return reporter.stop();
    // Before the editor, which forgets an unconfirmed wish when the round turns.
    const { round, wish } = slip.$state.get();
    reporter.follow(state, round === state.view?.round ? wish : null, events.length > 0);
    slip.sync();
    if (!state.you) return;
    if (left?.isUnconfirmed) slip.resume(left.expected);
    left = null;
  });
  slip.$state.listen(() => reporter.follow(connection.state, slip.$state.get().wish));
  return { slip, reporter };
}
