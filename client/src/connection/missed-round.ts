import { type RecordedRound, roomOf, type Settlement } from "@baccarat/shared";
import { callApi } from "./api.ts";

const HISTORY_PAGE = 20;
/** A history has the rounds of tables on several nodes, whose clocks differ. */
const CLOCKS_AGREE_WITHIN_MS = 60_000;

export interface MissedRound {
  record: RecordedRound;
  /** From the player's history. Null if that has no such round. */
  settlement: Settlement | null;
}

/** Reads a round that is over, and what it paid the player. Throws a `Refusal`. */
export async function readMissedRound(
  { url, table, token: bearer }: { url: string; table: string; token?: string | undefined },
  round: number,
): Promise<MissedRound> {
  const record = await callApi("GET /tables/:table/rounds/:number", { table, number: round, bearer }, url);
  for (let before: number | undefined; ; ) {
    const query = { limit: HISTORY_PAGE, before };
    const { items, next } = await callApi("GET /rooms/:room/me/history", { room: roomOf(table), bearer, query }, url);
    const entry = items.find((each) => each.table === table && each.round === round);
    const isPastIt = items.some(({ at }) => at < record.at - CLOCKS_AGREE_WITHIN_MS);
    if (entry || isPastIt || next === null) return { record, settlement: entry?.settlement ?? null };
    before = next;
  }
}
