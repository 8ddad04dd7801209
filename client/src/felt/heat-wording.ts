import {
  bettingOrder,
  gapToLine,
  type Heat,
  type HeatSeat,
  heatOutcome,
  isHeatOn,
  type Person,
  placeIn,
  TIE_BREAK_ROUNDS,
} from "@baccarat/shared";
import { t } from "../i18n/text.ts";
import { wording } from "./wording.ts";

// Sentences about a tournament's heats. Their texts are in the part that is fetched on use.

const NAMES_SHOWN = 8;
const LEVEL_NAMES_SHOWN = 3;

export function namesOf(people: readonly Person[]): string {
  const names = people.slice(0, NAMES_SHOWN).map(wording.name).join(t("stakes:comma"));
  return people.length > NAMES_SHOWN
    ? `${names} ${t("contest:andMore", { count: people.length - NAMES_SHOWN })}`
    : names;
}

export function heatName({ isFinal, stage, number }: Pick<Heat, "isFinal" | "stage" | "number">): string {
  return isFinal ? t("contest:final") : t(stage === 1 ? "heat:name" : "heat:laterName", { stage, number });
}

export function aimOf({ isFinal, places }: Heat): string {
  return isFinal ? t("heat:mostWins") : t("heat:goThrough", { count: places });
}

/** The round that is being played, or else why none is. With `isPaid`, the one that has just been counted. */
export function progressOf(heat: Heat, isPaid = false): string {
  const { state, rounds, roundsPlayed, tiedAfter = roundsPlayed, isCutShort } = heat;
  if (!isHeatOn(heat as Heat | null))
    return t(isCutShort ? "heat:cutShort" : state === "ended" ? "heat:ended" : "heat:waiting");
  const round = roundsPlayed + (isPaid && roundsPlayed > 0 ? 0 : 1);
  return state === "tieBreak" && round > tiedAfter
    ? t("heat:tieRound", { round: round - tiedAfter, rounds: TIE_BREAK_ROUNDS })
    : t("heat:round", { round, rounds });
}

/** A player's place, and how far they are from the last one that goes through. */
export function placeText(heat: Heat, seat: HeatSeat): string {
  const gap = gapToLine(heat, seat);
  const place = t("heat:place", { place: placeIn(heat, seat) });
  if (gap === null) return place;
  const side = gap > 0 ? "above" : gap < 0 ? "below" : "level";
  return `${place} · ${t(`heat:gap.${side}`, { gap: Math.abs(gap), context: heat.isFinal ? "final" : "" })}`;
}

export function outcomeText(heat: Heat, seat: HeatSeat): string | null {
  const outcome = heatOutcome(heat, seat);
  return outcome && t(`heat:outcome.${outcome}`);
}

/** For a list in which no `tieText` tells of the lots. */
export function outcomeWithLot(heat: Heat, seat: HeatSeat): string | null {
  const outcome = outcomeText(heat, seat);
  return !seat.withdrawn && heat.lots?.includes(seat.id) ? t("heat:byLot", { outcome }) : outcome;
}

/** Many are counted, since their level stacks show who they are. */
function levelPlayers(seats: readonly HeatSeat[]): string {
  return seats.length > LEVEL_NAMES_SHOWN ? t("heat:wall.players", { count: seats.length }) : namesOf(seats);
}

/** Why a heat plays on past its rounds, or how it was decided when chips could not. */
export function tieText(heat: Heat): string | null {
  const { state, lots, seats } = heat;
  if (state === "tieBreak")
    return t("heat:tieBreak", { names: levelPlayers(bettingOrder(heat)), rounds: TIE_BREAK_ROUNDS });
  return lots ? t("heat:lots", { names: levelPlayers(seats.filter(({ id }) => lots.includes(id))) }) : null;
}

/** `plan` has the number of heats in each stage, as `planOf` gives it. */
export function planText(entrants: number, plan: readonly number[]): string {
  const stages = plan.map((count, index) => {
    if (count === 1) return t(index === 0 ? "heat:plan.onlyFinal" : "heat:plan.final");
    return t(index === 0 ? "heat:plan.first" : "heat:plan.later", { heats: count });
  });
  return t("heat:plan.whole", { entrants, stages: stages.join(t("heat:plan.then")) });
}
