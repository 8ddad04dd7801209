import {
  decidingLine,
  formatChips,
  formatRatio,
  PUSH,
  type Settlement,
  type Slip,
  showdownOf,
  stakesOf,
  type TableView,
} from "@baccarat/shared";
import { t } from "../../i18n/text.ts";

/** Why the player was paid other than the spot's big print says: a correction, a push, an exception or commission. */
export function resultNotes({ offers, hands, result, repaid }: TableView, settlement: Settlement | null): string[] {
  if (!result || !settlement) return [];
  const exceptions = settlement.bets.flatMap(({ bet }) => {
    const line = decidingLine(offers.find((offer) => offer.bet === bet)?.lines ?? [], showdownOf(hands));
    if (!line) return [];
    const condition = t(`game:condition.${line.when}`);
    if (line.pays === PUSH) return [t("stakes:pushes", { condition, bet })];
    const isException = bet === "banker" && line.when !== "bankerWins";
    return isException ? [t("stakes:paysOther", { condition, ratio: formatRatio(line.pays) })] : [];
  });
  const { commission } = settlement;
  return [
    ...(repaid ? [t("stakes:paidAgain")] : []),
    ...exceptions,
    ...(commission > 0 ? [t("table:afterCommission", { amount: commission })] : []),
  ];
}

export function slipInWords(slip: Slip): string {
  return stakesOf(slip)
    .map(([bet, amount]) => t("stakes:stake", { bet, amount }))
    .join(t("stakes:comma"));
}

/** That a round was paid again, and what it now comes to for a player who had a stake in it. */
export function repaidText(round: number, settlement?: Settlement | null): string {
  if (!settlement) return t("stakes:repaid", { round });
  const { net } = settlement;
  const outcome = net > 0 ? "nowWon" : net < 0 ? "nowLost" : "nowEven";
  return `${t("stakes:repaid", { round })} ${t(`stakes:${outcome}`, { amount: Math.abs(net) })}`;
}

/** "You win" or the like, and by how much unless the round came out even. */
export function outcomeWords({ net }: Settlement): string[] {
  return net === 0 ? [t("table:youPush")] : [t(net > 0 ? "table:youWin" : "table:youLose"), formatChips(Math.abs(net))];
}
