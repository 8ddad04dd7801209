/**
 * Ranks guests as they are given to it, best first: 1, 1, 3. One who was removed has no rank, and displaces nobody.
 * `ahead` counts the guests with a better net than the first.
 */
export function ranker(
  ahead = 0,
): <Guest extends { net: number; removed?: boolean }>(guest: Guest) => Guest & { rank: number | null } {
  let counted = ahead;
  let above: { net: number; rank: number } | undefined;
  return (guest) => {
    if (guest.removed) return { ...guest, rank: null };
    counted++;
    if (guest.net !== above?.net) above = { net: guest.net, rank: counted };
    return { ...guest, rank: above.rank };
  };
}
