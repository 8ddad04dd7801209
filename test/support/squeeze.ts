import { heldHand } from "../../shared/src/index.ts";
import { openTable } from "../browser/table-driver.ts";
import { stockClient } from "./stock-client.ts";

/** Half of all rounds give Player a third card, so this many fail to once in a billion. */
const MOST_ROUNDS = 30;

/** A dealer's virtual table with the squeeze, and betting open. It has no clock, so a holder may take any time. */
export async function openSqueezeTable(server, spec) {
  const table = await openTable(server, { variant: "classic", shoe: "virtual", ...spec });
  await table.openBetting();
  let slips = 0;
  return Object.assign(table, {
    /** Stakes each `[player, bets]` for a guest who is at the table, and deals until the cards pass `test`. */
    async dealHeld(stakes, test = () => true) {
      const clients = await Promise.all(stakes.map(([{ token }]) => stockClient(server, { token })));
      await table.dealer.until(({ crowd }) => crowd.players >= stakes.length);
      for (let rounds = 0; rounds < MOST_ROUNDS; rounds++) {
        await table.openBetting();
        for (const [index, [, bets]] of stakes.entries()) {
          await clients[index].ask("bet:set", { id: `${slips++}`, table: table.id, round: table.view().round, bets });
        }
        await table.advance();
        const view = await table.dealer.until(({ phase }) => phase === "dealing");
        if (heldHand(view) && test(view)) return view;
      }
      throw new Error(`No round passed ${test}`);
    },
  });
}

export const playerDraws = ({ decisions }) => decisions.player.draws;
