import { type Contest, type Heat, isTournamentOn, type Person, personOf, Refusal, seatInHeat } from "@baccarat/shared";
import { decide } from "../../contest/decide.ts";
import { renamed, withdrawn } from "../../contest/heat.ts";
import { newSeat } from "../../contest/stages.ts";
import { readContest } from "../../store/repositories/contests.ts";
import { readGuest } from "../../store/repositories/guests.ts";
import { readHeat, readHeatOf, readHeats } from "../../store/repositories/heats.ts";
import { hasNamesake } from "../../store/repositories/namesakes.ts";
import { RoomChange } from "../../store/repositories/room-change.ts";
import { readWallet } from "../../store/repositories/wallets.ts";
import type { Store } from "../../store/store.ts";
import { commitWithRetry } from "../commit.ts";
import { requireGuest } from "../guests.ts";
import { ignoreRefusal, requireFound } from "../refusals.ts";
import { changeContest } from "./steps.ts";
import { isLevel, level } from "./tournament.ts";

// What a host may do to a tournament's heats. Each is safe to repeat.

/** `plan` returns whether it has added anything to the commit. */
function changeHeats(
  store: Store,
  room: string,
  number: number,
  plan: (contest: Contest, change: RoomChange) => Promise<boolean>,
): Promise<boolean> {
  return changeContest(store, room, async () => {
    const contest = await readContest(store, room);
    const change = new RoomChange(room);
    if (contest?.number === number && !contest.heats) throw new Refusal("not-found", { what: "heat" });
    const next = contest?.number === number && decide({ contest, now: change.at }, { type: "HEATS_CHANGED" })?.contest;
    if (!next) throw new Refusal("contest-over");
    return (await plan(contest, change)) ? change.setContest(contest, next) : null;
  });
}

const detailsOf = ({ contest, stage, number }: Heat): Record<string, number> => ({ contest, stage, heat: number });
const hasYetToPlay = ({ state, stage, roundsPlayed }: Heat): boolean =>
  stage === 1 && state === "waiting" && roundsPlayed === 0;

export async function startHeat(
  store: Store,
  room: string,
  which: Pick<Heat, "contest" | "stage" | "number">,
): Promise<void> {
  await changeHeats(store, room, which.contest, async (_, change) => {
    const heat = requireFound(await readHeat(store, room, which), "heat");
    if (heat.isStarted || heat.state !== "waiting") return false;
    change.setHeat(heat, { ...heat, isStarted: true }).log({ action: "heat:start", details: detailsOf(heat) });
    return true;
  });
}

export async function seatLatecomer(store: Store, room: string, number: number, id: string): Promise<Heat> {
  let joined: Heat | null = null;
  await changeHeats(store, room, number, async (contest, change) => {
    const guest = await requireGuest(store, room, id);
    joined = await readHeatOf(store, room, contest, id);
    if (joined) return false;
    if (!guest.player) throw new Refusal("unclaimed");
    if (guest.removed) throw new Refusal("not-found", { what: "player" });
    const [heat] = (await readHeats(store, room, number, 1))
      .filter((each) => hasYetToPlay(each) && each.seats.length < (contest.heats?.seats ?? 0))
      .sort((a, b) => a.seats.length - b.seats.length);
    if (!heat) throw new Refusal("no-heat-free");
    const entrant = { ...personOf(guest), ...((await hasNamesake(store, room, guest)) && { namesake: true as const }) };
    joined = { ...heat, seats: [...heat.seats, newSeat(contest, entrant, heat.seats.length + 1)] };
    const wallet = await readWallet(store, room, id);
    // While the tournament is starting, they may have stakes down, and are levelled with everyone else.
    if (contest.state === "running" && !isLevel(contest, wallet)) level(change, contest, id, wallet);
    change.setHeat(heat, joined, joined.seats).setEntrant(id, joined);
    change.log({ action: "heat:enter", player: id, details: detailsOf(heat) });
    return true;
  });
  return requireFound<Heat>(joined, "heat");
}

export async function withdrawPlayer(store: Store, room: string, number: number, id: string): Promise<void> {
  await changeHeats(store, room, number, async (contest, change) => {
    // A retired guest too, who may have been drawn before their player took up another.
    const guest = requireFound(await readGuest(store, room, id), "player");
    const heat = await readHeatOf(store, room, contest, id);
    const seat = seatInHeat(heat, id);
    // One who is out already keeps the place that they earned.
    if (!heat || !seat || seat.withdrawn || (heat.state === "ended" && !seat.advances)) return false;
    if (hasYetToPlay(heat)) {
      const seats = heat.seats.filter((each) => each !== seat).map((each, index) => ({ ...each, seat: index + 1 }));
      change.setHeat(heat, { ...heat, seats }, heat.seats).setEntrant(id, null);
    } else change.setHeat(heat, withdrawn(heat, id), [guest]);
    change.log({ action: "heat:withdraw", player: id, details: detailsOf(heat) });
    return true;
  });
}

/** For a guest who has been removed or has lost their player, who would otherwise forfeit every round and might still go through. */
export async function withdrawIfEntered(store: Store, room: string, id: string): Promise<void> {
  const contest = await readContest(store, room);
  if (contest?.heats && (contest.state === "starting" || contest.state === "running")) {
    await withdrawPlayer(store, room, contest.number, id).catch(ignoreRefusal);
  }
}

/** A heat that has a table is told by that table. */
export async function renameEntrant(store: Store, room: string, person: Person): Promise<void> {
  await commitWithRetry(store, async () => {
    const contest = await readContest(store, room);
    const heat = isTournamentOn(contest) ? await readHeatOf(store, room, contest, person.id) : null;
    return heat?.state === "waiting" ? new RoomChange(room).setHeat(heat, renamed(heat, person)) : null;
  });
}
