import "./chart.css";
import { SIDES } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { PlayingCard } from "../../felt/playing-card.tsx";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import {
  BANKER_ROWS,
  type Cell,
  type Example,
  NATURAL_CELL,
  type Owed,
  PLAYER_CELLS,
  THIRD_CARDS,
  TOTALS,
} from "./drill.ts";

interface ChartProps {
  /** The deciding cell. With none, the chart keeps its answers to itself. */
  lit: Example | null;
  owed: Owed;
  /** Makes the cells a radio group, which the arrow keys walk through. */
  onPick: ((cell: Cell) => void) | undefined;
}

function ChartCell({ cell, text, lit, owed, onPick }: ChartProps & { cell: Cell; text?: string }): ReactElement {
  const isLit = cell.id === lit?.id;
  const isMissed = !!lit && !!owed[cell.id];
  const answer = cell.decision.draws ? "draws" : "stands";
  const Box = onPick ? "label" : "span";
  return (
    <Box className="chart-cell centred" data-answer={lit && answer} data-missed={isMissed} aria-current={isLit}>
      {onPick && (
        <input type="radio" className="cover-input" name="cell" checked={isLit} onChange={() => onPick(cell)} />
      )}
      {text ?? <span aria-hidden={!!lit}>{lit ? t(`learn:${answer}`) : "?"}</span>}
      <span className="visually-hidden">
        {lit && !text && wording.decision(cell.decision)}
        {isMissed && ` (${t("learn:missed")})`}
      </span>
    </Box>
  );
}

export function Chart(props: ChartProps): ReactElement {
  const { lit } = props;
  const banker = lit?.decision.side === "banker" && lit.id !== NATURAL_CELL.id ? lit.decision : null;
  const cellsOf = (row: Cell[]): ReactElement[] =>
    row.map((cell) => (
      <td key={cell.id}>
        <ChartCell cell={cell} {...props} />
      </td>
    ));
  return (
    <section className="chart panel stack stack-tight" aria-label={t("learn:chart")}>
      <h2>{t("learn:naturalStep")}</h2>
      <ChartCell cell={NATURAL_CELL} text={t("learn:naturalCell")} {...props} />
      <h2>{t("learn:playerStep")}</h2>
      <table data-side="player">
        <caption>{t("learn:playerHas")}</caption>
        <thead>
          <tr>
            {TOTALS.map((total) => (
              <th key={total} scope="col">
                {total}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>{cellsOf(PLAYER_CELLS)}</tr>
        </tbody>
      </table>
      <h2>{t("learn:bankerStep")}</h2>
      <table data-side="banker">
        <caption>
          <span>↓ {t("learn:bankerHas")}</span> {t("learn:thirdCard")} →
        </caption>
        <thead>
          <tr>
            <td />
            {THIRD_CARDS.map((third) => (
              <th key={third} scope="col" data-lit={third === banker?.against}>
                {third ?? <small>{t("learn:stood")}</small>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {TOTALS.map((total) => (
            <tr key={total}>
              <th scope="row" data-lit={total === banker?.total}>
                {total}
              </th>
              {cellsOf(BANKER_ROWS[total] ?? [])}
            </tr>
          ))}
        </tbody>
      </table>
      {lit && (
        <div className="chart-why row centred framed" aria-hidden="true">
          {SIDES.map((side) => (
            <span key={side} data-side={side}>
              {lit.hands[side].map((card, index) => (
                <PlayingCard key={index} card={card} />
              ))}
            </span>
          ))}
          <p>{wording.decision(lit.decision)}</p>
        </div>
      )}
      <p className="soft">{t(lit ? "learn:legend" : "learn:hidden")}</p>
    </section>
  );
}
