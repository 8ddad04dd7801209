import "./squeeze.css";
import { type Card, cardAt, type Edge, type Position, squeezeMs } from "@baccarat/shared";
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "preact/compat";
import { useBox } from "../../browser/use-box.ts";
import type { TableConnection } from "../../connection/table-connection.ts";
import type { SessionProps } from "../../features/stage/session.ts";
import { ownSqueeze, type ShownSqueeze } from "../../features/table/presenter.ts";
import { Countdown } from "../../felt/countdown.tsx";
import { DEEPEST_FOLD, type Lift, PeelAnnouncer, PeeledCard } from "../../felt/peeled-card.tsx";
import { PlayingCard } from "../../felt/playing-card.tsx";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";

const DRAG_STARTS_PX = 6;
/** An arrow pulls the edge that a finger going that way would. */
const EDGE_OF_KEY: Record<string, Edge> = {
  ArrowUp: "bottom",
  ArrowDown: "top",
  ArrowLeft: "right",
  ArrowRight: "left",
};
const PEEL_A_PRESS = 0.25;

function edgeOf(dx: number, dy: number): Edge {
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? "left" : "right";
  return dy > 0 ? "top" : "bottom";
}

interface HeldCardProps {
  card: Card;
  position: Position;
  connection: TableConnection;
}

/** It turns when the table says so, so that its holder sees it no sooner than anyone else. */
function HeldCard({ card, position, connection }: HeldCardProps): ReactElement {
  const grip = useRef<{ pointerId: number; x: number; y: number; edge?: Edge } | null>(null);
  const [lift, setLift] = useState<Lift | null>(null);
  const isTurning = useRef(false);
  const turn = async (): Promise<void> => {
    if (isTurning.current) return;
    isTurning.current = true;
    // A card that is taken stays as it is until the frame comes.
    if ((await connection.send("card:turn", { position })).ok) return;
    isTurning.current = false;
    setLift(null);
  };
  const peel = (edge: Edge, pulled: number): void => {
    if (isTurning.current) return;
    const amount = Math.min(1, Math.max(0, pulled));
    setLift({ edge, amount });
    connection.peel(position, edge, amount);
    if (amount === 1) void turn();
  };
  const drag = ({ pointerId, clientX, clientY, currentTarget }: PointerEvent<HTMLElement>): void => {
    if (grip.current?.pointerId !== pointerId) return;
    const dx = clientX - grip.current.x;
    const dy = clientY - grip.current.y;
    if (!grip.current.edge && Math.hypot(dx, dy) < DRAG_STARTS_PX) return;
    grip.current.edge ??= edgeOf(dx, dy);
    const { edge } = grip.current;
    const [across, down] = [dx / currentTarget.clientWidth, dy / currentTarget.clientHeight];
    // The edge follows the finger, so the fold moves half as far.
    peel(edge, { left: across, right: -across, top: down, bottom: -down }[edge] / 2 / DEEPEST_FOLD);
  };
  const release = (): void => {
    grip.current = null;
    if (lift?.amount) peel(lift.edge, 0);
  };
  const press = (event: KeyboardEvent<HTMLElement>): void => {
    const edge = EDGE_OF_KEY[event.key];
    if (!edge) return;
    event.preventDefault();
    peel(edge, (lift?.edge === edge ? lift.amount : 0) + PEEL_A_PRESS);
  };
  return (
    <>
      <button
        type="button"
        className="held-card"
        aria-label={t("table:squeezeCard", { position })}
        aria-describedby="squeeze-keys"
        onPointerDown={({ pointerId, button, clientX, clientY, currentTarget }) => {
          // A second thumb on the card would count as a tap, and turn it.
          if (grip.current || button !== 0) return;
          currentTarget.setPointerCapture(pointerId);
          grip.current = { pointerId, x: clientX, y: clientY };
        }}
        onPointerMove={drag}
        onPointerUp={({ pointerId }) => grip.current?.pointerId === pointerId && !grip.current.edge && turn()}
        onLostPointerCapture={({ pointerId }) => grip.current?.pointerId === pointerId && release()}
        onKeyDown={press}
        onBlur={() => grip.current || release()}
        onClick={(event) => event.detail === 0 && turn()}
      >
        <PeeledCard card={card} lift={lift} />
      </button>
      <PeelAnnouncer card={card} lift={lift} />
    </>
  );
}

export function turnHeldCards({ session, shown }: SessionProps): void {
  for (const position of ownSqueeze(shown)?.positions ?? []) {
    if (shown.faces[position] === "held") void session.connection.send("card:turn", { position });
  }
}

/** Keeps the keyboard on a card that is still to be turned, unless the player is typing, and then gives it back. */
function useFocusOnCards(cardsLeft: number): { current: HTMLDivElement | null } {
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const before = document.activeElement as HTMLElement | null;
    return () => {
      if (
        [document.body, null].includes(document.activeElement as HTMLElement) ||
        panel.current?.contains(document.activeElement)
      ) {
        before?.focus({ preventScroll: true });
      }
    };
  }, []);
  useEffect(() => {
    if (cardsLeft === 0 || document.activeElement?.matches(".input")) return;
    panel.current?.querySelector<HTMLElement>(".held-card")?.focus();
  }, [cardsLeft]);
  return panel;
}

/** The holder's cards, large enough to peel. They take the place of the spots, which are closed by now. */
export function Squeeze({ session, shown, squeeze }: SessionProps & { squeeze: ShownSqueeze }): ReactElement {
  const { connection } = session;
  const { view, faces } = shown;
  const { positions, side, until } = squeeze;
  const held = positions.filter((position) => faces[position] === "held");
  const cardsLeft = held.length;
  const isLive = shown.status === "live";
  // The table would still see a card that was bent as this page reloaded, or lost its link.
  const flatten = useEffectEvent(() => held[0] && connection.peel(held[0], "bottom", 0));
  useEffect(() => void (isLive && flatten()), [isLive]);
  const panel = useFocusOnCards(cardsLeft);
  const box = useBox();
  return (
    <div ref={panel} className="squeeze framed" style={{ "--cards": positions.length }}>
      <div ref={box} className="squeeze-cards line centred">
        {positions.map((position) => {
          const card = cardAt(view.hands, position);
          if (!card) return null;
          return (
            <div key={position} data-side={side}>
              {faces[position] === "held" ? (
                <HeldCard card={card} position={position} connection={connection} />
              ) : (
                <PlayingCard card={card} face={faces[position] ?? "down"} />
              )}
            </div>
          );
        })}
      </div>
      <div className="squeeze-controls line centred" data-done={cardsLeft === 0}>
        <p>{t("table:squeezeHint")}</p>
        <span id="squeeze-keys" hidden>
          {t("table:squeezeKeys")}
        </span>
        <Countdown deadline={until} totalMs={squeezeMs(view.timing)} clock={connection} />
        <Button small kind="primary" onClick={() => turnHeldCards({ session, shown })}>
          {t("table:turnAll")}
        </Button>
        <Button small onClick={() => void connection.send("card:handBack", {})}>
          {t("table:handBack")}
        </Button>
      </div>
    </div>
  );
}
