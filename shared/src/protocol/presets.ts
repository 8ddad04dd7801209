import type { TableSpec } from "../contract/types.ts";
import { STOCK_TEXTS } from "./stock.ts";

/** Real cards, a dealer, room for everyone, and seats that outlast a sleeping phone. */
export const CASINO_NIGHT: TableSpec = {
  name: "Casino night",
  shoe: "physical",
  mode: "dealer",
  seats: null,
  timing: { seatHoldMs: 6 * 3_600_000 },
};

/** Ready sets the pace, and the clock is only for a friend who has wandered off. */
export const PRIVATE_TABLE: TableSpec = {
  name: STOCK_TEXTS.privateTable,
  seats: 14,
  dealWhenReady: true,
  squeeze: true,
  timing: { bettingMs: 60_000, cardMs: 2_000, resultMs: 5_000, seatHoldMs: 30 * 60_000 },
};
