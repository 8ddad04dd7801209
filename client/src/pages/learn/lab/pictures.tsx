import { CHIP, formatChips } from "@baccarat/shared";
import type { SimulationReport } from "@baccarat/shared/lab";
import type { ReactElement, ReactNode } from "preact/compat";
import { formatNet } from "../../../felt/wording.ts";
import { useText } from "../../../i18n/text.ts";

type Point = readonly [x: number, y: number, ...rest: number[]];

const SIZE = 100;
/** A rare disaster must still be seen. */
const LEAST_BAR = 2;

const inWholeChips = (amount: number): number => Math.round(amount / CHIP) * CHIP;

interface PlotProps {
  title: string;
  text: string;
  /** The labels at the top and bottom, and at the left and right. */
  y: [string, string];
  x: [string, string];
  children: ReactNode;
}

function Plot({ title, text, x, y, children }: PlotProps): ReactElement {
  return (
    <figure className="lab-plot">
      <h2>{title}</h2>
      <small>{y[0]}</small>
      <svg viewBox={`0 0 ${SIZE} ${SIZE}`} preserveAspectRatio="none" aria-hidden="true">
        {children}
      </svg>
      <small>{y[1]}</small>
      <small className="lab-across">
        <span>{x[0]}</span> <span>{x[1]}</span>
      </small>
      <figcaption>{text}</figcaption>
    </figure>
  );
}

interface LinesProps extends Pick<PlotProps, "title" | "text"> {
  lines: { kind: string; points: readonly Point[] }[];
  /** Where every line starts. */
  base: number;
  up: (amount: number) => string;
  across: (most: number) => string;
}

function Lines({ lines, base, up, across, ...words }: LinesProps): ReactElement {
  const points = lines.flatMap((line) => line.points);
  const heights = [0, ...points.map(([, y]) => y)];
  const [low, high, right] = [Math.min(...heights), Math.max(...heights), Math.max(1, ...points.map(([x]) => x))];
  const place = ([x, y]: Point): string => `${(SIZE * x) / right} ${(SIZE * (high - y)) / (high - low || 1)}`;
  return (
    <Plot {...words} y={[up(inWholeChips(base + high)), up(inWholeChips(base + low))]} x={["", across(right)]}>
      <path data-kind="level" d={`M${place([0, 0])}H${SIZE}`} />
      {lines.map(({ kind, points: each }, index) => (
        <polyline key={index} data-kind={kind} points={each.map(place).join(" ")} />
      ))}
    </Plot>
  );
}

export function Paths({
  report: { paths },
  bankroll,
}: {
  report: SimulationReport;
  bankroll: number | undefined;
}): ReactElement {
  const t = useText("lab");
  return (
    <Lines
      title={t("paths", { sessions: paths.length })}
      text={t("pathsText")}
      lines={paths.map((points) => ({ kind: (points.at(-1)?.[1] ?? 0) > 0 ? "ahead" : "behind", points }))}
      base={bankroll ?? 0}
      up={bankroll ? formatChips : formatNet}
      across={(rounds) => t("roundsAcross", { rounds })}
    />
  );
}

export function Endings({ report: { endings, sessions, won, lost } }: { report: SimulationReport }): ReactElement {
  const t = useText("lab");
  const [left, right] = [Math.min(0, ...endings.map(({ from }) => from)), Math.max(0, ...endings.map(({ to }) => to))];
  const tallest = Math.max(...endings.map(({ count }) => count));
  const across = (amount: number): number => (SIZE * (amount - left)) / (right - left);
  return (
    <Plot
      title={t("endings", { sessions: sessions.toLocaleString("en-US") })}
      text={t("endingsText", { won: inWholeChips(won), lost: inWholeChips(lost) })}
      y={[t("tallest", { sessions: tallest.toLocaleString("en-US") }), ""]}
      x={[formatNet(left), formatNet(right)]}
    >
      {endings.map(({ from, to, count }) => {
        const height = Math.max(LEAST_BAR, (SIZE * count) / tallest);
        return (
          <rect
            key={to}
            data-kind={to > 0 ? "ahead" : "behind"}
            x={across(from)}
            width={0.85 * (across(to) - across(from))}
            y={SIZE - height}
            height={height}
          />
        );
      })}
      <path data-kind="level" d={`M${across(0)} 0V${SIZE}`} />
    </Plot>
  );
}

export function Total({ report: { total } }: { report: SimulationReport }): ReactElement {
  const t = useText("lab");
  return (
    <Lines
      title={t("total")}
      text={t("totalText")}
      lines={[
        { kind: "expected", points: total.map(([wagered, , expected]) => [wagered, expected]) },
        { kind: "total", points: total },
      ]}
      base={0}
      up={formatNet}
      across={(wagered) => t("wageredAcross", { wagered })}
    />
  );
}
