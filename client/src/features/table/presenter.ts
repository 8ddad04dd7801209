import {
  cardAt,
  decisionsOf,
  faceDown,
  type HeldHand,
  handsBefore,
  heldHand,
  isHeatOn,
  outcomeOf,
  PHASE_OF_POSITION,
  POSITIONS,
  type Position,
  type Settlement,
  seatInHeat,
  showdownOf,
  shownPhase,
  sideOf,
  slipTotal,
  type TableEvent,
  type TableView,
} from "@baccarat/shared";
import { atom, type WritableAtom } from "nanostores";
import type { TableState } from "../../connection/table-connection.ts";
import type { Face, Faces } from "../../felt/faces.ts";

/** The hand that a guest is squeezing. `positions` include those just turned, and `until` is by the server's clock. */
export type ShownSqueeze = HeldHand & { until: number | null };

/** The table as the screen may show it. Nothing in it follows from a card that is not yet face up. */
export interface Presented extends TableState {
  faces: Faces;
  squeeze: ShownSqueeze | null;
  /** The server has dealt or settled something that is not shown yet. */
  isBehind: boolean;
  /** What this table has paid the player for a result that is not shown yet. */
  unshownPay: number;
  /** The last result on this screen that was checked, which may be of an earlier round. */
  checked: { view: TableView; verdict: NonNullable<TableState["fairness"]["verdict"]> } | null;
}

export function ownSqueeze({ squeeze, guest, role }: Presented): ShownSqueeze | null {
  return role === "player" && squeeze?.holder.id === guest ? squeeze : null;
}

const NEXT_CARD_MS = 170;
/** These two match the animations in hands.css and playing-card.css. */
const SLIDE_MS = 420;
const TURN_MS = 420;
/** A hand that was squeezed stays in front of its holder for this long once it is open. */
const OPENED_MS = 500;
/** The least that a result stays up when the table has already moved on. */
const RESULT_MS = 1_500;

function dealtPositions(view: TableView | null): Position[] {
  return POSITIONS.filter((position) => view && cardAt(view.hands, position));
}

/** The view as it stood before the card at `next` was seen. */
function viewBefore(view: TableView, next: Position): TableView {
  const { results } = view.currentShoe;
  return {
    ...view,
    phase: PHASE_OF_POSITION[next],
    deadline: null,
    due: null,
    decisions: decisionsOf(handsBefore(view.hands, next)),
    result: null,
    payouts: null,
    closed: false,
    currentShoe: { ...view.currentShoe, results: view.result ? results.slice(0, -1) : results },
  };
}

/** A heat's round is paid with new stacks, and perhaps new seats and chips, any of which would give its result away. */
function withHeatBefore(state: TableState, before: TableState | undefined): TableState {
  const { view, you, guest } = state;
  if (!view || !isHeatOn(before?.view?.heat)) return state;
  const { heat, contest, seating, pending } = before.view;
  const seat = seatInHeat(heat, guest);
  const paid = you?.settlement?.paid ?? 0;
  return {
    ...state,
    role: before.role,
    view: { ...view, heat, seating, pending, ...(contest && { contest }) },
    you: you && seat ? { ...you, balance: seat.balance - slipTotal(you.bets) + paid } : you,
  };
}

/** Whether this is still the payment from before a correction. The new one comes in a message of its own. */
function isOutdated({ bets }: Settlement, { repaid, offers, hands }: TableView): boolean {
  if (!repaid) return false;
  // Not by amounts, since the host may have changed the pays since.
  const showdown = showdownOf(hands);
  return offers.some(({ bet, lines }) =>
    bets.some((each) => each.bet === bet && each.outcome !== outcomeOf(lines, showdown)),
  );
}

/** Deals a round out at a pace that people can follow, however fast the server went. */
export class Presenter {
  readonly $state: WritableAtom<Presented>;
  /** The newest state of the round on screen. */
  #shown: TableState;
  #latest: TableState;
  /** By round, the last state before its payment. */
  readonly #unpaid = new Map<number, TableState>();
  #faces: Faces = {};
  #squeeze: (HeldHand & { isOpen?: true }) | null = null;
  #resultShownAt: number | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(state: TableState) {
    this.$state = atom<Presented>({
      ...state,
      faces: {},
      squeeze: null,
      isBehind: false,
      unshownPay: 0,
      checked: null,
    });
    this.#shown = state;
    this.#latest = state;
  }

  receive(state: TableState, events: readonly TableEvent[]): void {
    const isNewRound = state.view?.round !== this.#latest.view?.round;
    const isOnScreen = state.view?.round === this.#shown.view?.round;
    const isRepaid = isOnScreen && state.view?.repaid !== this.#shown.view?.repaid;
    if (state.view?.result && (isNewRound || !this.#latest.view?.result))
      this.#unpaid.set(state.view.round, this.#latest);
    this.#latest = state;
    // A round that comes without events was joined midway, and is shown as it stands. So is one that was paid again.
    if ((isNewRound && events.length === 0) || isRepaid) this.#showLatest(true);
    else if (isOnScreen) this.#shown = state;
    // A correction can take a third card off the table.
    const dealt = dealtPositions(this.#shown.view);
    for (const position of POSITIONS) if (!dealt.includes(position)) delete this.#faces[position];
    if (this.#timer === undefined) this.#step();
    else this.#present();
  }

  stop(): void {
    this.#wait(null);
  }

  #showLatest(asItStands = false): void {
    this.#wait(null);
    this.#shown = this.#latest;
    this.#faces = {};
    this.#squeeze = null;
    this.#resultShownAt = null;
    const { view } = this.#latest;
    for (const round of this.#unpaid.keys()) if (round !== view?.round) this.#unpaid.delete(round);
    if (!asItStands || !view) return;
    this.#lay(dealtPositions(view), "up", 0);
    this.#lay(faceDown(view), "down", 0);
  }

  #lay(positions: readonly Position[], face: Face, takesMs: number): number {
    for (const position of positions) this.#faces[position] = face;
    return takesMs;
  }

  #unseen(): Position[] {
    return dealtPositions(this.#shown.view).filter((position) => this.#faces[position] !== "up");
  }

  #wait(ms: number | null): void {
    clearTimeout(this.#timer);
    this.#timer = ms === null ? undefined : setTimeout(() => this.#step(), ms);
  }

  #step(): void {
    for (const position of POSITIONS) if (this.#faces[position] === "turning") this.#faces[position] = "up";
    if (this.#squeeze?.isOpen) this.#squeeze = null;
    if (this.#squeeze?.positions.every((position) => this.#faces[position] === "up")) {
      this.#squeeze.isOpen = true;
      this.#wait(OPENED_MS);
    } else this.#wait(this.#move());
    this.#present();
  }

  /** Makes the next move, and returns how long it takes, or null if there is none to make. */
  #move(): number | null {
    const hasMovedOn = this.#latest !== this.#shown;
    const result = this.#shown.view?.result;
    // A void round has nothing left to show.
    if (this.#unseen().length > 0 && (result || !hasMovedOn)) return this.#deal(hasMovedOn);
    if (result) this.#resultShownAt ??= Date.now();
    if (!hasMovedOn) return null;
    const leftMs = this.#resultShownAt === null ? 0 : this.#resultShownAt + RESULT_MS - Date.now();
    if (leftMs > 0) return Math.min(leftMs, RESULT_MS);
    this.#showLatest();
    return this.#move();
  }

  /** Null while it waits for the guest who holds a hand. */
  #deal(hurry: boolean): number | null {
    const view = this.#shown.view as TableView;
    const unseen = this.#unseen();
    const phase = PHASE_OF_POSITION[unseen[0] as Position];
    const isInPhase = (position: Position): boolean => PHASE_OF_POSITION[position] === phase;
    const inShoe = unseen.filter((position) => isInPhase(position) && !this.#faces[position]);
    if (inShoe.length > 0) {
      if (hurry) return this.#lay(inShoe, "down", NEXT_CARD_MS);
      return this.#lay(inShoe.slice(0, 1), "down", inShoe.length > 1 ? NEXT_CARD_MS : SLIDE_MS);
    }
    const turned = unseen.filter((position) => isInPhase(position) && !faceDown(view).includes(position));
    const players = turned.filter((position) => sideOf(position) === "player");
    if (turned.length > 0) return this.#lay(hurry || players.length === 0 ? turned : players, "turning", TURN_MS);
    const hand = heldHand(view) as HeldHand;
    const positions = POSITIONS.filter((position) => isInPhase(position) && sideOf(position) === hand.side);
    this.#squeeze = { ...hand, positions };
    this.#lay(hand.positions, "held", 0);
    return null;
  }

  #present(): void {
    const [next] = this.#unseen();
    const held = withHeatBefore(this.#shown, next && this.#unpaid.get(this.#shown.view?.round ?? 0));
    let { view, you } = held;
    if (view && this.#latest.view) {
      const { chat, chatMuted, muted, crowd } = this.#latest.view;
      const seen = next ? viewBefore(view, next) : view;
      view = { ...seen, phase: shownPhase(seen), chat, chatMuted, muted, crowd };
    }
    const unshownPay = view?.result ? 0 : (you?.settlement?.paid ?? 0);
    if (you && !view?.result) you = { ...you, settlement: null, balance: Math.max(0, you.balance - unshownPay) };
    if (view && you?.settlement && isOutdated(you.settlement, view)) you = { ...you, settlement: null };
    const hand = this.#squeeze;
    const isHeld = hand?.positions.some((position) => this.#faces[position] === "held");
    const until = isHeld && this.#latest.status === "live" ? (this.#shown.view?.deadline ?? null) : null;
    const isBehind = next !== undefined || this.#latest !== this.#shown;
    const { verdict } = this.#shown.fairness;
    this.$state.set({
      ...this.#latest,
      ...(held !== this.#shown && { role: held.role }),
      view,
      you,
      fairness: { ...this.#latest.fairness, verdict: view?.result ? verdict : null },
      checked: view?.result && verdict ? { view, verdict } : this.$state.get().checked,
      faces: { ...this.#faces },
      squeeze: hand && { side: hand.side, holder: hand.holder, positions: hand.positions, until },
      isBehind,
      unshownPay,
    });
  }
}
