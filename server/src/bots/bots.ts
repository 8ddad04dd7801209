import { callApi, createPlayer, TableConnection } from "@baccarat/client/connection";
import {
  CHIP,
  isBettingOpen,
  isMainBet,
  type Offer,
  Refusal,
  roomOf,
  type Slip,
  type TableView,
} from "@baccarat/shared";
import pTimeout from "p-timeout";

const NAMES = ["Jade", "Onyx", "Coral", "Amber", "Ivory", "Topaz", "Opal", "Ruby", "Flint", "Pearl", "Garnet", "Slate"];
const STAKES_IN_MINIMUMS = [1, 2, 2, 5, 5, 10, 20];
/** At a table with no clock, a bot bets within this time. */
const LONGEST_BET_DELAY_MS = 5_000;
const LONGEST_LEAVE_MS = 500;

function pick<Item>(items: readonly Item[], random: () => number): Item {
  return items[Math.floor(random() * items.length)] as Item;
}

/** A main bet, and now and then a side bet, within the table's limits and the balance. */
export function chooseSlip(offers: readonly Offer[], balance: number, random: () => number): Slip {
  const hands = offers.filter(({ bet }) => isMainBet(bet) && bet !== "tie");
  const extras = offers.filter((offer) => !hands.includes(offer));
  const slip: Slip = {};
  let left = Math.floor(balance / CHIP) * CHIP;
  for (const { bet, min, max } of [pick(hands, random), ...(random() < 0.35 ? [pick(extras, random)] : [])]) {
    const stake = Math.min(min * pick(STAKES_IN_MINIMUMS, random), max, left);
    if (stake < min) continue;
    slip[bet] = stake;
    left -= stake;
  }
  return slip;
}

async function seatBot(url: string, table: string, name: string): Promise<TableConnection> {
  const { token } = await createPlayer(url, name, { bot: true });
  const bot = new TableConnection({ url, table, role: "player", token });
  let lastRound = 0;
  const topUp = (): Promise<unknown> =>
    callApi("POST /rooms/:room/me/top-up", { room: roomOf(table), bearer: token, body: { table } }, url);
  let betIn = 0;
  const bet = async (round: number): Promise<void> => {
    const { view, you } = bot.state;
    if (view?.round !== round || round === betIn || !you) return;
    betIn = round;
    const slip = chooseSlip(view.offers, you.balance, Math.random);
    // A bot that is refused, or is out of chips with rebuys off, sits the round out.
    if (Object.keys(slip).length > 0) await bot.bet(slip);
    else await topUp().catch(() => {});
  };
  let readyIn = 0;
  // Only after a person, so that bots neither hold one up nor race through rounds by themselves.
  const followReady = async ({ round, seating }: TableView): Promise<void> => {
    if (round === readyIn || !seating.some(({ ready, bot }) => ready && !bot)) return;
    readyIn = round;
    await bet(round);
    if (bot.state.view?.round === round) await bot.send("bet:ready", {});
  };
  bot.subscribe(({ view, role, status }) => {
    if (status === "closed") return;
    if (view?.closed || role !== "player") bot.close();
    if (!view || !isBettingOpen(view)) return;
    void followReady(view);
    if (view.round === lastRound) return;
    lastRound = view.round;
    const timeMs = view.deadline === null ? LONGEST_BET_DELAY_MS : (view.deadline - bot.serverNow()) * 0.6;
    setTimeout(() => void bet(view.round), Math.max(0, timeMs * Math.random())).unref();
  });
  await bot.until().catch((error: unknown) => {
    bot.close();
    throw error;
  });
  return bot;
}

export interface BotOrder {
  url: string;
  /** For each table. */
  count: number;
  /** By default, every table in the lobby. */
  table?: string | undefined;
}

/** Seats simulated players, as far as there are seats for them. */
export async function seatBots({ url, count, table }: BotOrder): Promise<TableConnection[]> {
  const tables = table ? [await callApi("GET /tables/:table", { table }, url)] : await callApi("GET /tables", {}, url);
  const bots: TableConnection[] = [];
  for (const { id } of tables) {
    try {
      for (let seated = 0; seated < count; seated++) {
        const lap = Math.floor(bots.length / NAMES.length);
        bots.push(await seatBot(url, id, `${NAMES[bots.length % NAMES.length]}${lap > 0 ? ` ${lap + 1}` : ""}`));
      }
    } catch (error) {
      if (!(error instanceof Refusal && error.error.code === "table-full")) throw error;
    }
  }
  return bots;
}

/** Frees the bots' seats, which would otherwise be held as for anyone who drops out. */
export async function dismissBots(bots: readonly TableConnection[]): Promise<void> {
  await pTimeout(Promise.all(bots.map((bot) => bot.stand())), { milliseconds: LONGEST_LEAVE_MS, message: false });
}
