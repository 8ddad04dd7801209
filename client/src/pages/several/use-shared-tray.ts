import { type Bet, CHIP, slipTotal } from "@baccarat/shared";
import { useRef, useState } from "preact/compat";
import {
  type Betting,
  bettingAt,
  type ChipChoice,
  type SlipAction,
  soundOfChange,
  useChipChoice,
} from "../../features/betting/use-betting.ts";
import type { SessionProps } from "../../features/stage/session.ts";

interface SharedTray extends ChipChoice, Pick<Betting, "isOpen" | "can" | "act" | "place"> {
  total: number;
  bettingByTable: ReadonlyMap<string, Betting>;
  /** Where the keys bet: the table that was last touched. */
  active: string | undefined;
  setActive: (table: string) => void;
  checkpoint: () => () => void;
}

/** One tray for all the tables. Undo takes back the last change; the other actions reach every table that is open. */
export function useSharedTray(tables: readonly SessionProps[]): SharedTray {
  const views = tables.map(({ shown }) => shown.view);
  const min = views.length > 0 ? Math.min(...views.map(({ limits }) => limits.min)) : CHIP;
  const offers = views.flatMap((view) => view.offers);
  const choice = useChipChoice({ offers, limits: { min } });
  const [touched, setActive] = useState<string | null>(null);
  /** For each change, oldest first, the tables and rounds that it was made in. */
  const changes = useRef<string[][]>([]);

  const entries = tables.map((table) => {
    const { id, round } = table.shown.view;
    return { id, round: `${id} ${round}`, slip: table.session.slip, betting: bettingAt(table, choice) };
  });
  type Entry = (typeof entries)[number];
  const change = (at: Entry[], make: (entry: Entry) => boolean): void => {
    const changed = at.filter(make).map(({ round }) => round);
    const isLive = (rounds: string[]): boolean => entries.some(({ round }) => rounds.includes(round));
    changes.current = [...changes.current, changed].filter(isLive);
    soundOfChange(changed.length > 0);
  };
  // Repeat is for the tables that have no bet yet.
  const able = (action: SlipAction): Entry[] =>
    entries.filter(({ betting }) => betting.can(action) && !(action === "repeat" && betting.can("clear")));
  const undo = (): void => {
    const isUndoable = (rounds: string[]): boolean => able("undo").some(({ round }) => rounds.includes(round));
    changes.current = changes.current.filter(isUndoable);
    const last = changes.current.pop();
    const undone = able("undo").filter(({ round, slip }) => (last?.includes(round) ?? true) && slip.undo());
    soundOfChange(undone.length > 0);
  };
  const placeAt = (entry: Entry | undefined, bet: Bet): void => {
    if (!entry?.betting.isOpen) return;
    setActive(entry.id);
    change([entry], ({ slip }) => slip.add(bet, choice.chosen));
  };
  const active = entries.find(({ id }) => id === touched) ?? entries[0];
  return {
    ...choice,
    isOpen: entries.some(({ betting }) => betting.isOpen),
    total: entries.reduce((sum, { betting }, place) => sum + (views[place]?.result ? 0 : slipTotal(betting.stakes)), 0),
    bettingByTable: new Map(
      entries.map((entry) => [entry.id, { ...entry.betting, place: (bet) => placeAt(entry, bet) }]),
    ),
    active: active?.id,
    setActive,
    can: (action) => able(action).length > 0,
    place: (bet) => placeAt(active, bet),
    act: (action) => {
      if (able(action).length === 0) return;
      if (action === "undo") undo();
      else change(able(action), ({ slip }) => slip[action]());
    },
    checkpoint: () => {
      const [before, restorers] = [[...changes.current], entries.map(({ slip }) => slip.checkpoint())];
      return () => {
        for (const restore of restorers) restore();
        changes.current = before;
      };
    },
  };
}
