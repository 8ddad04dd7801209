import "./hands.css";
import {
  type Card,
  cardAt,
  type Hands as HeldCards,
  handTotal,
  type Peel,
  POSITIONS,
  type Position,
  SIDES,
  type Side,
  sideOf,
  type TableView,
  type Winner,
} from "@baccarat/shared";
import type { ReadableAtom } from "nanostores";
import { type ReactElement, type ReactNode, useEffect } from "preact/compat";
import { useBox } from "../browser/use-box.ts";
import { memoWithTexts } from "../i18n/memo-with-texts.ts";
import { t } from "../i18n/text.ts";
import type { Faces } from "./faces.ts";
import { WatchedCard } from "./peeled-card.tsx";
import { fetchCourtArt, PlayingCard } from "./playing-card.tsx";
import { wording } from "./wording.ts";

interface HandsProps {
  hands: HeldCards;
  /** How each card lies; one that is left out is still in the shoe. Without this, all lie face up. */
  faces?: Faces | undefined;
  /** Bends the card that is being squeezed. */
  $peel?: ReadableAtom<Peel | null> | undefined;
  /** The cards of one hand that are drawn as large as the box allows, while the rest make way. */
  enlarged?: readonly Position[] | undefined;
  winner?: Winner | null | undefined;
  hidesTotals?: boolean;
  /** The place to light up, for a card that is awaited. */
  due?: Position | null;
  /** Wraps or replaces a card, to make it a control. */
  renderCard?: ((drawn: ReactElement, position: Position, card: Card) => ReactNode) | undefined;
  /** What goes between the hands, such as a countdown. */
  children?: ReactNode;
}

const Hand = memoWithTexts(function Hand({
  side,
  hands,
  faces,
  $peel,
  enlarged,
  winner,
  due,
  hidesTotals,
  renderCard,
}: HandsProps & { side: Side }): ReactElement {
  const places = POSITIONS.filter((position) => sideOf(position) === side).map((position) => {
    const face = faces ? faces[position] : "up";
    return { position, face, card: face && cardAt(hands, position) };
  });
  const shown = places.flatMap(({ card, face }) => (card && face === "up" ? [card] : []));
  const total = shown.length > 0 && !hidesTotals ? handTotal(shown) : null;
  const outcome = winner && (winner === "tie" ? "tied" : winner === side ? "won" : "lost");
  return (
    <div className="hand" data-side={side} data-outcome={outcome}>
      <div className="hand-heading bar">
        <span>{t(`game:bet.${side}`)}</span>
        <span className="hand-total disc side-fill" data-empty={total === null} key={total} aria-hidden="true">
          {total}
        </span>
        {total !== null && <span className="visually-hidden">{t("common:total", { side, total })}</span>}
      </div>
      {places.map(({ position, face = "up", card }) => {
        const drawn =
          card &&
          (face === "held" && $peel ? (
            <WatchedCard card={card} position={position} $peel={$peel} />
          ) : (
            <PlayingCard card={card} face={face} />
          ));
        return (
          <div
            key={position}
            className="hand-place"
            data-position={position}
            data-due={position === due}
            data-held={face === "held"}
            data-enlarged={enlarged?.includes(position)}
          >
            {drawn && (
              <div className="hand-card" data-dealt={face === "down" || face === "held"}>
                {renderCard ? renderCard(drawn, position, card) : drawn}
              </div>
            )}
          </div>
        );
      })}
    </div>
  );
});

/** Both hands with their totals. It fills its box, which needs a height, with the largest cards that fit. */
export function Hands({ children, ...props }: HandsProps): ReactElement {
  const box = useBox(({ width, height }) => ({ wide: width > 3.1 * height }));
  const [first] = props.enlarged ?? [];
  useEffect(fetchCourtArt, []);
  return (
    <div ref={box} className="hands-box">
      <div className="hands" data-enlarged={first && (first.endsWith("3") ? "third" : "pair")}>
        {SIDES.map((side) => (
          <Hand key={side} side={side} {...props} />
        ))}
        <div className="hands-centre">{children}</div>
      </div>
    </div>
  );
}

/** Why each hand draws or stands, as far as the cards have decided it. */
export function Reasons({ decisions }: Pick<TableView, "decisions">): ReactElement {
  return (
    <div className="reasons">
      {SIDES.map((side) => {
        const decision = decisions[side];
        return decision && <p key={side}>{wording.decision(decision)}</p>;
      })}
    </div>
  );
}
