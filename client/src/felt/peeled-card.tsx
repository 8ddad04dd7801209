import "./peeled-card.css";
import { type Card, type Peel, type Position, rankOf } from "@baccarat/shared";
import type { ReadableAtom } from "nanostores";
import { type ReactElement, useMemo } from "preact/compat";
import { useMedia } from "../browser/use-media.ts";
import { useStore } from "../browser/use-store.ts";
import { t } from "../i18n/text.ts";
import { bend, CURVED, FLAT } from "./bend.ts";
import { PIPS } from "./card-art.ts";
import { CardFace } from "./playing-card.tsx";

/** How much of a card is folded back when its peel's amount is 1. */
export const DEEPEST_FOLD = 0.62;
/** From this amount, the pips along the edge are in sight. */
const PIPS_SHOW_AT = 0.45;

export type Lift = Pick<Peel, "edge" | "amount">;

interface PeeledProps {
  card: Card;
  lift: Lift | null;
}

/** A face-down card with one edge lifted. Its corners have no index, so the pips show before the rank does. */
export function PeeledCard({ card, lift }: PeeledProps): ReactElement {
  const angles = useMedia("(prefers-reduced-motion: reduce)") ? FLAT : CURVED;
  const faces = useMemo(() => angles.map((angle) => <CardFace key={angle} card={card} bare />), [card, angles]);
  const fold = (lift?.amount ?? 0) * DEEPEST_FOLD;
  const edge = fold > 0 ? lift?.edge : undefined;
  return (
    <span
      className="card peeled-card layers"
      role="img"
      aria-label={t("common:faceDown")}
      data-face="held"
      data-edge={edge}
      style={{ "--peel": `${fold * 100}%` }}
    >
      <span className="card-back" />
      {edge && (
        <span className="peeled-flap layers">
          {bend(edge, fold, angles).map((style, band) => (
            <span key={angles[band]} style={style}>
              {faces[band]}
            </span>
          ))}
        </span>
      )}
    </span>
  );
}

/** What the lifted edge shows, for a screen reader. */
export function PeelAnnouncer({ card, lift }: PeeledProps): ReactElement {
  const isLong = lift?.edge === "left" || lift?.edge === "right";
  const count = PIPS[rankOf(card)]?.filter(([x, y]) => (isLong ? x < 0 : y < -90)).length;
  const words =
    count === undefined ? t("table:peelPicture") : t(isLong ? "table:peelSide" : "table:peelEnd", { count });
  return (
    <span className="visually-hidden" aria-live="polite">
      {lift && lift.amount >= PIPS_SHOW_AT ? words : ""}
    </span>
  );
}

interface WatchedProps {
  card: Card;
  position: Position;
  $peel: ReadableAtom<Peel | null>;
}

/** A card in somebody else's hands. Only this renders again as they peel it. */
export function WatchedCard({ card, position, $peel }: WatchedProps): ReactElement {
  const peel = useStore($peel);
  const lift = peel?.position === position ? peel : null;
  return (
    <>
      <PeeledCard card={card} lift={lift} />
      <PeelAnnouncer card={card} lift={lift} />
    </>
  );
}
