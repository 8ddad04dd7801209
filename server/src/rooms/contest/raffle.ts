import { randomInt } from "node:crypto";
import { CHIP, type Contest, personOf, type RaffleDraw, Refusal } from "@baccarat/shared";
import type { SnapshotRow } from "../../store/records.ts";
import { readDraws, wholeSnapshot } from "../../store/repositories/contests.ts";
import { readGuests } from "../../store/repositories/guests.ts";
import { RoomChange } from "../../store/repositories/room-change.ts";
import type { Store } from "../../store/store.ts";
import { commitWithRetry } from "../commit.ts";
import { canPlay } from "../guests.ts";

const MOST_DRAWS = 200;

/** A ticket for each whole chip that play alone would have left them, so rebuys and grants buy none. */
function drawTicket(entrants: SnapshotRow[], { startingBalance }: Contest): Omit<RaffleDraw, "at"> {
  const ticketsOf = ({ net }: SnapshotRow): number => Math.max(0, Math.floor((startingBalance + net) / CHIP));
  const total = entrants.reduce((sum, entrant) => sum + ticketsOf(entrant), 0);
  if (total === 0) throw new Refusal("raffle-empty");
  const ticket = randomInt(total) + 1;
  let counted = 0;
  const winner = entrants.find((entrant) => {
    counted += ticketsOf(entrant);
    return counted >= ticket;
  }) as SnapshotRow;
  return { ...personOf(winner), ...(winner.namesake && { namesake: true }), tickets: ticketsOf(winner), total, ticket };
}

/** Draws among the ranked guests who have not won yet. A draw's `number` makes it safe to ask for twice. */
export async function drawRaffle(store: Store, room: string, contest: Contest, number?: number): Promise<RaffleDraw> {
  if (contest.state !== "ended") throw new Refusal("contest-on");
  let draw: RaffleDraw | undefined;
  await commitWithRetry(store, async () => {
    const draws = await readDraws(store, room, contest.number);
    draw = number ? draws[number - 1] : undefined;
    if (draw) return null;
    if (number && number > draws.length + 1) throw new Refusal("not-found", { what: "draw" });
    if (draws.length >= MOST_DRAWS) throw new Refusal("room-full", { limit: MOST_DRAWS, kind: "draws" });
    const entrants: SnapshotRow[] = [];
    for await (const rows of wholeSnapshot(store, room, contest.number)) {
      const ids = rows.map(({ id }) => id);
      const guests = await readGuests(store, room, ids);
      const isIn = ({ id, rank }: SnapshotRow, index: number): boolean =>
        rank !== null && !!guests[index] && canPlay(guests[index]) && !draws.some((won) => won.id === id);
      entrants.push(...rows.filter(isIn));
    }
    const change = new RoomChange(room);
    draw = { ...drawTicket(entrants, contest), at: change.at };
    return change
      .addDraw(contest.number, draws, draw)
      .log({ action: "contest:draw", player: draw.id, details: { contest: contest.number } });
  });
  return draw as RaffleDraw;
}
