import { type Person, Refusal } from "@baccarat/shared";
import { GRANTS, playerChannel } from "../store/layout.ts";
import { Journal, playerAccount } from "../store/ledger.ts";
import { ACCOUNTS, type Commit, parseAccount, type Store } from "../store/store.ts";
import { hostAction } from "./records.ts";
import { readHouseSettings } from "./settings.ts";

function gift(kind: "grant" | "topUp", player: string, amount: number, commit: Commit): Commit {
  const publish: Commit["publish"] = [
    [playerChannel(player), { json: JSON.stringify({ reason: kind }), stamp: playerAccount(player) }],
  ];
  return new Journal(Date.now()).record(kind, player, amount).addTo({ ...commit, publish });
}

/** Refills to the starting balance a player who cannot make a bet of `smallestBet`. */
export async function topUp(store: Store, { id }: Person, smallestBet: number): Promise<void> {
  const { startingBalance, topUps } = await readHouseSettings(store);
  if (!topUps) throw new Refusal("top-ups-off");
  const min = Math.min(smallestBet, startingBalance);
  for (;;) {
    const [stored = null] = await store.get([ACCOUNTS, playerAccount(id)]);
    const { balance, staked } = parseAccount(stored);
    // Otherwise a player could stake everything, ask for more, and take the stakes back.
    if (balance >= min || staked > 0) throw new Refusal("top-up-not-needed", { min });
    const commit = gift("topUp", id, startingBalance - balance, { expect: [[ACCOUNTS, playerAccount(id), stored]] });
    if ((await store.commit(commit)).outcome === "done") return;
  }
}

/** A grant that is sent again with the same `id` is made once. */
export async function grantChips(store: Store, player: string, amount: number, id: string): Promise<void> {
  const key = `${player}:${JSON.stringify(id)}`;
  const { outcome } = await store.commit(
    gift("grant", player, amount, {
      expect: [[GRANTS, key, null]],
      put: [[GRANTS, key, String(amount)]],
      append: [hostAction({ action: "player:grant", player, details: { amount } })],
    }),
  );
  if (outcome === "conflict" && (await store.get([GRANTS, key]))[0] !== String(amount)) throw new Refusal("id-reused");
}
