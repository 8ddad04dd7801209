import { isDeepStrictEqual } from "node:util";
import {
  backsAHand,
  type Heat,
  isBettingOpen,
  isCardPhase,
  isHeatOn,
  type Person,
  personOf,
  seatInHeat,
} from "@baccarat/shared";
import { judge, renamed, withdrawn, withMarker, withoutTable, withRound } from "../contest/heat.ts";
import { shuffleBy } from "../contest/shuffle.ts";
import { hasBegun, reportToContest } from "./contest.ts";
import type { Draft } from "./draft.ts";
import { fitSeats, hasStakesDown, seatHeat } from "./seats.ts";
import { replaceSlip } from "./slips.ts";

// A table's part in a tournament. While a heat is here, the table keeps its stacks and decides when it has ended.

/** How long an ended heat stays on show. A dealer's players have heard the result, and the next are waiting. */
const LONGEST_SHOW_MS = { auto: 8_000, dealer: 2_500 };

function showHeat(draft: Draft): void {
  const { heat } = draft.state;
  if (!isDeepStrictEqual(heat, draft.view.heat ?? null)) draft.emit({ type: "heatChanged", heat });
}

function setHeat(draft: Draft, heat: Heat): void {
  const before = draft.state.heat;
  if (!isDeepStrictEqual(heat, before)) draft.state.heat = heat;
  showHeat(draft);
  if (!isHeatOn(before) || heat.state !== "ended") return;
  const { id: table, timing, mode } = draft.view;
  const freeAt = draft.moment.now + Math.min(timing.resultMs, LONGEST_SHOW_MS[mode]);
  reportToContest(draft, { type: "HEAT_ENDED", table, freeAt });
}

function judged({ view, moment }: Draft, heat: Heat): Heat {
  return judge(heat, view.limits.min, shuffleBy(moment.newSeed));
}

/** Whether the contest has given the table a heat, changed it or taken it away, and the view has yet to show that. */
export function heatNews({ view, state }: Draft): { isNew: boolean } | null {
  if (state.heat === (view.heat ?? null) || isDeepStrictEqual(state.heat, view.heat)) return null;
  const nameOf = (heat?: Heat | null): string => `${heat?.contest} ${heat?.stage} ${heat?.number}`;
  return { isNew: isHeatOn(state.heat) && nameOf(state.heat) !== nameOf(view.heat) };
}

/** Shows the heat, and gives its players their seats. */
export function takeHeat(draft: Draft, isNew: boolean): void {
  showHeat(draft);
  const { heat } = draft.state;
  if (isNew && heat) seatHeat(draft, heat);
  else fitSeats(draft);
  // A round whose tournament was ended with its cards still out belongs to no later heat.
  if (isNew && draft.state.secrets.heatRound) draft.changeSecrets({ heatRound: undefined });
}

/** A withdrawal or a new minimum can decide a heat with no round played. Once bets are locked, that waits for the payment. */
export function reviewHeat(draft: Draft): void {
  const { view, state } = draft;
  if (!isHeatOn(state.heat) || view.sharesDue || isCardPhase(view) || view.contest?.state !== "running") return;
  const heat = judged(draft, state.heat);
  // In mid-turn the marker stays, since the order counts from it.
  setHeat(draft, view.phase === "betting" && view.turn !== undefined ? heat : withMarker(heat));
  if (!isBettingOpen(view)) return;
  for (const [guest, { who }] of state.slips) {
    if (hasStakesDown(draft, guest) && !seatInHeat(state.heat, guest)?.isPlaying) replaceSlip(draft, who, {});
  }
}

/** At the close. Nobody forfeits in a round that the tournament's end cut short. */
export function enterHeatRound(draft: Draft): void {
  const { view, state } = draft;
  const { heat } = state;
  if (!isHeatOn(heat) || !hasBegun(view)) return;
  const missed = heat.seats.filter(({ id, isPlaying }) => isPlaying && !backsAHand(state.slips.get(id)?.bets ?? {}));
  const forfeits = view.contest?.state === "running" ? missed.map(({ id }) => [id, view.limits.min]) : [];
  draft.changeSecrets({ heatRound: { heat, forfeits: Object.fromEntries(forfeits) } });
}

/** From the heat as it was at the close, so a round that is paid again counts once. */
export function countHeatRound(draft: Draft): void {
  const { heat: now, secrets, slips } = draft.state;
  if (!secrets.heatRound || !isHeatOn(now)) return;
  const { heat, forfeits } = secrets.heatRound;
  const played = withRound(heat, (guest) => {
    const slip = slips.get(guest);
    return { net: (slip?.settlement?.net ?? 0) - (forfeits[guest] ?? 0), wasSecret: slip?.secret === true };
  });
  const current = now.seats.reduce(
    (each, seat) => renamed(seat.withdrawn ? withdrawn(each, seat.id) : each, personOf(seat)),
    played,
  );
  setHeat(draft, withMarker(judged(draft, current)));
}

/** With the payment, since a void round does not count. */
export function takeForfeits(draft: Draft): void {
  if (!isHeatOn(draft.state.heat)) return;
  for (const [guest, amount] of Object.entries(draft.state.secrets.heatRound?.forfeits ?? {}))
    draft.forfeit(guest, amount);
}

export function renameInHeat(draft: Draft, person: Person): void {
  const { heat } = draft.state;
  if (isHeatOn(heat)) setHeat(draft, renamed(heat, person));
}

/** For a table that has closed. Its heat goes on at another. */
export function giveUpHeat(draft: Draft): void {
  const { heat, contest } = draft.state;
  if (isHeatOn(heat) && contest?.state === "running") setHeat(draft, withoutTable(heat));
  reportToContest(draft, { type: "TABLE_CLOSED", table: draft.view.id });
}
