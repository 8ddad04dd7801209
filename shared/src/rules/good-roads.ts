import type { Side } from "./drawing.ts";
import type { RoadResult } from "./roads.ts";

interface Streak {
  side: Side;
  length: number;
}

type Pattern = (streaks: Streak[]) => boolean;

const DRAGON_LENGTH = 4;

function lastAre(streaks: Streak[], count: number, holds: (length: number, index: number) => boolean): boolean {
  return streaks.length >= count && streaks.slice(-count).every(({ length }, index) => holds(length, index));
}

const ownOf = (streaks: Streak[], side: Side): Streak[] => streaks.filter((streak) => streak.side === side);

function dragon(side: Side): Pattern {
  return (streaks) => streaks.at(-1)?.side === side && lastAre(streaks, 1, (length) => length >= DRAGON_LENGTH);
}

/** The streak under way is not one of the three, since it may yet grow. It can only spoil the pattern. */
function alwaysJumps(side: Side): Pattern {
  return (streaks) => lastAre(ownOf(streaks, side), streaks.at(-1)?.side === side ? 4 : 3, (length) => length === 1);
}

function alwaysRepeats(side: Side): Pattern {
  return (streaks) => lastAre(ownOf(streaks, side), 3, (length) => length >= 2);
}

const PATTERNS = {
  bankerDragon: dragon("banker"),
  playerDragon: dragon("player"),
  singleJump: (streaks) => lastAre(streaks, 4, (length) => length === 1),
  doubleJump: (streaks) => lastAre(streaks, 4, (length) => length === 2),
  oneHallTwoRooms: (streaks) =>
    [0, 1].some((shift) => lastAre(streaks, 4, (length, index) => length === 1 + ((index + shift) % 2))),
  bankerJumps: alwaysJumps("banker"),
  playerJumps: alwaysJumps("player"),
  bankerRepeats: alwaysRepeats("banker"),
  playerRepeats: alwaysRepeats("player"),
  rowAfterRow: (streaks) => lastAre(streaks, 4, (length) => length >= 2),
} satisfies Record<string, Pattern>;

export type GoodRoad = keyof typeof PATTERNS;
export const GOOD_ROADS = Object.keys(PATTERNS) as GoodRoad[];

/** The named patterns that a shoe's big road ends in. They describe the past, and predict nothing. */
export function goodRoadsOf(results: readonly RoadResult[]): GoodRoad[] {
  const streaks: Streak[] = [];
  for (const { winner } of results) {
    const last = streaks.at(-1);
    if (last?.side === winner) last.length++;
    else if (winner !== "tie") streaks.push({ side: winner, length: 1 });
  }
  return GOOD_ROADS.filter((name) => PATTERNS[name](streaks));
}
