import type { Squeeze, TableSettings, TableView } from "../contract/types.ts";
import type { Side } from "../rules/drawing.ts";
import { cardAt, type Position, sideOf } from "../rules/round.ts";
import { type Refused, refuse } from "./errors.ts";

export const EDGES = ["top", "bottom", "left", "right"] as const;
export type Edge = (typeof EDGES)[number];

/** The least time between a table's peels. */
export const PEEL_GAP_MS = 50;

/** Player's cards are opened before Banker's. */
const OPENING_ORDER: Position[] = ["P1", "P2", "B1", "B2", "P3", "B3"];

const SQUEEZE_IN_CARD_TIMES = 8;
const LONGEST_SQUEEZE_MS = 15_000;

export const NOBODY_SQUEEZES: Squeeze = { player: null, banker: null, turned: [], people: [] };

type Felt = Pick<TableView, "squeeze" | "hands">;

/** What a view shows for the setting. */
export function squeezeAt({ squeeze, shoe }: Pick<TableSettings, "squeeze" | "shoe">): Squeeze | null {
  return squeeze && shoe === "virtual" ? NOBODY_SQUEEZES : null;
}

/** How long the clock gives a holder, for two cards or for a third. */
export function squeezeMs({ cardMs }: TableSettings["timing"]): number {
  return Math.max(cardMs, Math.min(SQUEEZE_IN_CARD_TIMES * cardMs, LONGEST_SQUEEZE_MS));
}

export function unturned({ squeeze, hands }: Felt): Position[] {
  return OPENING_ORDER.filter((position) => squeeze && cardAt(hands, position) && !squeeze.turned.includes(position));
}

/** The cards that no screen may show yet: those that a guest holds, and any that are opened after them. */
export function faceDown(felt: Felt): Position[] {
  const positions = unturned(felt);
  const first = positions.findIndex((position) => felt.squeeze?.[sideOf(position)]);
  return first < 0 ? [] : positions.slice(first);
}

export interface HeldHand {
  side: Side;
  holder: Squeeze["people"][number];
  /** Its cards that are still face down. */
  positions: Position[];
}

/** The hand that the table is waiting for. */
export function heldHand(felt: Felt): HeldHand | null {
  const down = faceDown(felt);
  const side = down[0] && sideOf(down[0]);
  const holder = side && felt.squeeze?.people.find(({ id }) => id === felt.squeeze?.[side]);
  return holder ? { side, holder, positions: down.filter((position) => sideOf(position) === side) } : null;
}

/** Why a guest may not peel or turn a card, or null if they may. One that they have turned is still theirs. */
export function checkHolder(felt: Felt, guest: string, position: Position): Refused | null {
  const isTheirs = felt.squeeze?.[sideOf(position)] === guest;
  const isDue = felt.squeeze?.turned.includes(position) || heldHand(felt)?.positions.includes(position);
  return isTheirs && isDue ? null : refuse("not-your-card");
}
