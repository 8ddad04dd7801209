import { type Account, parseAccount } from "../accounts.ts";
import { GRANTS, grantKey, LEDGER, readDoc } from "../layout.ts";
import { guestAccount, type Journal } from "../ledger.ts";
import { ACCOUNTS, type Commit, type Ref, type Store, type Value } from "../store.ts";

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

/** The amount of the grant that was made under this id, if one was. */
export function readGrant(store: Store, room: string, guest: string, id: string): Promise<number | null> {
  return readDoc(store, room, GRANTS, grantKey(guest, id));
}
