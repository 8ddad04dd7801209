import { type Contest, type Heat, placeIn, seatInHeat } from "@baccarat/shared";
import { heatName } from "../../felt/heat-wording.ts";
import { t } from "../../i18n/text.ts";
import { heatsInPlay } from "./held-table.ts";

/** How many heats of its stage will have a table before this one. They go in order, unless the host starts each. */
function heatsAhead(contest: Contest, { number }: Heat): number {
  return Math.max(0, number - 1 - heatsInPlay(contest) - (contest.stage?.heatsEnded ?? 0));
}

function waitOf(contest: Contest, heat: Heat): string {
  if (contest.heats?.hostStarts) return t(heat.isStarted ? "heat:own.waitsForTable" : "heat:own.waitsForHost");
  const count = heatsAhead(contest, heat);
  return count > 0 ? t("heat:own.ahead", { count }) : t("heat:own.isNext");
}

/** Where a guest stands in a tournament, from the last heat that they were drawn in. */
export function ownHeatText(contest: Contest, heat: Heat | null, guest: string | undefined): string {
  const seat = seatInHeat(heat, guest);
  if (!heat || !seat) {
    const { number, heats = 0, heatsEnded = 0 } = contest.stage ?? {};
    const begun = heatsEnded + heatsInPlay(contest);
    return t(number === 1 && begun < heats ? "heat:own.askHost" : "heat:own.notIn");
  }
  const values = { name: heatName(heat), seat: seat.seat, place: placeIn(heat, seat), of: heat.seats.length };
  const context = heat.lots?.includes(seat.id) ? "lot" : "";
  if (seat.withdrawn) return t("heat:own.withdrawn");
  if (seat.advances) return t(heat.isFinal ? "heat:own.won" : "heat:own.through", { context });
  if (heat.isCutShort) return t("contest:state.ended");
  if (!seat.isPlaying) return t("heat:own.out", { ...values, context });
  if (heat.state !== "waiting") return t("heat:own.called", values);
  return `${t(heat.stage > 1 ? "heat:own.drawnAgain" : "heat:own.drawn", values)} ${waitOf(contest, heat)}`;
}
