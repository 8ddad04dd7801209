import "./your-session.css";
import { formatChips } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { Net } from "../../felt/net.tsx";
import { wholePercent } from "../../felt/whole-percent.ts";
import { formatNet } from "../../felt/wording.ts";
import { dateText } from "../../i18n/dates.ts";
import { t } from "../../i18n/text.ts";
import { EmptyState } from "../../ui/empty-state.tsx";
import { useOwn } from "../player/use-feed.ts";
import { ErrorNotice, LoadingOrError } from "../requests/error-notice.tsx";
import type { HistoryProps } from "./history.tsx";
import { figuresOf, type SessionFigures } from "./session-figures.ts";
import { isSeen } from "./unseen.ts";

function Graph({ path }: Pick<SessionFigures, "path">): ReactElement {
  const held = path.map((step) => step.held);
  const drawn = [...held, ...path.map((step) => step.predicted)];
  const [low, high] = [Math.min(...drawn), Math.max(...drawn)];
  const point = (chips: number, index: number): string => `${index} ${(100 * (high - chips)) / (high - low || 1)}`;
  const credits = path.map(({ isCredit }, index) => (isCredit ? `M${index} 0V100` : "")).join("");
  const label = t("session:graph", { from: held[0], to: held.at(-1), low: Math.min(...held), high: Math.max(...held) });
  return (
    <figure className="session-graph plot soft">
      <small>{formatChips(Math.round(high))}</small>
      <svg viewBox={`0 0 ${path.length - 1} 100`} preserveAspectRatio="none" role="img" aria-label={label}>
        <path data-line="credit" d={credits} />
        <polyline data-line="expected" points={path.map((step, index) => point(step.predicted, index)).join(" ")} />
        <polyline data-line="total" points={held.map(point).join(" ")} />
      </svg>
      <small>{formatChips(Math.round(low))}</small>
      <figcaption className="row">
        <small className="plot-key" data-line="total">
          {t("session:held")}
        </small>
        <small className="plot-key" data-line="expected">
          {t("session:predicted")}
        </small>
        {credits && (
          <small className="plot-key" data-line="credit">
            {t("session:credit")}
          </small>
        )}
      </figcaption>
    </figure>
  );
}

export function YourSession({ room, token, unseen }: HistoryProps): ReactElement {
  const { data, error } = useOwn("GET /rooms/:room/me/session", room, token, JSON.stringify(unseen));
  if (!data) return <LoadingOrError error={error} />;
  const problem = error && <ErrorNotice error={error} />;
  const [first] = data.lines;
  const lines = data.lines.filter((line) => isSeen(line, unseen));
  const { rounds, won, bestWin, staked, commission, forfeited, net, expected, path } = figuresOf(
    lines,
    first ? first.total - first.amount : 0,
  );
  if (!first || (rounds === 0 && forfeited === 0))
    return problem ?? <EmptyState level={3} title={t("history:empty")} text={t("session:emptyText")} />;
  const since = dateText(first.at);
  const figures = [
    [t("session:result"), <Net key="net" amount={net} />],
    [t("session:predicted"), formatNet(expected)],
    [t("session:rounds"), rounds],
    [t("session:winRate"), wholePercent(won, rounds || 1)],
    [t("session:bestWin"), formatChips(bestWin)],
    [t("session:commission"), formatChips(commission)],
  ] as const;
  return (
    <>
      {problem}
      <Graph path={path} />
      <dl className="figures">
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt className="soft">{name}</dt>
            <dd>
              <b>{value}</b>
            </dd>
          </div>
        ))}
      </dl>
      <small className="soft">
        {t(data.isCutShort ? "session:latest" : "session:since", { since })} {t("session:explained", { staked })}
        {forfeited > 0 && ` ${t("session:forfeited", { forfeited })}`}
      </small>
    </>
  );
}
