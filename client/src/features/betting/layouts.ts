import { type Bet, isMainBet, type SideBet, type TableSettings, type VariantId } from "@baccarat/shared";

/** The side bets printed above and below the main ones. Player's are on the left and Banker's on the right. */
const LAYOUTS: Record<VariantId, [above: SideBet[], below: SideBet[]]> = {
  mini: [["playerBonus", "playerPair", "bankerPair", "bankerBonus"], []],
  classic: [
    ["playerPair", "perfectPair", "eitherPair", "bankerPair"],
    ["small", "big"],
  ],
  "golden-frog": [
    ["koi8", "naturalNineOverSeven", "jinChan7"],
    ["eightOverSix", "nineOverOne", "nineOverSeven"],
  ],
  ez: [[], ["panda8", "dragon7"]],
  "no-commission": [["playerPair", "lucky6", "bankerPair"], []],
};

export const MAIN_ROW: readonly Bet[] = ["player", "tie", "banker"];
const MOST_IN_A_ROW = 5;

/** The rows of spots for a table. Side bets that its variant does not have go in rows at the bottom. */
export function rowsOf({ variant, offers }: Pick<TableSettings, "variant" | "offers">): (readonly Bet[])[] {
  const offered = offers.map(({ bet }) => bet).filter((bet) => !isMainBet(bet));
  const [above = [], below = []] = LAYOUTS[variant].map((row): Bet[] => row.filter((bet) => offered.includes(bet)));
  const lower = [...below, ...offered.filter((bet) => !above.includes(bet) && !below.includes(bet))];
  const rows = Math.ceil(lower.length / MOST_IN_A_ROW);
  const perRow = Math.ceil(lower.length / rows);
  const lowerRows = Array.from({ length: rows }, (_, row) => lower.slice(row * perRow, (row + 1) * perRow));
  return [above, MAIN_ROW, ...lowerRows].filter((row) => row.length > 0);
}

const BACKS_PLAYER: readonly Bet[] = ["player", "playerPair", "playerBonus", "panda8", "koi8"];
const BACKS_BANKER: readonly Bet[] = ["banker", "bankerPair", "bankerBonus", "dragon7", "jinChan7", "lucky6"];

/** Whose colour a spot is printed in, if anyone's. */
export function colourOf(bet: Bet): "player" | "banker" | "tie" | undefined {
  if (bet === "tie") return "tie";
  return BACKS_PLAYER.includes(bet) ? "player" : BACKS_BANKER.includes(bet) ? "banker" : undefined;
}
