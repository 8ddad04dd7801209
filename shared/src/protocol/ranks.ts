/** Ranks guests who are listed best first: 1, 1, 3. One who was removed has no rank, and displaces nobody. */
export function ranked<Guest extends { net: number; removed?: boolean }>(
  guests: readonly Guest[],
): (Guest & { rank: number | null })[] {
  let counted = 0;
  let above: { net: number; rank: number } | undefined;
  return guests.map((guest) => {
    if (guest.removed) return { ...guest, rank: null };
    counted++;
    if (guest.net !== above?.net) above = { net: guest.net, rank: counted };
    return { ...guest, rank: above.rank };
  });
}
