import "./squeeze.css";
import { type Card, cardAt, type Hands, type Position, sideOf } from "@baccarat/shared";
import { type PointerEvent, type ReactElement, useMemo, useRef, useState } from "preact/compat";
import { useBox } from "../../browser/use-box.ts";
import { useMedia } from "../../browser/use-media.ts";
import type { SessionProps } from "../../features/stage/session.ts";
import { preferences } from "../../features/table/preferences.ts";
import type { Presenter } from "../../features/table/presenter.ts";
import { Countdown } from "../../felt/countdown.tsx";
import type { Faces } from "../../felt/faces.ts";
import { CardFace, PlayingCard } from "../../felt/playing-card.tsx";
import { THIS_DEVICE } from "../../felt/use-seconds-left.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { bend, CURVED, type Edge, FLAT } from "./bend.ts";

/** How much of a card is folded back from which edge. */
interface Peel {
  edge: Edge;
  fraction: number;
}

/** A card peeled this far turns over. */
const TURNS_AT = 0.62;
const DRAG_STARTS_PX = 6;

function edgeOf(dx: number, dy: number): Edge {
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? "left" : "right";
  return dy > 0 ? "top" : "bottom";
}

function HeldCard({ card, position, onTurn }: { card: Card; position: Position; onTurn: () => void }): ReactElement {
  const grip = useRef<{ x: number; y: number; edge?: Edge } | null>(null);
  const [peel, setPeel] = useState<Peel | null>(null);
  const angles = useMedia("(prefers-reduced-motion: reduce)") ? FLAT : CURVED;
  const faces = useMemo(() => angles.map((angle) => <CardFace key={angle} card={card} bare />), [card, angles]);
  const drag = ({ clientX, clientY, currentTarget }: PointerEvent<HTMLElement>): void => {
    if (!grip.current) return;
    const dx = clientX - grip.current.x;
    const dy = clientY - grip.current.y;
    if (!grip.current.edge && Math.hypot(dx, dy) < DRAG_STARTS_PX) return;
    grip.current.edge ??= edgeOf(dx, dy);
    const { edge } = grip.current;
    const { clientWidth, clientHeight } = currentTarget;
    const pulled = {
      left: dx / clientWidth,
      right: -dx / clientWidth,
      top: dy / clientHeight,
      bottom: -dy / clientHeight,
    };
    // The edge follows the finger, so the fold moves half as far.
    const fraction = Math.max(0, pulled[edge] / 2);
    if (fraction >= TURNS_AT) onTurn();
    else setPeel({ edge, fraction });
  };
  const release = (wasTap: boolean): void => {
    if (wasTap) onTurn();
    grip.current = null;
    setPeel(null);
  };
  return (
    <button
      type="button"
      className="card held-card layers"
      aria-label={t("table:squeezeCard", { position })}
      data-edge={peel?.edge}
      style={{ "--peel": `${(peel?.fraction ?? 0) * 100}%` }}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        grip.current = { x: event.clientX, y: event.clientY };
      }}
      onPointerMove={drag}
      onPointerUp={() => release(grip.current !== null && !grip.current.edge)}
      onPointerCancel={() => release(false)}
      onClick={(event) => event.detail === 0 && onTurn()}
    >
      <span className="card-back" />
      {peel && (
        <span className="held-flap layers">
          {bend(peel.edge, peel.fraction, angles).map((style, band) => (
            <span key={angles[band]} style={style}>
              {faces[band]}
            </span>
          ))}
        </span>
      )}
    </button>
  );
}

interface SqueezeProps extends NonNullable<SessionProps["shown"]["squeeze"]> {
  hands: Hands;
  faces: Faces;
  presenter: Presenter;
}

/** The player's cards, large enough to peel. They lie over the spots, which are closed by now. */
export function Squeeze({ positions, until, hands, faces, presenter }: SqueezeProps): ReactElement {
  const [totalMs] = useState(() => until - Date.now());
  const box = useBox();
  const turnAll = (): void => presenter.turn(positions);
  const stopSqueezing = (): void => {
    preferences.squeeze.set(false);
    turnAll();
  };
  const byHand = [...positions].sort((a, b) => sideOf(b).localeCompare(sideOf(a)));
  return (
    <div className="squeeze framed" style={{ "--cards": positions.length }}>
      <div ref={box} className="squeeze-cards line centred">
        {byHand.map((position) => {
          const card = cardAt(hands, position);
          if (!card) return null;
          return (
            <div key={position} data-side={sideOf(position)}>
              {faces[position] === "held" ? (
                <HeldCard card={card} position={position} onTurn={() => presenter.turn([position])} />
              ) : (
                <PlayingCard card={card} />
              )}
            </div>
          );
        })}
      </div>
      <div className="squeeze-controls line centred">
        <Countdown deadline={until} totalMs={totalMs} clock={THIS_DEVICE} />
        <p role="status">{t("table:squeezeHint")}</p>
        <Button small kind="primary" onClick={turnAll}>
          {t("table:turnAll")}
        </Button>
        <Button small onClick={stopSqueezing}>
          {t("table:noSqueeze")}
        </Button>
      </div>
    </div>
  );
}
