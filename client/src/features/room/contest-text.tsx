import { type Contest, type RoomProfile, roundsLeft } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { type Clock, formatSeconds, useSecondsLeft } from "../../felt/use-seconds-left.ts";
import { useText } from "../../i18n/text.ts";

/** How much of a contest is left, or why it is not running. */
export function ContestLeft({ contest, clock }: { contest: Contest; clock: Clock }): ReactElement {
  const t = useText("contest");
  const isRunning = contest.state === "running";
  const seconds = useSecondsLeft(isRunning ? (contest.endsAt ?? null) : null, clock);
  const rounds = roundsLeft(contest);
  const left = [
    rounds !== null && t("roundsLeft", { count: rounds }),
    seconds !== null && t("timeLeft", { time: formatSeconds(seconds) }),
  ];
  const state = isRunning && seconds === 0 ? "finishing" : contest.state;
  return (
    <span className="contest-left">
      {(state === "running" && left.filter(Boolean).join(" · ")) || t(`state.${state}`)}
    </span>
  );
}

/** A guest's rank, and the gap to the next. */
export function PlaceText({
  me: { rank, gap, lead, roundsToRank },
  contest,
}: {
  me: RoomProfile;
  contest: Contest | null | undefined;
}): ReactElement {
  const t = useText("contest");
  const say = (): string => {
    if (rank === null)
      return roundsToRank && contest?.state !== "ended" && !contest?.frozen
        ? t("toRank", { count: roundsToRank })
        : t("unranked");
    if (contest?.frozen) return t("wasRank", { rank });
    if (gap !== null) return t(contest?.state === "ended" ? "rank" : "behind", { rank, gap });
    return t(lead === null ? "first" : lead === 0 ? "level" : "leading", { lead });
  };
  return <span className="contest-place">{say()}</span>;
}
