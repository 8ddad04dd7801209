import {
  cardAt,
  cardsInOrder,
  dealRound,
  decisionsOf,
  outcomeOf,
  PHASE_OF_POSITION,
  POSITIONS,
  type Position,
  type Settlement,
  type Side,
  showdownOf,
  shownPhase,
  sideOf,
  type TableEvent,
  type TableView,
} from "@baccarat/shared";
import { atom, type WritableAtom } from "nanostores";
import type { TableState } from "../../connection/table-connection.ts";
import type { Face, Faces } from "../../felt/faces.ts";

/** The table as the screen may show it. Nothing in it follows from a card that is not yet face up. */
export interface Presented extends TableState {
  faces: Faces;
  /** The cards in the player's hands, and when they turn by themselves, by this device's clock. */
  squeeze: { positions: Position[]; until: number } | null;
  /** The server has dealt or settled something that is not shown yet. */
  isBehind: boolean;
  /** What this table has paid the player for a result that is not shown yet. */
  unshownPay: number;
  /** The last result on this screen that was checked, which may be of an earlier round. */
  checked: { view: TableView; verdict: NonNullable<TableState["fairness"]["verdict"]> } | null;
}

const NEXT_CARD_MS = 170;
/** These two match the animations in hands.css and playing-card.css. */
const SLIDE_MS = 420;
const TURN_MS = 420;
/** The least that a result stays up when the table has already moved on. */
const RESULT_MS = 1_500;

function dealtPositions(view: TableView | null): Position[] {
  return POSITIONS.filter((position) => view && cardAt(view.hands, position));
}

/** The view as it stood before the card at `next` was seen. */
function viewBefore(view: TableView, next: Position): TableView {
  const seen = dealRound(cardsInOrder(view.hands).slice(0, dealtPositions(view).indexOf(next)));
  const { results } = view.currentShoe;
  return {
    ...view,
    phase: PHASE_OF_POSITION[next],
    deadline: null,
    due: null,
    decisions: decisionsOf(seen),
    result: null,
    payouts: null,
    closed: false,
    currentShoe: { ...view.currentShoe, results: view.result ? results.slice(0, -1) : results },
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
  #faces: Faces = {};
  #squeeze: Presented["squeeze"] = null;
  #dealBeganAt = 0;
  #resultShownAt: number | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** The timer waits only for the player, so a change may cut it short. */
  #isWaitingForSqueeze = false;

  /** `squeezes` names the hands whose cards this viewer wants to turn over in person. */
  constructor(
    state: TableState,
    private readonly squeezes: (state: TableState) => readonly Side[] = () => [],
  ) {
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
    this.#latest = state;
    // A round that comes without events was joined midway, and is shown as it stands. So is one that was paid again.
    if ((isNewRound && events.length === 0) || isRepaid) this.#showLatest("up");
    else if (isOnScreen) this.#shown = state;
    // A correction can take a third card off the table.
    const dealt = dealtPositions(this.#shown.view);
    for (const position of POSITIONS) if (!dealt.includes(position)) delete this.#faces[position];
    if (this.#timer === undefined || this.#isWaitingForSqueeze) this.#step();
    else this.#present();
  }

  /** Turns over cards that were held for squeezing. */
  turn(positions: readonly Position[]): void {
    const held = positions.filter((position) => this.#faces[position] === "held");
    if (held.length === 0) return;
    this.#wait(this.#lay(held, "turning", TURN_MS));
    this.#present();
  }

  stop(): void {
    this.#wait(null);
  }

  #showLatest(face?: "up"): void {
    this.#wait(null);
    this.#shown = this.#latest;
    this.#faces = {};
    this.#squeeze = null;
    this.#resultShownAt = null;
    if (face) this.#lay(dealtPositions(this.#latest.view), face, 0);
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
    this.#isWaitingForSqueeze = false;
    this.#timer = ms === null ? undefined : setTimeout(() => this.#step(), ms);
  }

  #step(): void {
    for (const position of POSITIONS) if (this.#faces[position] === "turning") this.#faces[position] = "up";
    if (this.#squeeze?.positions.every((position) => !this.#unseen().includes(position))) this.#squeeze = null;
    this.#wait(this.#move());
    const faces = Object.values(this.#faces);
    this.#isWaitingForSqueeze = faces.includes("held") && !faces.includes("turning");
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

  #deal(hurry: boolean): number {
    const unseen = this.#unseen();
    const phase = PHASE_OF_POSITION[unseen[0] as Position];
    const lying = (face: Face | undefined): Position[] =>
      unseen.filter((position) => PHASE_OF_POSITION[position] === phase && this.#faces[position] === face);
    const inShoe = lying(undefined);
    const down = lying("down");
    if (inShoe.length > 0) {
      if (down.length === 0) this.#dealBeganAt = Date.now();
      if (hurry) return this.#lay(inShoe, "down", NEXT_CARD_MS);
      return this.#lay(inShoe.slice(0, 1), "down", inShoe.length > 1 ? NEXT_CARD_MS : SLIDE_MS);
    }
    const until = this.#dealBeganAt + (this.#shown.view?.timing.cardMs ?? 0) - 2 * TURN_MS;
    const squeezed = hurry || until <= Date.now() ? [] : this.squeezes(this.#shown);
    const plain = down.filter((position) => !squeezed.includes(sideOf(position)));
    const [first] = plain;
    if (first)
      return this.#lay(
        plain.filter((each) => hurry || sideOf(each) === sideOf(first)),
        "turning",
        TURN_MS,
      );
    if (squeezed.length === 0) return this.#lay(lying("held"), "turning", TURN_MS);
    if (down.length > 0) this.#squeeze = { positions: [...lying("held"), ...down], until };
    return this.#lay(down, "held", until - Date.now());
  }

  #present(): void {
    const [next] = this.#unseen();
    let { view, you } = this.#shown;
    if (view && this.#latest.view) {
      const { chat, chatMuted, muted, crowd } = this.#latest.view;
      const seen = next ? viewBefore(view, next) : view;
      view = { ...seen, phase: shownPhase(seen), chat, chatMuted, muted, crowd };
    }
    const unshownPay = view?.result ? 0 : (you?.settlement?.paid ?? 0);
    if (you && !view?.result) you = { ...you, settlement: null, balance: Math.max(0, you.balance - unshownPay) };
    if (view && you?.settlement && isOutdated(you.settlement, view)) you = { ...you, settlement: null };
    const isBehind = next !== undefined || this.#latest !== this.#shown;
    const { verdict } = this.#shown.fairness;
    this.$state.set({
      ...this.#latest,
      view,
      you,
      fairness: { ...this.#latest.fairness, verdict: view?.result ? verdict : null },
      checked: view?.result && verdict ? { view, verdict } : this.$state.get().checked,
      faces: { ...this.#faces },
      squeeze: this.#squeeze,
      isBehind,
      unshownPay,
    });
  }
}
