import { type Contest, type RoomProfile, roundsLeft } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { type Clock, formatSeconds, useSecondsLeft } from "../../felt/use-seconds-left.ts";
import { t } from "../../i18n/text.ts";

/** A tournament's stage by its name. Only the latest can be the final. */
export function stageName({ stage }: Pick<Contest, "stage">, number: number): string {
  return stage?.number === number && stage.heats === 1 ? t("contest:final") : t("contest:stage", { number });
}

/** How much of a contest is left, or why it is not running. */
export function ContestLeft({ contest, clock }: { contest: Contest; clock: Clock }): ReactElement {
  const isRunning = contest.state === "running";
  const seconds = useSecondsLeft(isRunning ? (contest.endsAt ?? null) : null, clock);
  const rounds = roundsLeft(contest);
  const { stage } = contest;
  const left = [
    stage && stageName(contest, stage.number),
    stage && stage.heats > 1 && t("contest:heatsPlayed", stage),
    rounds !== null && t("contest:roundsLeft", { count: rounds }),
    seconds !== null && t("contest:timeLeft", { time: formatSeconds(seconds) }),
  ];
  const state = isRunning && seconds === 0 ? "finishing" : contest.state;
  return (
    <span className="contest-left highlight">
      {(state === "running" && left.filter(Boolean).join(" · ")) || t(`contest:state.${state}`)}
    </span>
  );
}

/** A guest's rank, and the gap to the next. */
export function PlaceText({ me, contest }: { me: RoomProfile; contest: Contest | null | undefined }): ReactElement {
  const { rank, gap, lead, roundsToRank } = me;
  const say = (): string => {
    if (rank === null)
      return roundsToRank && contest?.state !== "ended" && !contest?.frozen
        ? t("contest:toRank", { count: roundsToRank })
        : t("contest:unranked");
    if (contest?.frozen) return t("contest:wasRank", { rank });
    if (gap !== null || rank > 1)
      return t(contest?.state === "ended" ? "contest:rank" : "contest:behind", { rank, gap });
    return t(lead === null ? "contest:first" : lead === 0 ? "contest:level" : "contest:leading", { lead });
  };
  return <span className="contest-place">{say()}</span>;
}
