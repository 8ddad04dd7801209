import { CHIP, formatChips, formatNumber } from "@baccarat/shared";
import type { SimulationReport } from "@baccarat/shared/lab";
import type { ReactElement, ReactNode } from "preact/compat";
import { formatNet } from "../../../felt/wording.ts";
import { t } from "../../../i18n/text.ts";

type Point = readonly [x: number, y: number, ...rest: number[]];

const SIZE = 100;
/** A rare disaster must still be seen. */
const LEAST_BAR = 2;
const LEAST_BAR_WIDTH = 1;

const inWholeChips = (amount: number): number => Math.round(amount / CHIP) * CHIP;

interface PlotProps {
  title: string;
  text: string;
  /** The labels at the top and bottom, and at the left and right. */
  y: [string, string];
  x: [string, string];
  legend?: ReactNode;
  children: ReactNode;
}

function Plot({ title, text, x, y, legend, children }: PlotProps): ReactElement {
  return (
    <figure className="lab-plot plot">
      <h2>{title}</h2>
      {legend}
      <small>{y[0]}</small>
      <svg viewBox={`0 0 ${SIZE} ${SIZE}`} preserveAspectRatio="none" aria-hidden="true">
        {children}
      </svg>
      <small>{y[1]}</small>
      <small className="lab-across row">
        <span>{x[0]}</span> <span>{x[1]}</span>
      </small>
      <figcaption>{text}</figcaption>
    </figure>
  );
}

interface LinesProps extends Pick<PlotProps, "title" | "text" | "legend"> {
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
    <Plot
      {...words}
      y={[
        t("lab:scaleTop", { amount: up(inWholeChips(base + high)) }),
        t("lab:scaleBottom", { amount: up(inWholeChips(base + low)) }),
      ]}
      x={["", across(right)]}
    >
      <path data-line="level" d={`M${place([0, 0])}H${SIZE}`} />
      {lines.map(({ kind, points: each }, index) => (
        <polyline key={index} data-line={kind} points={each.map(place).join(" ")} />
      ))}
    </Plot>
  );
}

interface SessionsProps {
  report: SimulationReport;
  bankroll: number | undefined;
}

export function SessionPaths({ report: { paths }, bankroll }: SessionsProps): ReactElement {
  return (
    <Lines
      title={t("lab:paths", { sessions: paths.length })}
      text={t("lab:pathsText")}
      lines={paths.map((points) => ({ kind: (points.at(-1)?.[1] ?? 0) > 0 ? "ahead" : "behind", points }))}
      base={bankroll ?? 0}
      up={bankroll ? formatChips : formatNet}
      across={(rounds) => t("lab:roundsAcross", { rounds })}
    />
  );
}

export function ResultsHistogram({ report: { endings, sessions, won, lost }, bankroll }: SessionsProps): ReactElement {
  // The lowest bar's edge is a round number, which can be more than anyone had to lose.
  const left = Math.max(-(bankroll ?? Number.POSITIVE_INFINITY), Math.min(0, ...endings.map(({ from }) => from)));
  const right = Math.max(0, ...endings.map(({ to }) => to));
  const tallest = Math.max(...endings.map(({ count }) => count));
  const across = (amount: number): number => (SIZE * Math.max(0, amount - left)) / (right - left);
  return (
    <Plot
      title={t("lab:endings", { sessions: formatNumber(sessions) })}
      text={t("lab:endingsText", { won: inWholeChips(won), lost: inWholeChips(lost) })}
      y={[t("lab:tallest", { sessions: formatNumber(tallest) }), ""]}
      x={[formatNet(left), formatNet(right)]}
    >
      {endings.map(({ from, to, count }) => {
        const height = Math.max(LEAST_BAR, (SIZE * count) / tallest);
        return (
          <rect
            key={to}
            data-line={to > 0 ? "ahead" : "behind"}
            x={across(from)}
            width={Math.max(LEAST_BAR_WIDTH, 0.85 * (across(to) - across(from)))}
            y={SIZE - height}
            height={height}
          />
        );
      })}
      <path data-line="level" d={`M${across(0)} 0V${SIZE}`} />
    </Plot>
  );
}

export function RunningTotal({ report: { total, rareLoss } }: { report: SimulationReport }): ReactElement {
  const [, net = 0, expected = 0] = total.at(-1) ?? [];
  const ends = [
    ["total", net],
    ["expected", inWholeChips(expected)],
  ] as const;
  return (
    <Lines
      title={t("lab:total")}
      text={rareLoss ? `${t("lab:totalText")} ${t("lab:totalWithoutLoss", rareLoss)}` : t("lab:totalText")}
      legend={
        <p className="lab-legend row">
          {ends.map(([kind, amount]) => (
            <b key={kind} className="plot-key" data-line={kind}>
              {t(`lab:line.${kind}`, { amount: formatNet(amount) })}
            </b>
          ))}
        </p>
      }
      lines={[
        { kind: "expected", points: total.map(([wagered, , mean]) => [wagered, mean]) },
        { kind: "total", points: total },
      ]}
      base={0}
      up={formatNet}
      across={(wagered) => t("lab:wageredAcross", { wagered })}
    />
  );
}
