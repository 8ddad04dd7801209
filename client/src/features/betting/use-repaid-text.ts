import type { Settlement } from "@baccarat/shared";
import { t } from "../../i18n/text.ts";

/** That a round was paid again, and what it now comes to for a player who had a stake in it. */
export function useRepaidText(): (round: number, settlement?: Settlement | null) => string {
  return (round, settlement) => {
    if (!settlement) return t("stakes:repaid", { round });
    const { net } = settlement;
    const outcome = net > 0 ? "nowWon" : net < 0 ? "nowLost" : "nowEven";
    return `${t("stakes:repaid", { round })} ${t(`stakes:${outcome}`, { amount: Math.abs(net) })}`;
  };
}
