import { slipTotal } from "@baccarat/shared";
import { type ReactElement, useEffect } from "preact/compat";
import { Stored } from "../../browser/stored.ts";
import { useStore } from "../../browser/use-store.ts";
import type { Lead } from "../../features/room/use-lead.ts";
import { Gathering } from "../../features/stage/gathering.tsx";
import type { SessionProps } from "../../features/stage/session.ts";
import { Winners } from "../../features/stage/winners.tsx";
import { preferences } from "../../features/table/preferences.ts";
import { BriefScoreboard, Scoreboard } from "../../felt/scoreboard.tsx";
import { t } from "../../i18n/text.ts";
import { IconButton } from "../../ui/button.tsx";
import type { Panel } from "./panels.tsx";

/** Three columns of beads. Before that, four of the five roads are nearly blank. */
const RESULTS_FOR_ALL_ROADS = 18;

const hasPlayed = new Stored("hasPlayed", false);

interface StageTopProps extends Pick<SessionProps, "shown"> {
  lead: Lead;
  showsWinners: boolean;
  canInvite: boolean;
  onOpen: (panel: Panel) => void;
}

/** Above the cards: as much of the roads as has marks, the people while they bet, and then the winners. */
export function StageTop({ shown, lead, showsWinners, canInvite, onOpen }: StageTopProps): ReactElement {
  const { view, role, you } = shown;
  const { results } = view.currentShoe;
  const isKeptUp = useStore(preferences.allRoadsUp);
  const size = isKeptUp ? "kept" : results.length < RESULTS_FOR_ALL_ROADS ? "brief" : "whole";
  const Board = size === "brief" ? BriefScoreboard : Scoreboard;
  const isPaid = !!you?.settlement;
  useEffect(() => void (isPaid && hasPlayed.set(true)), [isPaid]);
  const isNew = !useStore(hasPlayed) || results.length === 0;
  // Its room is kept once it has been followed, so that the faces do not move.
  const firstStep =
    slipTotal(you?.bets ?? {}) > 0
      ? "\u00a0"
      : t(role === "player" ? "company:firstStep" : "company:firstStepWatching");
  return (
    <>
      <section className="stage-roads" aria-label={t("table:roads")} data-size={size} data-covered={showsWinners}>
        <Board results={results}>
          <IconButton icon="expand" label={t("table:allRoads")} onClick={() => onOpen("roads")} />
        </Board>
      </section>
      {view.phase === "betting" && !isKeptUp && (
        <Gathering
          view={view}
          you={shown.guest}
          leader={lead.leader}
          onChoose={(friend) => onOpen({ friend })}
          onInvite={canInvite ? () => onOpen("invite") : undefined}
        >
          {isNew && firstStep}
        </Gathering>
      )}
      {showsWinners && (
        <p className="winners-large">
          <Winners view={view} newLeader={lead.newLeader} />
        </p>
      )}
    </>
  );
}
