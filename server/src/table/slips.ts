import { isDeepStrictEqual } from "node:util";
import {
  type Answer,
  type Bet,
  backsAHand,
  betsInTurn,
  bettingOrder,
  checkPlay,
  checkSlip,
  checkTurn,
  isBettingOpen,
  isHeatOn,
  mostWon,
  type Payout,
  type Payouts,
  type Refused,
  type RoundRecord,
  refuse,
  resultOf,
  type Slip,
  type Stakes,
  seatInHeat,
  seatsAt,
  settleSlip,
  showdownOf,
  slipTotal,
  type TableView,
} from "@baccarat/shared";
import type { StoredRound, StoredSeat } from "../store/records.ts";
import type { FinishedRound } from "../store/table-state.ts";
import type { Draft } from "./draft.ts";
import { fixedSlips, openedExchange } from "./exchange.ts";
import { hasTag } from "./step.ts";

/** The payouts that a frame lists where seats are unlimited. */
const TOP_PAYOUTS = 10;

/** Replaces a slip and moves only the difference, to or from the table's escrow. */
export function replaceSlip(draft: Draft, who: StoredSeat, bets: Slip, rev?: number, isSecret = false): void {
  const standing = draft.state.slips.get(who.id);
  const more = slipTotal(bets) - slipTotal(standing?.bets ?? {});
  const reserved = mostWon(bets, draft.view.offers);
  draft.journal.record(more > 0 ? "stake" : "return", who.id, Math.abs(more), draft.view.round);
  draft.journal.reserve(reserved - (standing?.reserved ?? 0));
  const isStillReady = standing?.ready && isDeepStrictEqual(standing.bets, bets);
  draft.setSlip(who.id, {
    who,
    bets,
    rev: rev ?? standing?.rev ?? 0,
    reserved,
    ...(isStillReady && { ready: true }),
    ...(isSecret && { secret: true }),
  });
  if (standing?.ready) draft.seatsChanged = true;
}

function checkBetting({ view }: Draft, guest: string): Refused | null {
  return checkPlay(view) ?? (hasTag(view, "takesBets") ? checkTurn(view, guest) : refuse("betting-closed"));
}

/** A slip that backs neither hand must leave enough for its forfeit. */
function checkHeatSlip({ view }: Draft, guest: string, bets: Slip, isSecret: boolean): Refused | null {
  const seat = isHeatOn(view.heat) ? seatInHeat(view.heat, guest) : undefined;
  if (isSecret && !seat?.secretBets) return refuse("no-secret-bets");
  const needed = slipTotal(bets) + (backsAHand(bets) ? 0 : view.limits.min);
  return seat && needed > seat.balance ? refuse("insufficient-chips", { needed, available: seat.balance }) : null;
}

export function takeReady(draft: Draft, who: StoredSeat): Answer {
  const refused = draft.view.dealWhenReady || betsInTurn(draft.view) ? checkBetting(draft, who.id) : refuse("no-ready");
  if (refused) return refused;
  draft.setSlip(who.id, { who, bets: {}, rev: 0, ...draft.state.slips.get(who.id), ready: true });
  // The seating shows who is ready.
  draft.seatsChanged = true;
  return { ok: true };
}

export function isEveryoneReady({ state: { seats, slips }, view, moment }: Draft): boolean {
  // Missing a round costs a heat's player chips, so even one who is away gets the clock.
  if (isHeatOn(view.heat)) return bettingOrder(view.heat).every(({ id }) => slips.get(id)?.ready);
  let isAnyoneReady = false;
  for (const guest of seats.keys()) {
    if (slips.get(guest)?.ready) isAnyoneReady = true;
    else if (moment.isAwaited?.(guest, view.round) ?? true) return false;
  }
  return isAnyoneReady;
}

export function takeSlip(draft: Draft, who: StoredSeat, sent: { bets: Slip; rev?: number; secret?: boolean }): Answer {
  const { bets, rev } = sent;
  const isSecret = sent.secret === true && slipTotal(bets) > 0;
  const { funds } = draft.moment;
  const closed = checkBetting(draft, who.id);
  if (closed) return closed;
  const standing = draft.state.slips.get(who.id);
  if (standing && rev !== undefined && rev <= standing.rev) return refuse("superseded");
  const refused = checkSlip(bets, draft.view.offers) ?? checkHeatSlip(draft, who.id, bets, isSecret);
  if (refused) return refused;
  // Until the store has found some account short, every slip is tried.
  if (funds?.size) {
    const available = draft.journal.balanceOf(who.id, funds) + slipTotal(standing?.bets ?? {});
    if (slipTotal(bets) > available) return refuse("insufficient-chips", { needed: slipTotal(bets), available });
    const toReserve = mostWon(bets, draft.view.offers) - (standing?.reserved ?? 0);
    if (!draft.journal.canReserve(toReserve, funds)) return refuse("too-many-chips");
  }
  replaceSlip(draft, who, bets, rev, isSecret);
  return { ok: true };
}

export function currentStakes({ state, view }: Draft, isOpen = isBettingOpen(view)): Stakes {
  const stakes: Stakes = { totals: {}, bettors: 0, bySeat: {} };
  for (const { who, bets, secret } of state.slips.values()) {
    const names = Object.keys(bets) as Bet[];
    if (names.length === 0) continue;
    stakes.bettors++;
    if (secret) stakes.secretSeats = [...(stakes.secretSeats ?? []), who.seat];
    if (secret && isOpen) continue;
    for (const bet of names) stakes.totals[bet] = (stakes.totals[bet] ?? 0) + (bets[bet] ?? 0);
    // Stakes stay locked after their owner leaves, and must not show as the next sitter's.
    if (seatsAt(view) !== null && state.seats.get(who.id)?.seat === who.seat) stakes.bySeat[who.seat] = bets;
  }
  return stakes;
}

export function publishStakes(draft: Draft, isOpen?: boolean): void {
  const stakes = currentStakes(draft, isOpen);
  if (!isDeepStrictEqual(stakes, draft.view.stakes)) draft.emit({ type: "stakesChanged", stakes });
}

/** Of a round whose slips have been settled. */
export function payoutsOf({ state, view }: Draft): Payouts {
  const payouts: Payout[] = [];
  for (const { who, settlement } of state.slips.values()) {
    if (settlement) payouts.push({ ...who, staked: settlement.staked, net: settlement.net });
  }
  const listAll = seatsAt(view) !== null;
  const winners = payouts.filter(({ net }) => net > 0);
  const listed = (listAll ? payouts : winners).sort((a, b) => b.net - a.net || a.seat - b.seat);
  return {
    top: listAll ? listed : listed.slice(0, TOP_PAYOUTS),
    winners: winners.length,
    won: winners.reduce((sum, { net }) => sum + net, 0),
  };
}

export function secrecyOf({ secret, contest }: TableView): { secretIn?: number } {
  return secret && contest ? { secretIn: contest.number } : {};
}

/** Pays every slip, or returns it if there is a `voidReason`, and writes the round into the records. */
export function closeRound(draft: Draft, voidReason?: string): StoredRound {
  const { id: table, name: tableName, round, hands, corrections, offers, currentShoe } = draft.view;
  const showdown = voidReason === undefined ? showdownOf(hands) : null;
  const record: RoundRecord = {
    round,
    at: draft.moment.now,
    ...hands,
    winner: showdown && resultOf(hands).winner,
    ...(voidReason !== undefined && { voidReason }),
    ...(corrections.length > 0 && { corrections }),
  };
  const played = {
    table,
    tableName,
    shoe: currentShoe.number,
    ...record,
  };
  const settlements: FinishedRound["settlements"] = [];
  const staked = new Set<Bet>();
  for (const [guest, slip] of draft.state.slips) {
    const settlement = settleSlip(slip.bets, offers, showdown);
    if (settlement.staked === 0) continue;
    const won = settlement.bets.reduce((sum, bet) => sum + bet.won, 0);
    const returned = settlement.paid - won;
    draft.journal.reserve(-(slip.reserved ?? 0));
    draft.journal.record("return", guest, returned, round);
    draft.journal.record("lose", guest, settlement.staked - returned, round);
    draft.journal.record("win", guest, won, round);
    if (showdown) draft.journal.qualify(guest);
    draft.setSlip(guest, { ...slip, settlement });
    settlements.push([guest, settlement]);
    for (const { bet } of settlement.bets) staked.add(bet);
  }
  const terms = offers.filter(({ bet }) => staked.has(bet)).map(({ bet, lines }) => ({ bet, lines }));
  const exchange = openedExchange(draft);
  const stored: StoredRound = { ...record, ...(terms.length > 0 && { terms }), ...(exchange && { exchange }) };
  const fixed = exchange && { ...fixedSlips(draft), ...secrecyOf(draft.view) };
  draft.rounds.push({ record: stored, played, settlements, ...(fixed && { fixed }), ...secrecyOf(draft.view) });
  return stored;
}
