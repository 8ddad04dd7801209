interface Contender {
  net: number;
  removed?: boolean;
  unclaimed?: true;
  roundsToRank?: number;
}

export function isRanked({ removed, unclaimed, roundsToRank }: Contender): boolean {
  return !removed && !unclaimed && !roundsToRank;
}

/**
 * Ranks guests as they are given to it, best first: 1, 1, 3. One who is not ranked displaces nobody.
 * `ahead` counts the guests with a better net than the first.
 */
export function ranker(ahead = 0): <Guest extends Contender>(guest: Guest) => Guest & { rank: number | null } {
  let counted = ahead;
  let above: { net: number; rank: number } | undefined;
  return (guest) => {
    if (!isRanked(guest)) return { ...guest, rank: null };
    counted++;
    if (guest.net !== above?.net) above = { net: guest.net, rank: counted };
    return { ...guest, rank: above.rank };
  };
}
