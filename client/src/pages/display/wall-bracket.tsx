import "./wall-bracket.css";
import { type Contest, type Heat, type HeatTerms, planOf, type Stage } from "@baccarat/shared";
import { type ReactElement, type ReactNode, useEffect, useState } from "preact/compat";
import { stageName } from "../../features/room/contest-text.tsx";
import type { WatchedRoom } from "../../features/room/use-room.ts";
import { useTableNames } from "../../features/room/use-stages.ts";
import { HeatCard } from "../../felt/heat-stacks.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { t } from "../../i18n/text.ts";
import { pageOfHeats } from "./wall-pages.ts";

export const PAGE_MS = 7_000;
const PLACES_A_PAGE = 16;
/** More rows than this go in two columns. */
const LONGEST_COLUMN = 20;

/** How many times the wall has turned its page. */
function useTurns(): number {
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurn((last) => last + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, []);
  return turn;
}

interface WallHeatsProps {
  room: WatchedRoom;
  heats: Heat[];
  /** Draws a heat's table, for a stage that leaves room for the cards. */
  tableOf: (heat: Heat) => ReactNode;
}

/** The latest stage: its draw, the stacks of the heats in play, and who has gone through. */
export function WallHeats({ room, heats: all, tableOf }: WallHeatsProps): ReactElement {
  const nameOf = useTableNames(room);
  const { heats, page, pages } = pageOfHeats(all, useTurns());
  const seats = Math.max(...all.map((heat) => heat.seats.length));
  const isSplit = seats > LONGEST_COLUMN;
  const tables = all.length <= 2 && !isSplit ? heats.map(tableOf).filter(Boolean) : [];
  const cells = pages > 1 ? pageOfHeats(all, 0).heats.length : heats.length + tables.length;
  const columns = cells === 4 ? 2 : Math.min(3, cells);
  const isTall = seats > 9 && all.length === 2;
  const style = {
    "--columns": columns,
    "--rows": Math.ceil(cells / columns),
    "--lines": isSplit ? Math.ceil(seats / 2) : seats,
  };
  return (
    <>
      <div
        className="wall-heats"
        style={isTall ? { ...style, "--columns": 2, "--rows": 1 } : style}
        data-split={isSplit}
      >
        {heats.map((heat) => (
          <HeatCard key={heat.number} heat={heat} at={nameOf(heat)} isBrief />
        ))}
        {!isTall && tables}
      </div>
      {pages > 1 && <p className="wall-page soft">{t("heat:wall.page", { page, pages })}</p>}
    </>
  );
}

/** The stages that have been, and the next as its places fill. */
export function WallStages({ contest, stages }: { contest: Contest; stages: Stage[] }): ReactElement {
  const turn = useTurns();
  const { heats } = stages.at(-1) as Stage;
  const isFinal = heats.length === 1;
  const through = heats.flatMap(({ seats }) => seats.filter(({ advances }) => advances));
  const goingOn = heats.reduce((sum, { state, places, seats }) => {
    const left = seats.filter(({ advances, withdrawn }) => (state === "ended" ? advances : !withdrawn));
    return sum + Math.min(places, left.length);
  }, 0);
  const toCome = isFinal ? [] : (planOf(goingOn, contest.heats as HeatTerms) ?? []);
  const start = (turn % Math.max(1, Math.ceil(through.length / PLACES_A_PAGE))) * PLACES_A_PAGE;
  const places = Array.from({ length: Math.min(PLACES_A_PAGE, goingOn - start) }, (_, index) => start + index);
  const filling = (
    <ul className="wall-places plain-list" data-many={goingOn > 6}>
      {places.map((place) => (
        <li key={place} className="truncate" aria-hidden={!through[place]}>
          {through[place] ? <PersonName person={through[place]} among={through} hasAvatar /> : "\u00a0"}
        </li>
      ))}
    </ul>
  );
  return (
    <section className="wall-stages">
      <h2>{t("contest:bracket")}</h2>
      <ol className="plain-list">
        {stages.map((stage, index) => (
          <li key={stage.heats[0]?.stage} aria-current={index === stages.length - 1 ? "step" : undefined}>
            <p className="bar">
              <b>{stageName(contest, index + 1)}</b>
              <span>
                {t("heat:wall.players", { count: stage.heats.reduce((sum, { seats }) => sum + seats.length, 0) })}
              </span>
            </p>
          </li>
        ))}
        {toCome
          .map((count, index) => ({ count, number: stages.length + index + 1 }))
          .map(({ count, number }, index) => (
            <li key={number}>
              <p className="bar">
                <b>{count === 1 ? t("contest:final") : t("contest:stage", { number })}</b>
                <span className="soft">
                  {index === 0
                    ? t("heat:wall.filled", { through: through.length, places: goingOn })
                    : count > 1 && t("heat:plan.first", { heats: count })}
                </span>
              </p>
              {index === 0 && filling}
            </li>
          ))}
        <li>
          <b>{t("heat:outcome.won")}</b>
          {isFinal && filling}
        </li>
      </ol>
    </section>
  );
}
