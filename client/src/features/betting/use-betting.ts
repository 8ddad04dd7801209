import { type Bet, type Slip, slipTotal } from "@baccarat/shared";
import { useState } from "preact/compat";
import { useStore } from "../../browser/use-store.ts";
import { type ChipNeeds, chipsFor } from "../../felt/denominations.ts";
import { mayBet, type TableProps, type TableSession } from "../table/session.ts";
import { playSound } from "../table/sounds.ts";
import type { SlipState } from "./slip-editor.ts";
import type { Stakes } from "./stakes.ts";

export type SlipAction = keyof SlipState["can"];

export interface Betting extends Pick<SlipState, "marks" | "returned"> {
  isOpen: boolean;
  stakes: Slip;
  /** What is left once every chip on the felt is counted. */
  balance: number;
  chips: number[];
  chosen: number;
  can: (action: SlipAction) => boolean;
  choose: (chip: number) => void;
  place: (bet: Bet) => void;
  act: (action: SlipAction) => void;
}

export type ChipChoice = Pick<Betting, "chips" | "chosen" | "choose">;

export function useChipChoice(table: ChipNeeds): ChipChoice {
  const [picked, choose] = useState<number | null>(null);
  const chips = chipsFor(table);
  const usual = chips.find((chip) => chip >= table.limits.min) ?? (chips.at(-1) as number);
  return { chips, chosen: picked !== null && chips.includes(picked) ? picked : usual, choose };
}

export function soundOfChange(isMade: boolean): void {
  playSound(isMade ? "chip" : "refused");
}

export function bettingAt(
  { session: { slip }, shown }: TableProps<Stakes>,
  choice: ChipChoice,
  isLeaving = false,
): Betting {
  const { view, you } = shown;
  const state = slip.$state.get();
  const isOpen = mayBet(shown) && !isLeaving;
  // The editor goes by the server's round, which the screen may not have reached.
  const isCurrent = state.round === view.round;
  const stakes = isCurrent ? state.stakes : (you?.bets ?? {});
  const can = (action: SlipAction): boolean => isOpen && state.can[action];
  return {
    ...choice,
    isOpen,
    stakes,
    marks: isCurrent ? state.marks : {},
    returned: state.returned,
    balance: you ? Math.max(0, you.balance + slipTotal(you.bets) - slipTotal(stakes)) : 0,
    can,
    place: (bet) => isOpen && soundOfChange(slip.add(bet, choice.chosen)),
    act: (action) => can(action) && soundOfChange(slip[action]()),
  };
}

export function useBetting(session: TableSession & Stakes, shown: TableProps["shown"], isLeaving: boolean): Betting {
  useStore(session.slip.$state);
  return bettingAt({ session, shown }, useChipChoice(shown.view), isLeaving);
}
