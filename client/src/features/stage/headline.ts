import { betsInTurn, checkContest, checkPlay, isCardPhase, isHeatOn } from "@baccarat/shared";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { ownSqueeze } from "../table/presenter.ts";
import { isOwnTurn, mayBet } from "../table/session.ts";
import type { SessionProps } from "./session.ts";

/** What a dealer would call out now. */
export function headlineOf(shown: SessionProps["shown"]): string {
  const { view, role, status, squeeze } = shown;
  if (view.result) return wording.result(view.result);
  if (status !== "live") return t("table:reconnecting");
  if (squeeze) return ownSqueeze(shown) ? t("table:youSqueeze", squeeze) : wording.squeeze(squeeze);
  if (view.contest && checkContest(view.contest) && !isCardPhase(view)) return t(`contest:state.${view.contest.state}`);
  if (checkPlay(view) && !isCardPhase(view)) return t("contest:noHeat");
  if (view.phase === "betting" && betsInTurn(view)) {
    const bettor = view.heat?.seats.find(({ seat }) => seat === view.turn);
    if (isOwnTurn(shown)) return t("contest:yourTurn");
    return bettor ? t("contest:turnOf", { name: wording.name(bettor) }) : t("contest:betsIn");
  }
  if (view.phase === "betting" && (role !== "player" || (isHeatOn(view.heat) && !mayBet(shown))))
    return t("table:bettingOpen");
  return view.phase === "settlement" ? "" : t(`table:${view.phase}`);
}
