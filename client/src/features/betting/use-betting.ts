import { type Bet, type Slip, slipTotal, takesBets } from "@baccarat/shared";
import { useState } from "preact/compat";
import { useObserved } from "../../browser/use-observed.ts";
import { chipsFor } from "../../felt/denominations.ts";
import { playSound } from "../live/sounds.ts";
import type { Session, TableProps } from "../stage/session.ts";
import type { SlipState } from "./slip-editor.ts";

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

export function useBetting(
  { slip }: Session,
  { view, you, role, isBehind }: TableProps["shown"],
  isLeaving: boolean,
): Betting {
  const state = useObserved(slip);
  const [picked, choose] = useState<number | null>(null);
  const chips = chipsFor(view);
  const usual = chips.find((chip) => chip >= view.limits.min) ?? (chips.at(-1) as number);
  const chosen = picked !== null && chips.includes(picked) ? picked : usual;
  const isOpen = role === "player" && takesBets(view) && !isBehind && !isLeaving;
  // The editor goes by the server's round, which the screen may not have reached.
  const isCurrent = state.round === view.round;
  const stakes = isCurrent ? state.stakes : (you?.bets ?? {});
  const can = (action: SlipAction): boolean => isOpen && state.can[action];
  const sound = (isPlaced: boolean): void => playSound(isPlaced ? "chip" : "refused");
  return {
    isOpen,
    stakes,
    marks: isCurrent ? state.marks : {},
    returned: state.returned,
    balance: you ? Math.max(0, you.balance + slipTotal(you.bets) - slipTotal(stakes)) : 0,
    chips,
    chosen,
    can,
    choose,
    place: (bet) => isOpen && sound(slip.add(bet, chosen)),
    act: (action) => can(action) && sound(slip[action]()),
  };
}
