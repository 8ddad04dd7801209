import { type ContestTerms, planOf, type TableView, TIE_BREAK_ROUNDS } from "@baccarat/shared";

// What each piece of work is taken to cost. `npm run bench -- greedy` holds these against what is really stored.

/** At least what it adds to SQLite's file, which is the larger of the stores. */
export const BYTES = {
  /** Any request that may write, besides its body. */
  request: 1_500,
  /** For each byte of a body. Far more than is kept, since a logo that replaces another is still written to disk. */
  body: 20,
  /** Opening or changing a table, which may take a new shoe. */
  table: 8_000,
  /** Each guest's share of a contest: their reset, and their place in its results. */
  contestant: 1_200,
  /** A seat in a heat, and a round that its player misses. */
  heatSeat: 1_500,
  forfeit: 400,
  card: 800,
  /** A round's record, with the server's share and its part of a shoe. */
  round: 1_200,
  /** What any bet adds to its round, however many follow: its payment's lines in the ledger, the results and the fixed slips. */
  payment: 400,
  /** For each shortest round's time at a guest's table. Third cards and shuffles make a real round longer. */
  watching: 1_000,
  /** A guest's share in a round's record. It is a record of seven that wastes most, by taking a page to itself. */
  share: 550,
  /** A join as a player, which may make a guest. */
  seat: 1_500,
  /** Each command has one, for two rounds. */
  receipt: 250,
  ledgerLine: 150,
  staffLine: 250,
  /** A player's first slip of a round, for its line in their history and in the results. */
  slip: 400,
  /** Each bet that a player adds to a round. */
  bet: 100,
  shoe: 2_000,
  /** A correction or a void, besides its reason, in the history of each who bet. */
  note: 100,
  /** A round that is paid again, besides its reason, in the statement of each who bet. */
  repayment: 1_500,
};

/** How long the address's next piece of work of that sort waits. */
export const GAP_MS = {
  read: 1,
  /** Becoming a player or a guest, which a whole venue may do at once. */
  entry: 4,
  write: 8,
  /** It works out a table's odds, and may start a shoe. */
  table: 50,
  /** Of a logo. */
  megabyte: 500,
  /** Of a tournament's stages. */
  megabyteSent: 100,
  /** A socket's command that reads and stores nothing. */
  signal: 0.05,
  play: 0.2,
  join: 1,
  dealer: 10,
};

export function priceOfNote({ crowd, stakes }: TableView, reason = "", bytesEach = BYTES.note): number {
  return (bytesEach + Buffer.byteLength(reason)) * (1 + Math.max(crowd.seated, stakes.bettors));
}

/** As if nobody ever bet, and every heat went to lots. */
export function priceOfHeats(guests: number, { heats, rounds = 0 }: ContestTerms): number {
  if (!heats) return 0;
  // Some of the guests may be left out, and then the terms need not suit them all.
  const count = planOf(guests, heats)?.reduce((sum, each) => sum + each) ?? 1;
  // Latecomers may fill every heat.
  const { seats } = heats;
  return (
    count *
    (seats * BYTES.heatSeat + (rounds + TIE_BREAK_ROUNDS) * (BYTES.round + BYTES.ledgerLine + seats * BYTES.forfeit))
  );
}
