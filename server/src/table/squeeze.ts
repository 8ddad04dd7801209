import {
  faceDown,
  type HeldHand,
  heldHand,
  type Person,
  type Position,
  SIDES,
  type Side,
  type Squeeze,
  squeezeMs,
  unturned,
} from "@baccarat/shared";
import type { StoredSlip } from "../store/records.ts";
import type { Draft } from "./draft.ts";

// Who holds each hand of a virtual round, and which cards they have turned.

const HOLDERS_REMEMBERED = 40;

/** The biggest stake among those who can hold it. Of level stakes, whoever has gone longest without. */
function holderOf({ state, moment }: Draft, side: Side): Person | null {
  const { holders = [] } = state.secrets;
  const stakeOf = (slip?: StoredSlip): number => slip?.bets[side] ?? 0;
  let best: StoredSlip | undefined;
  for (const slip of state.slips.values()) {
    const { id, bot } = slip.who;
    const lead = stakeOf(slip) - stakeOf(best);
    const isBetter = lead > 0 || (lead === 0 && best && holders.indexOf(id) < holders.indexOf(best.who.id));
    if (isBetter && !bot && state.seats.has(id) && moment.mayHold?.(id)) best = slip;
  }
  if (!best) return null;
  const { seat: _seat, ...person } = best.who;
  return person;
}

/** In a secret round nobody holds a hand, since that would give a stake away. */
export function chooseHolders(draft: Draft): void {
  const { squeeze, secret } = draft.view;
  if (!squeeze || secret) return;
  const [player, banker] = SIDES.map((side) => holderOf(draft, side));
  const people = [player, banker?.id === player?.id ? null : banker].filter((person) => !!person);
  if (people.length === 0) return;
  const ids = people.map(({ id }) => id);
  const earlier = (draft.state.secrets.holders ?? []).filter((id) => !ids.includes(id));
  draft.changeSecrets({ holders: [...earlier, ...ids].slice(-HOLDERS_REMEMBERED) });
  draft.emit({
    type: "squeezeChanged",
    squeeze: { player: player?.id ?? null, banker: banker?.id ?? null, turned: [], people },
  });
}

/** The dealer turns each hand that nobody holds as it comes. Each holder gets their own time, and after the last none is left. */
function changeSqueeze(draft: Draft, change: Partial<Squeeze>, before: HeldHand | null = heldHand(draft.view)): void {
  const { hands, timing, deadline } = draft.view;
  if (!draft.view.squeeze) return;
  const changed = { hands, squeeze: { ...draft.view.squeeze, ...change } };
  const byDealer = unturned(changed).filter((position) => !faceDown(changed).includes(position));
  const squeeze = { ...changed.squeeze, turned: [...changed.squeeze.turned, ...byDealer] };
  if (byDealer.length + Object.keys(change).length > 0) draft.emit({ type: "squeezeChanged", squeeze });
  const after = heldHand(draft.view);
  if (deadline === null || after?.side === before?.side) return;
  draft.emit({ type: "deadlineChanged", deadline: draft.moment.now + (after ? squeezeMs(timing) : 0) });
}

/** For the cards that have just been dealt. */
export function handOutCards(draft: Draft): void {
  changeSqueeze(draft, {}, null);
}

export function turnCard(draft: Draft, position: Position): void {
  const turned = draft.view.squeeze?.turned ?? [];
  if (!turned.includes(position)) changeSqueeze(draft, { turned: [...turned, position] });
}

/** For a phase that is being left, whose clock no longer matters. */
export function turnRest(draft: Draft): void {
  const { squeeze } = draft.view;
  const rest = unturned(draft.view);
  if (!squeeze || rest.length === 0) return;
  draft.emit({ type: "squeezeChanged", squeeze: { ...squeeze, turned: [...squeeze.turned, ...rest] } });
}

/** For the rest of the round, so that nobody is waited for twice. */
export function takeCardsBack(draft: Draft, guest: string | undefined): void {
  const { squeeze } = draft.view;
  const sides = SIDES.filter((side) => squeeze?.[side] === guest);
  const people = squeeze?.people.filter(({ id }) => id !== guest) ?? [];
  changeSqueeze(draft, { ...Object.fromEntries(sides.map((side) => [side, null])), people });
}

export function goneHolder({ view, state, moment }: Draft): string | undefined {
  return view.squeeze?.people.find(({ id }) => !state.seats.has(id) || moment.hasLetGo?.(id))?.id;
}
