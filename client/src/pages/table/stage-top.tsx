import { isTournamentOn, type RoadResult, slipTotal } from "@baccarat/shared";
import { type ReactElement, type ReactNode, useEffect } from "preact/compat";
import { isFramed } from "../../browser/framed.ts";
import { Stored } from "../../browser/stored.ts";
import { useStore } from "../../browser/use-store.ts";
import type { Lead } from "../../features/room/use-lead.ts";
import { Gathering } from "../../features/stage/gathering.tsx";
import type { SessionProps } from "../../features/stage/session.ts";
import { Winners } from "../../features/stage/winners.tsx";
import { preferences } from "../../features/table/preferences.ts";
import { BriefScoreboard, Scoreboard } from "../../felt/scoreboard.tsx";
import { memoWithTexts } from "../../i18n/memo-with-texts.ts";
import { t } from "../../i18n/text.ts";
import { IconButton } from "../../ui/button.tsx";
import type { Panel } from "./panels.tsx";

/** Three columns of beads. Before that, four of the five roads are nearly blank. */
const RESULTS_FOR_ALL_ROADS = 18;

const hasPlayed = new Stored("hasPlayed", false);

type RoadsSize = "kept" | "brief" | "whole";

function useRoadsSize({ view }: SessionProps["shown"]): RoadsSize {
  if (useStore(preferences.allRoadsUp)) return "kept";
  return view.currentShoe.results.length < RESULTS_FOR_ALL_ROADS ? "brief" : "whole";
}

/** The line that tells a newcomer what to do. It goes under the call once the roads may leave the people no room. */
export function useFirstStep(shown: SessionProps["shown"]): { underPeople?: string; inCall?: string } {
  const { view, role, you } = shown;
  const isPaid = !!you?.settlement;
  useEffect(() => void (isPaid && hasPlayed.set(true)), [isPaid]);
  const isNew = !useStore(hasPlayed);
  const hasBet = slipTotal(you?.bets ?? {}) > 0;
  const line = t(role === "player" ? "company:firstStep" : "company:firstStepWatching");
  const size = useRoadsSize(shown);
  if (isTournamentOn(view.contest) || (isFramed && role !== "player")) return {};
  if (size !== "brief") return isNew && !hasBet ? { inCall: line } : {};
  // Its room is kept once it has been followed, so that the faces do not move.
  return isNew || view.currentShoe.results.length === 0 ? { underPeople: hasBet ? "\u00a0" : line } : {};
}

interface RoadsProps {
  results: readonly RoadResult[];
  size: RoadsSize;
  isCovered: boolean;
  onOpen: (panel: Panel) => void;
}

const Roads = memoWithTexts(function Roads({ results, size, isCovered, onOpen }: RoadsProps): ReactElement {
  const Board = size === "brief" ? BriefScoreboard : Scoreboard;
  return (
    <section className="stage-roads" aria-label={t("table:roads")} data-size={size} data-covered={isCovered}>
      <Board results={results}>
        <IconButton icon="expand" label={t("table:allRoads")} onClick={() => onOpen("roads")} />
      </Board>
    </section>
  );
});

interface StageTopProps extends Pick<SessionProps, "shown"> {
  lead: Lead;
  showsWinners: boolean;
  firstStep: string | undefined;
  canInvite: boolean;
  /** A heat's stacks, in place of the people. */
  board: ReactNode;
  onOpen: (panel: Panel) => void;
}

/** Above the cards: as much of the roads as has marks, the people while they bet, and then the winners. */
export function StageTop({
  shown,
  lead,
  showsWinners,
  firstStep,
  canInvite,
  board,
  onOpen,
}: StageTopProps): ReactElement {
  const { view } = shown;
  const size = useRoadsSize(shown);
  return (
    <>
      {view.phase === "betting" && board}
      <Roads results={view.currentShoe.results} size={size} isCovered={showsWinners} onOpen={onOpen} />
      {view.phase === "betting" && size !== "kept" && !board && (
        <Gathering
          view={view}
          you={shown.guest}
          leader={lead.leader}
          onChoose={(friend) => onOpen({ friend })}
          onInvite={canInvite ? () => onOpen("invite") : undefined}
        >
          {firstStep}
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
