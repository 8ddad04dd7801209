import "./history.css";
import {
  type ErrorBody,
  formatChips,
  type HistoryEntry,
  handTotal,
  type Page,
  resultOf,
  SIDES,
} from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { Net } from "../../felt/net.tsx";
import { PlayingCard } from "../../felt/playing-card.tsx";
import { useCorrectionText } from "../../felt/use-correction-text.ts";
import { useWording } from "../../felt/wording.ts";
import { useLanguage, useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { EmptyState, Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { errorOf, useErrorText } from "../network/errors.ts";
import { saveFile } from "../network/save-file.ts";
import { useFetched } from "../network/use-fetched.ts";
import { Replay } from "./replay.tsx";

const PAGE_SIZE = 10;

function Entry({ entry, onReplay }: { entry: HistoryEntry; onReplay: () => void }): ReactElement {
  const t = useText("history");
  const game = useText("game");
  const wording = useWording();
  const correctionText = useCorrectionText();
  const language = useLanguage();
  const { settlement, round, balance } = entry;
  const figures = { staked: settlement.staked, paid: settlement.paid, commission: settlement.commission, balance };
  return (
    <li className="history-entry">
      <div className="history-title">
        <strong>{entry.winner ? wording.result(resultOf(entry)) : t("void", { reason: entry.voidReason })}</strong>
        <Net amount={settlement.net} />
        <small className="soft">
          {new Date(entry.at).toLocaleString(language, { dateStyle: "medium", timeStyle: "medium" })} ·{" "}
          {t("where", { table: entry.tableName, shoe: entry.shoe, round })}
        </small>
      </div>
      <div className="history-hands">
        {SIDES.filter((side) => entry[side].length > 0).map((side) => (
          <div key={side} data-side={side}>
            <small>
              {game(`bet.${side}`)} {handTotal(entry[side])}
            </small>
            {entry[side].map((card, index) => (
              <PlayingCard key={index} card={card} />
            ))}
          </div>
        ))}
      </div>
      <div className="history-money">
        <p>
          {settlement.bets
            .map(
              ({ bet, stake, outcome, won }) => `${game(`bet.${bet}`)}: ${formatChips(stake)}, ${t(outcome, { won })}`,
            )
            .join(" · ")}
        </p>
        {entry.corrections && <p className="soft">{entry.corrections.map(correctionText).join(" ")}</p>}
        <dl>
          {(["staked", "paid", "commission", "balance"] as const).map((name) => (
            <div key={name}>
              <dt className="soft">{t(name)}</dt>
              <dd>{formatChips(figures[name])}</dd>
            </div>
          ))}
        </dl>
      </div>
      {entry.winner && (
        <Button small icon="play" aria-label={t("replayRound", { round })} onClick={onReplay}>
          {t("replay")}
        </Button>
      )}
    </li>
  );
}

interface HistoryProps {
  token: string;
  unseen?: { table: string; round: number } | undefined;
}

export function History({ token, unseen }: HistoryProps): ReactElement {
  const t = useText("history");
  const errorText = useErrorText();
  /** Where each page after the first began. */
  const [cursors, setCursors] = useState<number[]>([]);
  const [replayed, setReplayed] = useState<HistoryEntry | null>(null);
  const [saveError, setSaveError] = useState<ErrorBody | null>(null);
  const before = cursors.length > 0 ? `&before=${cursors.at(-1)}` : "";
  const { data, error } = useFetched<Page<HistoryEntry>>(`/api/me/history?limit=${PAGE_SIZE}${before}`, {
    bearer: token,
  });
  const failure = error ?? saveError;
  const problem = failure && <Notice tone="bad">{errorText(failure)}</Notice>;
  if (replayed) return <Replay entry={replayed} onBack={() => setReplayed(null)} />;
  if (!data) return problem ?? <Loading />;
  const entries = data.items.filter(({ table, round }) => table !== unseen?.table || round < unseen.round);
  if (entries.length === 0) return <EmptyState level={3} title={t("empty")} text={t("emptyText")} />;
  const { next } = data;
  const download = (): Promise<void> =>
    saveFile("/api/me/history.csv", "baccarat-history.csv", token).catch((thrown) => setSaveError(errorOf(thrown)));
  return (
    <>
      {problem}
      <div className="row history-paging">
        {(cursors.length > 0 || next !== null) && (
          <>
            <Button small disabled={cursors.length === 0} onClick={() => setCursors(cursors.slice(0, -1))}>
              {t("newer")}
            </Button>
            <span role="status">{t("page", { page: cursors.length + 1 })}</span>
            <Button
              small
              disabled={next === null}
              onClick={() => next !== null && setCursors([...new Set([...cursors, next])])}
            >
              {t("older")}
            </Button>
          </>
        )}
        <Button small icon="download" onClick={download}>
          {t("download")}
        </Button>
      </div>
      <ol className="plain-list">
        {entries.map((entry) => (
          <Entry key={`${entry.table} ${entry.round}`} entry={entry} onReplay={() => setReplayed(entry)} />
        ))}
      </ol>
    </>
  );
}
