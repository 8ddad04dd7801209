import {
  backsAHand,
  betsInTurn,
  bettingOrder,
  type HeatSeat,
  isBetweenHeats,
  isHeatOn,
  type TableView,
  takesBets,
} from "@baccarat/shared";
import { heatsInPlay } from "../../features/room/held-table.ts";
import { namesOf } from "../../felt/heat-wording.ts";
import { hasSecretBet } from "../../felt/seats.tsx";
import { t } from "../../i18n/text.ts";

/** In the order of betting. With turns, it is whoever has yet to end theirs. */
function yetToBet(view: TableView): HeatSeat[] {
  const order = isHeatOn(view.heat) ? bettingOrder(view.heat) : [];
  if (betsInTurn(view)) return view.turn ? order.slice(order.findIndex(({ seat }) => seat === view.turn)) : [];
  return order.filter(({ seat }) => !hasSecretBet(view, seat) && !backsAHand(view.stakes.bySeat[seat] ?? {}));
}

function whyNoHeat({ contest }: TableView): string {
  const { heats = 0, heatsEnded = 0 } = contest?.stage ?? {};
  const inPlay = heatsInPlay(contest);
  if (inPlay > 0 && heatsEnded + inPlay === heats) return t("heat:dealer.othersPlay", { count: inPlay });
  return t(contest?.heats?.hostStarts ? "heat:dealer.hostStarts" : "heat:dealer.nextComes");
}

/** What a tournament has the console wait for, or null where the usual advice holds. */
export function heatAdvice(view: TableView): string | null {
  if (isBetweenHeats(view)) return whyNoHeat(view);
  if (!isHeatOn(view.heat) || !takesBets(view)) return null;
  const awaited = yetToBet(view);
  return awaited.length > 0 ? t("heat:dealer.yetToBet", { names: namesOf(awaited) }) : t("heat:dealer.allIn");
}
