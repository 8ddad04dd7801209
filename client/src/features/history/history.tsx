import "./history.css";
import {
  type CorrectionLine,
  type CreditLine,
  formatChips,
  handTotal,
  type RoundLine,
  resultOf,
  SIDES,
} from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { Net } from "../../felt/net.tsx";
import { PlayingCard } from "../../felt/playing-card.tsx";
import { wording } from "../../felt/wording.ts";
import { dateText } from "../../i18n/dates.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { useOwnChanges } from "../player/use-feed.ts";
import { ErrorNotice, LoadingOrError } from "../requests/error-notice.tsx";
import { Pager } from "../requests/pager.tsx";
import { saveFile } from "../requests/save-file.ts";
import { useAttempt } from "../requests/use-attempt.ts";
import { usePages } from "../requests/use-pages.ts";
import { csvWords } from "./csv-words.ts";
import { Replay } from "./replay.tsx";
import { isSeen, type Unseen } from "./unseen.ts";

const PAGE_SIZE = 10;

function Credit({ line: { kind, at, amount, total } }: { line: CreditLine }): ReactElement {
  return (
    <li className="history-credit history-title">
      <strong>{t(`history:${kind}`)}</strong>
      {kind === "broughtForward" ? <strong>{formatChips(amount)}</strong> : <Net amount={amount} />}
      <small className="soft">
        {dateText(at, "second")} · {t("history:total")} {formatChips(total)}
      </small>
    </li>
  );
}

function Entry({ entry, onReplay }: { entry: RoundLine | CorrectionLine; onReplay: () => void }): ReactElement {
  const { settlement, round, total } = entry;
  const figures = { staked: settlement.staked, paid: settlement.paid, commission: settlement.commission, total };
  return (
    <li className="history-entry">
      <div className="history-title">
        <strong>
          {entry.kind === "correction" && `${t("history:correction")} · `}
          {entry.winner ? wording.result(resultOf(entry)) : t("history:void", { reason: entry.voidReason })}
        </strong>
        <Net amount={entry.amount} />
        <small className="soft">
          {dateText(entry.at, "second")} · {t("history:where", { table: entry.tableName, shoe: entry.shoe, round })}
        </small>
      </div>
      <div className="history-hands">
        {SIDES.filter((side) => entry[side].length > 0).map((side) => (
          <div key={side} data-side={side}>
            <small>
              {t(`game:bet.${side}`)} {handTotal(entry[side])}
            </small>
            {entry[side].map((card, index) => (
              <PlayingCard key={index} card={card} />
            ))}
          </div>
        ))}
      </div>
      <div className="history-money small-text">
        <p>
          {settlement.bets
            .map(
              ({ bet, stake, outcome, won }) =>
                `${t(`game:bet.${bet}`)}: ${formatChips(stake)}, ${t(`history:${outcome}`, { won })}`,
            )
            .join(" · ")}
        </p>
        {entry.corrections && <p className="soft">{entry.corrections.map(wording.correction).join(" ")}</p>}
        <dl className="row">
          {(["staked", "paid", "commission", "total"] as const).map((name) => (
            <div key={name}>
              <dt className="soft">{t(`history:${name}`)}</dt>
              <dd>{formatChips(figures[name])}</dd>
            </div>
          ))}
        </dl>
      </div>
      {entry.winner && (
        <Button small icon="play" aria-label={t("history:replayRound", { round })} onClick={onReplay}>
          {t("history:replay")}
        </Button>
      )}
    </li>
  );
}

export interface HistoryProps {
  room: string;
  token: string;
  unseen?: Unseen | undefined;
}

export function History({ room, token, unseen }: HistoryProps): ReactElement {
  const [replayed, setReplayed] = useState<RoundLine | CorrectionLine | null>(null);
  const saving = useAttempt();
  const own = { room, bearer: token };
  const version = JSON.stringify([unseen, useOwnChanges(room, token)]);
  const pages = usePages("GET /rooms/:room/me/statement", { ...own, query: { limit: PAGE_SIZE } }, { version });
  const error = pages.error ?? saving.error;
  const problem = error ? <ErrorNotice error={error} /> : null;
  if (replayed) return <Replay entry={replayed} onBack={() => setReplayed(null)} />;
  if (!pages.shown) return <LoadingOrError error={error} />;
  const lines = pages.shown.items.filter((line) => isSeen(line, unseen));
  if (!pages.newer && lines.every(({ kind }) => kind === "welcome")) {
    return problem ?? <EmptyState level={3} title={t("history:empty")} text={t("history:emptyText")} />;
  }
  const body = { words: csvWords(), zone: new Intl.DateTimeFormat().resolvedOptions().timeZone };
  const download = (): Promise<void> =>
    saving.run(() => saveFile("POST /rooms/:room/me/statement.csv", { ...own, body }, "baccarat-statement.csv"));
  return (
    <>
      {problem}
      <div className="row history-paging">
        <Pager pages={pages} />
        <Button small icon="download" busy={saving.isBusy} onClick={download}>
          {t("history:download")}
        </Button>
      </div>
      <ol className="plain-list">
        {lines.map((line) =>
          "settlement" in line ? (
            <Entry key={`${line.table} ${line.round} ${line.repaid}`} entry={line} onReplay={() => setReplayed(line)} />
          ) : (
            <Credit key={`${line.at} ${line.total}`} line={line} />
          ),
        )}
      </ol>
    </>
  );
}
