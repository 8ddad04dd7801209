import type { TableState } from "../../connection/table-connection.ts";

/** Five times what was staked, or twenty of the table's smallest bets and a tenth of the chips now held. */
export function isBigWin({ view, you }: Pick<TableState, "view" | "you">): boolean {
  if (!view || !you?.settlement || you.settlement.net <= 0) return false;
  const { net, staked } = you.settlement;
  return net >= 5 * staked || (net >= 20 * view.limits.min && net >= you.balance / 10);
}
