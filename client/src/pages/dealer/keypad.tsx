import "./keypad.css";
import { parseTypedCard, RANKS, type Rank, SUITS, type Suit } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { useBox } from "../../browser/use-box.ts";
import { SUIT_SHAPES } from "../../felt/card-art.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";

interface KeypadProps {
  /** What has been typed or tapped so far; its keys show as pressed. */
  typed: string;
  disabled?: boolean;
  onRank: (rank: Rank) => void;
  onSuit: (suit: Suit, rank: Rank) => void;
}

/** Tab passes it by, since a keyboard types the same cards in two keys. */
export function Keypad({ typed, disabled, onRank, onSuit }: KeypadProps): ReactElement {
  const chosen = parseTypedCard(typed);
  const box = useBox(({ width, rem }) => ({ wide: width >= 46 * rem }));
  return (
    <div ref={box} className="keypad">
      <fieldset className="keypad-ranks" aria-label={t("dealer:ranks")} disabled={disabled}>
        {RANKS.map((rank) => (
          <Button key={rank} tabIndex={-1} aria-pressed={rank === chosen?.rank} onClick={() => onRank(rank)}>
            {rank === "T" ? 10 : rank}
          </Button>
        ))}
      </fieldset>
      <fieldset className="keypad-suits" aria-label={t("dealer:suits")} disabled={disabled || !chosen}>
        {SUITS.map((suit) => (
          <Button
            key={suit}
            tabIndex={-1}
            data-suit={suit}
            data-chosen={suit === chosen?.suit}
            aria-label={t(`game:suit.${suit}`)}
            onClick={() => chosen && onSuit(suit, chosen.rank)}
          >
            <svg viewBox="-500 -500 1000 1000" aria-hidden="true">
              <path d={SUIT_SHAPES[suit]} />
            </svg>
          </Button>
        ))}
      </fieldset>
    </div>
  );
}
