import { type Account, parseAccount } from "../accounts.ts";
import { creditsOf, docRow, GRANTS, GUESTS, grantKey, LEDGER, readDoc } from "../layout.ts";
import { guestAccount, Journal } from "../ledger.ts";
import type { Credit, StoredGuest } from "../records.ts";
import { ACCOUNTS, type Commit, type CommitResult, type Ref, type Store, type Value } from "../store.ts";
import { guestChannel } from "./channels.ts";
import { hostLine } from "./staff-log.ts";

/** `short` means that the room has issued all the chips that it can. */
export type GiftOutcome = CommitResult["outcome"];

export const accountRef = (guest: string): Ref => [ACCOUNTS, guestAccount(guest)];

export const stamped = (guest: string, text: string): Value => ({ text, stamp: guestAccount(guest) });

export async function readWallets({ storage }: Store, room: string, guests: string[]): Promise<Account[]> {
  return (await storage.get(room, guests.map(accountRef))).map(parseAccount);
}

export async function readWallet(store: Store, room: string, guest: string): Promise<Account> {
  return (await readWallets(store, room, [guest]))[0] as Account;
}

export function withJournal(commit: Commit, { isEmpty, line, postings }: Journal): Commit {
  return isEmpty ? commit : { ...commit, postings, append: [...(commit.append ?? []), [LEDGER, JSON.stringify(line)]] };
}

/** Chips from the house, with their line in the statement. */
export async function give(
  store: Store,
  room: string,
  guest: string,
  credit: Credit,
  also: Commit,
): Promise<GiftOutcome> {
  const { kind, at, amount } = credit;
  const append: Commit["append"] = [...(also.append ?? []), [creditsOf(guest), stamped(guest, JSON.stringify(credit))]];
  const update = stamped(guest, JSON.stringify({ reason: kind }));
  const publish: Commit["publish"] = kind === "welcome" ? [] : [[guestChannel(room, guest), update]];
  const commit = withJournal({ ...also, append, publish }, new Journal(at).record(kind, guest, amount));
  return (await store.storage.commit(room, commit)).outcome;
}

/** Gives and counts a rebuy. `amountFor` sees the wallet that it is added to, and may throw. */
export async function addRebuy(
  store: Store,
  room: string,
  id: string,
  amountFor: (wallet: Account) => number,
): Promise<GiftOutcome> {
  for (;;) {
    const [account = null, stored = null] = await store.storage.get(room, [accountRef(id), [GUESTS, id]]);
    const guest = JSON.parse(stored as string) as StoredGuest;
    const credit = { kind: "topUp", at: Date.now(), amount: amountFor(parseAccount(account)) } as const;
    const outcome = await give(store, room, id, credit, {
      expect: [
        [...accountRef(id), account],
        [GUESTS, id, stored],
      ],
      put: [docRow(GUESTS, id, { ...guest, rebuys: guest.rebuys + 1 })],
    });
    if (outcome !== "conflict") return outcome;
  }
}

/** A conflict means that `id` was used for another amount. The same grant again is done already. */
export async function addGrant(
  store: Store,
  room: string,
  guest: string,
  amount: number,
  id: string,
): Promise<GiftOutcome> {
  const key = grantKey(guest, id);
  const outcome = await give(
    store,
    room,
    guest,
    { kind: "grant", at: Date.now(), amount },
    {
      expect: [[GRANTS, key, null]],
      put: [docRow(GRANTS, key, amount)],
      append: [hostLine({ action: "player:grant", player: guest, details: { amount } })],
    },
  );
  return outcome === "conflict" && (await readDoc(store, room, GRANTS, key)) === amount ? "done" : outcome;
}
