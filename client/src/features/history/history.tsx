import "./history.css";
import { formatChips, type HistoryEntry, handTotal, resultOf, SIDES } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { Net } from "../../felt/net.tsx";
import { PlayingCard } from "../../felt/playing-card.tsx";
import { useCorrectionText } from "../../felt/use-correction-text.ts";
import { useWording } from "../../felt/wording.ts";
import { useLanguage, useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { EmptyState, Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { useErrorText } from "../network/errors.ts";
import { Pager } from "../network/pager.tsx";
import { saveFile } from "../network/save-file.ts";
import { useAttempt } from "../network/use-attempt.ts";
import { usePages } from "../network/use-pages.ts";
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
  const [replayed, setReplayed] = useState<HistoryEntry | null>(null);
  const saving = useAttempt();
  const pages = usePages<HistoryEntry>(`/api/me/history?limit=${PAGE_SIZE}`, token, unseen?.round);
  const failure = pages.error ? errorText(pages.error) : saving.error;
  const problem = failure ? <Notice tone="bad">{failure}</Notice> : null;
  if (replayed) return <Replay entry={replayed} onBack={() => setReplayed(null)} />;
  if (!pages.shown) return problem ?? <Loading />;
  const entries = pages.shown.items.filter(({ table, round }) => table !== unseen?.table || round < unseen.round);
  if (entries.length === 0) return problem ?? <EmptyState level={3} title={t("empty")} text={t("emptyText")} />;
  const download = (): Promise<void> =>
    saving.run(() => saveFile("/api/me/history.csv", "baccarat-history.csv", token));
  return (
    <>
      {problem}
      <div className="row history-paging">
        <Pager pages={pages} />
        <Button small icon="download" busy={saving.isBusy} onClick={download}>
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
