import { type Heat, isHeatOn } from "@baccarat/shared";

/** As many as stay readable across a room. */
function heatsAPage(seats: number): number {
  return seats <= 9 ? 6 : seats <= 20 ? 3 : 1;
}

/**
 * The heats that a wall shows at its `turn`, from 0. A stage of several pages has those in play first, then those
 * that wait, and comes back to its first page after each of the others.
 */
export function pageOfHeats(heats: readonly Heat[], turn: number): { heats: Heat[]; page: number; pages: number } {
  const size = heatsAPage(Math.max(...heats.map(({ seats }) => seats.length)));
  const pages = Math.ceil(heats.length / size);
  if (pages <= 1) return { heats: [...heats], page: 1, pages };
  const urgency = (heat: Heat): number => (heat.state === "waiting" ? 1 : isHeatOn(heat) ? 0 : 2);
  const page = turn % 2 === 0 ? 1 : 2 + (((turn - 1) / 2) % (pages - 1));
  const ordered = [...heats].sort((a, b) => urgency(a) - urgency(b));
  return { heats: ordered.slice((page - 1) * size, page * size), page, pages };
}
