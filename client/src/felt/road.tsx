import "./road.css";
import { type Cell, type DerivedRoad, ROAD_ROWS, type RoadResult, type Roads, type Winner } from "@baccarat/shared";
import { memo, type ReactElement, useLayoutEffect } from "preact/compat";
import { useBox } from "../browser/use-box.ts";
import { useStore } from "../browser/use-store.ts";
import { $language } from "../i18n/languages.ts";
import { t } from "../i18n/text.ts";
import { useColourBlindMarks } from "./colour-blind-marks.tsx";
import { Bead, BigRoadRing, DerivedMark, SIDE_OF_COLOUR } from "./road-marks.tsx";

type RoadName = "beadPlate" | "bigRoad" | DerivedRoad;

const CELL = 20;
const MARKS_READ_OUT = 12;

interface Mark extends Cell {
  side: Winner;
  spoken: string;
  drawing: ReactElement;
}

function useMarks(name: RoadName, roads: Roads): Mark[] {
  const isColourBlind = useColourBlindMarks();
  // A bead has 庄, 闲 or 和 for those who read them, and the winning total for others.
  const namesWinner = useStore($language).startsWith("zh") || isColourBlind;
  const textOf = ({ winner, total }: RoadResult): string =>
    namesWinner || total === undefined ? t(`game:initial.${winner}`) : String(total);
  const ofResult = ({ winner, column, row }: Cell & { winner: Winner }, drawing: ReactElement): Mark => ({
    column,
    row,
    side: winner,
    spoken: t(`game:bet.${winner}`),
    drawing,
  });
  if (name === "beadPlate") {
    return roads[name].map((bead) => ofResult(bead, <Bead result={bead} text={textOf(bead)} />));
  }
  if (name === "bigRoad") {
    return roads[name].map((mark) =>
      ofResult(mark, <BigRoadRing mark={mark} initial={isColourBlind ? t(`game:initial.${mark.winner}`) : null} />),
    );
  }
  return roads[name].map(({ colour, ...cell }) => ({
    ...cell,
    side: SIDE_OF_COLOUR[colour],
    spoken: t(`common:colour.${colour}`),
    drawing: <DerivedMark road={name} colour={colour} isColourBlind={isColourBlind} />,
  }));
}

interface RoadProps {
  name: RoadName;
  roads: Roads;
  /** The last mark has not happened: it answers Ask Banker or Ask Player. */
  asking?: boolean;
}

/** One road, six rows in whatever height its box has. When it outgrows the box it scrolls, and follows its end. */
export const Road = memo(function Road({ name, roads, asking }: RoadProps): ReactElement {
  const marks = useMarks(name, roads);
  const columns = Math.max(0, ...marks.map(({ column }) => column)) + 2;
  const box = useBox();
  const lastColumn = marks.at(-1)?.column ?? 0;
  useLayoutEffect(() => {
    const element = box.current as HTMLDivElement;
    const follow = (): void => {
      const cellPx = element.clientHeight / ROAD_ROWS;
      // A dragon's tail can reach further right than the newest mark, which is the one to keep in sight.
      element.scrollLeft = Math.min(columns * cellPx - element.clientWidth, Math.max(0, lastColumn - 1) * cellPx);
      element.tabIndex = element.scrollWidth > element.clientWidth ? 0 : -1;
    };
    const observer = new ResizeObserver(follow);
    // The paper grows once the box has been measured.
    for (const each of [element, ...element.children]) observer.observe(each);
    return () => observer.disconnect();
  }, [box, columns, lastColumn]);
  const latest = marks.slice(-MARKS_READ_OUT).map(({ spoken }) => spoken);
  const label = t(latest.length > 0 ? "common:roadLatest" : "common:roadEmpty", {
    road: t(`common:road.${name}`),
    marks: latest.join(", "),
  });
  return (
    <div
      ref={box}
      className="road"
      style={{ "--road": name }}
      data-road={name}
      data-asking={asking}
      role="img"
      aria-label={label}
    >
      <div className="road-paper">
        <svg
          viewBox={`0 0 ${columns * CELL} ${ROAD_ROWS * CELL}`}
          style={{ width: `calc(var(--box-height) * ${columns / ROAD_ROWS})` }}
          aria-hidden="true"
        >
          {marks.map(({ column, row, side, drawing }) => (
            <g
              key={`${column} ${row}`}
              data-side={side}
              transform={`translate(${(column + 0.5) * CELL} ${(row + 0.5) * CELL})`}
            >
              {drawing}
            </g>
          ))}
        </svg>
      </div>
    </div>
  );
});
