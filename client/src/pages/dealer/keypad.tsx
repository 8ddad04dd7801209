import "./keypad.css";
import { parseTypedCard, RANKS, type Rank, SUITS, type Suit } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { useBox } from "../../browser/use-box.ts";
import { SUIT_SHAPES } from "../../felt/card-art.ts";
import { useText } from "../../i18n/text.ts";

interface KeypadProps {
  /** What has been typed or tapped so far; its keys show as pressed. */
  typed: string;
  disabled?: boolean;
  onRank: (rank: Rank) => void;
  onSuit: (rank: Rank, suit: Suit) => void;
}

/** Tab passes it by, since a keyboard types the same cards in two keys. */
export function Keypad({ typed, disabled, onRank, onSuit }: KeypadProps): ReactElement {
  const t = useText("dealer");
  const game = useText("game");
  const chosen = parseTypedCard(typed);
  const box = useBox(({ width, rem }) => ({ narrow: width < 46 * rem, wide: width >= 46 * rem }));
  return (
    <div ref={box} className="keypad">
      <fieldset className="keypad-ranks" aria-label={t("ranks")} disabled={disabled}>
        {RANKS.map((rank) => (
          <button
            key={rank}
            type="button"
            tabIndex={-1}
            className="button"
            aria-pressed={rank === chosen?.rank}
            onClick={() => onRank(rank)}
          >
            {rank === "T" ? 10 : rank}
          </button>
        ))}
      </fieldset>
      <fieldset className="keypad-suits" aria-label={t("suits")} disabled={disabled || !chosen}>
        {SUITS.map((suit) => (
          <button
            key={suit}
            type="button"
            tabIndex={-1}
            className="button"
            data-suit={suit}
            data-chosen={suit === chosen?.suit}
            aria-label={game(`suit.${suit}`)}
            onClick={() => chosen && onSuit(chosen.rank, suit)}
          >
            <svg viewBox="-500 -500 1000 1000" aria-hidden="true">
              <path d={SUIT_SHAPES[suit]} />
            </svg>
          </button>
        ))}
      </fieldset>
    </div>
  );
}
