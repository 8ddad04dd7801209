import { cardAt, cardsInOrder, dealRound, decisionsOf, POSITIONS, type RoundLine, resultOf } from "@baccarat/shared";
import { type ReactElement, useLayoutEffect, useRef, useState } from "preact/compat";
import type { Faces } from "../../felt/faces.ts";
import { Hands, Reasons } from "../../felt/hands.tsx";
import { Net } from "../../felt/net.tsx";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";

/** A past round, a card at a time, with the reason for each draw as it becomes known. */
export function Replay({ entry, onBack }: { entry: Omit<RoundLine, "kind">; onBack: () => void }): ReactElement {
  const [shown, setShown] = useState(0);
  const nextButton = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => nextButton.current?.focus(), []);
  const cards = cardsInOrder(entry);
  const positions = POSITIONS.filter((position) => cardAt(entry, position));
  const faces: Faces = Object.fromEntries(
    positions.slice(0, shown + 1).map((position, index) => [position, index < shown ? "up" : "down"]),
  );
  const isOver = shown === cards.length;
  const last = cards[shown - 1];
  return (
    <>
      <div className="row">
        <Button small icon="back" onClick={onBack}>
          {t("history:backToList")}
        </Button>
        <span className="soft">
          {t("history:where", { table: entry.tableName, shoe: entry.shoe, round: entry.round })}
        </span>
      </div>
      <div className="replay felt small-text">
        <Hands hands={entry} faces={faces} winner={isOver ? entry.winner : null} />
        <div className="replay-call" role="status">
          {last && <span className="visually-hidden">{wording.card(last)}</span>}
          <strong>
            {isOver ? wording.result(resultOf(entry)) : t("history:cardsShown", { shown, total: cards.length })}
          </strong>{" "}
          {isOver && <Net amount={entry.settlement.net} />}
          <Reasons decisions={decisionsOf(dealRound(cards.slice(0, shown)))} />
        </div>
      </div>
      <div className="row centred">
        <Button aria-disabled={shown === 0} onClick={() => setShown(Math.max(0, shown - 1))}>
          {t("history:previousCard")}
        </Button>
        <Button
          ref={nextButton}
          kind="primary"
          aria-disabled={isOver}
          onClick={() => setShown(Math.min(cards.length, shown + 1))}
        >
          {t("history:nextCard")}
        </Button>
      </div>
    </>
  );
}
