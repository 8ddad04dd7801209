import { decidingLine, formatRatio, PUSH, type Settlement, showdownOf, type TableView } from "@baccarat/shared";
import { t } from "../../i18n/text.ts";

/** Why the player was paid other than the spot's big print says: a correction, a push, an exception or commission. */
export function useResultNotes({ offers, hands, result, repaid }: TableView, settlement: Settlement | null): string[] {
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
