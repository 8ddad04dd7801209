import { isDeepStrictEqual } from "node:util";
import { type Answer, MAX_SHARES, slipTotal } from "@baccarat/shared";
import type { StoredSeat, TableSecrets } from "../store/records.ts";
import type { Draft } from "./draft.ts";

// Whose devices are asked for a share. One that has held the table up is left out for a while, so none can do so often.

const GUESTS_REMEMBERED = 64;
/** So nobody is left out for more than 15 rounds. */
const MOST_MISSES = 5;

function inRotation(guests: string[], round: number, count: number): string[] {
  if (guests.length <= count) return guests;
  const first = (round * count) % guests.length;
  return [...guests.slice(first, first + count), ...guests.slice(0, count)].slice(0, count);
}

export function guestsToAsk({ state, view, moment }: Draft): string[] {
  const { round, secret, silent = [] } = view;
  const bettors: string[] = [];
  const others: string[] = [];
  for (const guest of state.seats.keys()) {
    if (!moment.givesShares?.(guest) || silent.includes(guest)) continue;
    if ((state.secrets.misses?.[guest]?.askFrom ?? 0) > round) continue;
    // In a secret round the order must not tell who has bet.
    const isBettor = !secret && slipTotal(state.slips.get(guest)?.bets ?? {}) > 0;
    (isBettor ? bettors : others).push(guest);
  }
  const first = inRotation(bettors, round, MAX_SHARES);
  return [...first, ...inRotation(others, round, MAX_SHARES - first.length)];
}

function setSilent(draft: Draft, silent: string[]): void {
  if (!isDeepStrictEqual(silent, draft.view.silent ?? [])) draft.emit({ type: "silenceChanged", silent });
}

/** A share that was listed and not revealed counts as two misses, since it also costs everyone their green shield. */
export function noteAnswers(
  draft: Draft,
  asked: string[],
  { commitments, shares }: NonNullable<TableSecrets["exchange"]>,
): void {
  const { round, silent = [] } = draft.view;
  const misses = new Map(Object.entries(draft.state.secrets.misses ?? {}));
  for (const guest of asked) {
    const change = shares[guest] ? -1 : commitments[guest] ? 2 : 1;
    const count = Math.min(MOST_MISSES, (misses.get(guest)?.count ?? 0) + change);
    misses.delete(guest);
    if (count > 0) misses.set(guest, { count, askFrom: change < 0 ? 0 : round + 2 ** (count - 1) });
  }
  draft.changeSecrets({ misses: Object.fromEntries([...misses].slice(-GUESTS_REMEMBERED)) });
  const stillSeated = silent.filter((guest) => draft.state.seats.has(guest));
  setSilent(draft, [...stillSeated, ...asked.filter((guest) => !shares[guest])].slice(-GUESTS_REMEMBERED));
}

export function takeOffer(draft: Draft, { id }: StoredSeat): Answer {
  setSilent(draft, draft.view.silent?.filter((guest) => guest !== id) ?? []);
  return { ok: true };
}
