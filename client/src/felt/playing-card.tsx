import "./playing-card.css";
import { type Card, rankOf, suitOf } from "@baccarat/shared";
import { memo, type ReactElement } from "preact/compat";
import { memoWithTexts } from "../i18n/memo-with-texts.ts";
import { t } from "../i18n/text.ts";
import { PIP_ON_RIGHT, PIPS, RANK_STROKES, SUIT_SHAPES } from "./card-art.ts";
import courts from "./courts.svg";
import type { Face } from "./faces.ts";
import { wording } from "./wording.ts";

const COURT_FRAME = { x: -72, y: -126, width: 144, height: 252 };

/** Puts the court cards' art in the browser's cache, so that the first king is not dealt blank on a poor link. */
export function fetchCourtArt(): void {
  fetch(courts)
    .then((response) => response.blob())
    .catch(() => {});
}

/** The printed side alone. With `bare` it has no corner indexes, as if under the thumbs of one who squeezes. */
export const CardFace = memo(function CardFace({ card, bare }: { card: Card; bare?: boolean }): ReactElement {
  const rank = rankOf(card);
  const suit = suitOf(card);
  const pips = PIPS[rank];
  const pip = (x: number, y: number, size: number): ReactElement => (
    <path
      key={`${x} ${y}`}
      d={SUIT_SHAPES[suit]}
      transform={`translate(${x} ${y})scale(${(y > 0 ? -size : size) / 1_000})`}
    />
  );
  return (
    <svg className="card-face" data-suit={suit} viewBox="-120 -168 240 336" aria-hidden="true">
      {pips?.map(([x, y]) => pip(x, y, rank === "A" ? 140 : 58))}
      {!pips && <rect {...COURT_FRAME} fill="none" stroke="#24407e" strokeWidth={1.5} />}
      {[0, 180].map((angle) => (
        <g key={angle} transform={`rotate(${angle})`}>
          {!pips && <use href={`${courts}#${card}`} {...COURT_FRAME} />}
          {!bare && <path className="card-rank" d={RANK_STROKES[rank]} transform="translate(-95 -128)scale(.052)" />}
          {!bare && pip(-95, -76, 34)}
          {!pips && pip(PIP_ON_RIGHT.includes(card) ? 52 : -53, -102, 36)}
        </g>
      ))}
    </svg>
  );
});

/** As wide as `--card-width`. It turns over when `face` changes. */
export const PlayingCard = memoWithTexts(function PlayingCard({
  card,
  face = "up",
}: {
  card: Card;
  face?: Face;
}): ReactElement {
  return (
    <span
      className="card layers"
      data-face={face}
      role="img"
      aria-label={face === "up" ? wording.card(card) : t("common:faceDown")}
    >
      <span className="card-back" />
      <CardFace card={card} />
    </span>
  );
});
