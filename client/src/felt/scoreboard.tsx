import "./scoreboard.css";
import { type Ask, DERIVED_ROADS, type RoadResult, roadsOf, type Side, shoeCounts } from "@baccarat/shared";
import { type ReactElement, type ReactNode, useMemo, useState } from "preact/compat";
import { useBox } from "../browser/use-box.ts";
import { memoWithTexts } from "../i18n/memo-with-texts.ts";
import { t } from "../i18n/text.ts";
import { useColourBlindMarks } from "./colour-blind-marks.tsx";
import { Road } from "./road.tsx";
import { DerivedMark, SIDE_OF_COLOUR } from "./road-marks.tsx";

export const ShoeCounts = memoWithTexts(function ShoeCounts({
  results,
}: {
  results: readonly RoadResult[];
}): ReactElement {
  const counts = shoeCounts(results);
  const count = (name: keyof typeof counts, label: string, symbol: string, side?: string): ReactElement => (
    <li key={name} className="line" data-count={name} title={label}>
      <i className="disc side-fill" data-side={side} aria-hidden="true">
        {symbol}
      </i>
      <span className="visually-hidden">{label} </span>
      {counts[name]}
    </li>
  );
  return (
    <ul className="counts plain-list">
      {count("rounds", t("common:counts.rounds"), "#")}
      {(["player", "banker", "tie"] as const).map((side) =>
        count(side, t(`game:bet.${side}`), t(`game:initial.${side}`), side),
      )}
      {count("playerPair", t("game:bet.playerPair"), "", "player")}
      {count("bankerPair", t("game:bet.bankerPair"), "", "banker")}
      {count("natural", t("common:counts.natural"), t("common:naturalInitial"))}
    </ul>
  );
});

/** The counts, and the big road on no more paper than its marks need. */
export function BriefScoreboard({ results, children }: ScoreboardProps): ReactElement {
  const roads = useMemo(() => roadsOf(results), [results]);
  const reach = (way: "row" | "column"): number => Math.max(0, ...roads.bigRoad.map((mark) => mark[way])) + 1;
  return (
    <div
      className="brief-scoreboard line"
      style={{ "--rows": reach("row"), "--columns": Math.max(3, reach("column") + 1) }}
    >
      {results.length > 0 && (
        <>
          <ShoeCounts results={results} />
          <div className="brief-road">
            <Road name="bigRoad" roads={roads} />
          </div>
        </>
      )}
      {children}
    </div>
  );
}

interface AskButtonProps {
  side: Side;
  ask: Ask;
  pressed: boolean;
  onClick: () => void;
}

function AskButton({ side, ask, pressed, onClick }: AskButtonProps): ReactElement {
  const isColourBlind = useColourBlindMarks();
  const marks = DERIVED_ROADS.map((road) => `${t(`common:road.${road}`)} ${t(`common:colour.${ask[road] ?? "none"}`)}`);
  return (
    <button
      type="button"
      className="ask line side-fill"
      data-side={side}
      aria-pressed={pressed}
      aria-label={`${t(`common:ask.${side}`)}: ${marks.join(", ")}`}
      title={t(`common:ask.${side}`)}
      onClick={onClick}
    >
      <span className="ask-long">{t(`common:ask.${side}`)}</span>
      <span className="ask-short">{t(`game:initial.${side}`)}?</span>
      <svg viewBox="-13 -12 74 24" aria-hidden="true">
        {DERIVED_ROADS.map((road, index) => {
          const colour = ask[road];
          return (
            <g key={road} data-side={colour && SIDE_OF_COLOUR[colour]} transform={`translate(${index * 24})`}>
              {colour ? (
                <DerivedMark road={road} colour={colour} isColourBlind={isColourBlind} />
              ) : (
                <circle r={2} fill="#a89f88" />
              )}
            </g>
          );
        })}
      </svg>
    </button>
  );
}

interface ScoreboardProps {
  results: readonly RoadResult[];
  /** A control for the end of the line of counts. */
  children?: ReactNode;
}

/** Counts, the two asks and all five roads. It fills its box, and keeps to the big road where that is small. */
export function Scoreboard({ results, children }: ScoreboardProps): ReactElement {
  // An ask lapses with the next result, so that its mark is never mistaken for one.
  const [ask, setAsk] = useState<{ side: Side; after: number } | null>(null);
  const asked = ask?.after === results.length ? ask.side : null;
  const roads = useMemo(() => roadsOf(results), [results]);
  const drawn = asked ? roadsOf([...results, { winner: asked }]) : roads;
  const box = useBox(({ width, height, rem }) => ({
    stout: width < 4.5 * height,
    square: width < 2.4 * height,
    tall: width < 1.1 * height,
    narrow: width < 36 * rem,
    tiny: width < 20 * rem,
    small: width < 36 * rem && height < 7.25 * rem,
    low: width > 25 * rem && width < 36 * rem && height < 6 * rem && height > 3 * rem,
  }));
  return (
    <div ref={box} className="scoreboard-box">
      <div className="scoreboard">
        <div className="scoreboard-line line">
          <ShoeCounts results={results} />
          {(["player", "banker"] as const).map((side) => (
            <AskButton
              key={side}
              side={side}
              ask={side === "banker" ? roads.askBanker : roads.askPlayer}
              pressed={asked === side}
              onClick={() => setAsk(asked === side ? null : { side, after: results.length })}
            />
          ))}
          {children}
        </div>
        <div className="scoreboard-roads">
          {(["beadPlate", "bigRoad", ...DERIVED_ROADS] as const).map((name) => (
            <Road key={name} name={name} roads={drawn} asking={asked !== null} />
          ))}
        </div>
      </div>
    </div>
  );
}
