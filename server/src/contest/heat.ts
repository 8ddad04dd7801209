import {
  bettingOrder,
  compareStacks,
  type Heat,
  type HeatSeat,
  isHeatOn,
  type Person,
  TIE_BREAK_ROUNDS,
} from "@baccarat/shared";

// A heat from round to round. None of it does any I/O.

/** Puts items in a random order. */
export type Shuffle = <Item>(items: readonly Item[]) => Item[];

function withSeats(heat: Heat, change: (seat: HeatSeat) => Partial<HeatSeat> | false | undefined): Heat {
  return { ...heat, seats: heat.seats.map((seat) => ({ ...seat, ...change(seat) })) };
}

/** Sends the best of `contenders` on. Those who are level for the last place play on, or draw lots. */
function chooseQualifiers(heat: Heat, contenders: HeatSeat[], shuffle: Shuffle, mayPlayOn = true): Heat {
  const open = heat.places - heat.seats.filter(({ advances }) => advances).length;
  const ranked = contenders.toSorted(compareStacks);
  const [lastIn, firstOut] = [ranked[open - 1], ranked[open]];
  const isTied = lastIn && firstOut && compareStacks(lastIn, firstOut) === 0;
  const tied = isTied ? ranked.filter((seat) => compareStacks(seat, lastIn) === 0) : [];
  const through = ranked.slice(0, open).filter((seat) => !tied.includes(seat));
  const { roundsPlayed, tiedAfter = roundsPlayed } = heat;
  if (isTied && mayPlayOn && lastIn.outAfter === undefined && roundsPlayed - tiedAfter < TIE_BREAK_ROUNDS) {
    const next = withSeats(heat, (seat) => ({
      advances: seat.advances || through.includes(seat),
      isPlaying: tied.includes(seat),
    }));
    return { ...next, state: "tieBreak", tiedAfter };
  }
  const lots = shuffle(tied);
  const winners = [...through, ...lots].slice(0, open);
  const ended = withSeats(heat, (seat) => ({ advances: seat.advances || winners.includes(seat), isPlaying: false }));
  // Withdrawals from a tie-break have left a place to those who had stopped playing.
  const others = ended.seats.filter(({ advances, withdrawn }) => !advances && !withdrawn);
  if (winners.length < open && others.length > 0) return chooseQualifiers(ended, others, shuffle, false);
  return { ...ended, state: "ended", ...(isTied && { lots: lots.map(({ id }) => id) }) };
}

/** Puts out those who cannot cover `min`, and ends the heat or breaks its tie if it is time. It is safe to repeat. */
export function judge(before: Heat, min: number, shuffle: Shuffle): Heat {
  if (!isHeatOn(before)) return before;
  const heat = withSeats(
    before,
    ({ isPlaying, balance }) => isPlaying && balance < min && { isPlaying: false, outAfter: before.roundsPlayed },
  );
  const playing = heat.seats.filter(({ isPlaying }) => isPlaying).length;
  const isTieBreak = heat.state === "tieBreak";
  const isContender = ({ withdrawn }: HeatSeat, index: number): boolean =>
    isTieBreak ? !!before.seats[index]?.isPlaying : !withdrawn;
  const isTime = isTieBreak || heat.roundsPlayed >= heat.rounds || playing <= heat.places;
  return isTime ? chooseQualifiers(heat, heat.seats.filter(isContender), shuffle) : heat;
}

/** Between rounds, moves the marker on from a seat that no longer plays. */
export function withMarker(heat: Heat): Heat {
  return { ...heat, marker: bettingOrder(heat)[0]?.seat ?? 1 };
}

/** What a round did to one player. */
export interface RoundOutcome {
  /** With any forfeit. */
  net: number;
  wasSecret: boolean;
}

/** Counts a round, and moves the marker on. It has yet to be judged, and the marker to find a seat. */
export function withRound(heat: Heat, outcomeOf: (guest: string) => RoundOutcome): Heat {
  const played = withSeats(heat, ({ id, balance, secretBets }) => {
    const { net, wasSecret } = outcomeOf(id);
    return { balance: balance + net, secretBets: secretBets - Number(wasSecret) };
  });
  return { ...played, roundsPlayed: heat.roundsPlayed + 1, marker: heat.marker + 1 };
}

/** One who has gone through gives up their place, and once the heat has ended nobody takes it. */
export function withdrawn(heat: Heat, guest: string): Heat {
  return withSeats(heat, ({ id }) => id === guest && { withdrawn: true, isPlaying: false, advances: false });
}

export function renamed(heat: Heat, person: Person): Heat {
  return withSeats(heat, ({ id }) => id === person.id && person);
}

/** For a heat whose table has closed. It keeps its stacks and rounds. */
export function withoutTable(heat: Heat): Heat {
  return { ...heat, state: "waiting", table: null };
}

export function atTable(heat: Heat, table: string): Heat {
  return { ...heat, state: heat.tiedAfter === undefined ? "playing" : "tieBreak", table };
}

export function cutShort(heat: Heat): Heat {
  return { ...withSeats(heat, () => ({ isPlaying: false })), state: "ended", isCutShort: true };
}
