import {
  type Contest,
  checkRebuy,
  contestAt,
  DEFAULT_LIMITS,
  isRoomOfPoints,
  isTournamentOn,
  Refusal,
  roomOf,
  startingBalanceOf,
} from "@baccarat/shared";
import { parse, wholeChips } from "@baccarat/shared/contract";
import { z } from "zod";
import { readContest } from "../store/repositories/contests.ts";
import { RoomChange } from "../store/repositories/room-change.ts";
import { readSettings } from "../store/repositories/rooms.ts";
import { readGrant, readWallet } from "../store/repositories/wallets.ts";
import type { Store } from "../store/store.ts";
import { commitWithRetry } from "./commit.ts";
import { requireNoSecrets } from "./contest/secret-rounds.ts";
import { requireGuest } from "./guests.ts";
import { storeIfNewcomer } from "./newcomers.ts";
import { requireFound } from "./refusals.ts";
import { requireView } from "./table-reads.ts";

const GRANTS_KEPT = 10;

/** A tournament's chips come only from its play. Returns the contest, for the commit to expect. */
function requireNoTournament(contest: Contest | null): Contest | null {
  if (isTournamentOn(contest)) throw new Refusal("contest-on");
  return contest;
}

/** Refills to the starting balance a guest who cannot make the smallest bet, at `table` if one is named. */
export async function topUp(store: Store, room: string, id: string, table?: string): Promise<void> {
  if (table && roomOf(table) !== room) throw new Refusal("no-such-table");
  const smallestBet = (table ? (await requireView(store, table)).limits : DEFAULT_LIMITS).min;
  await storeIfNewcomer(store, room, id);
  await commitWithRetry(store, async () => {
    const [settings, contest, guest, wallet] = await Promise.all([
      readSettings(store, room),
      readContest(store, room),
      requireGuest(store, room, id),
      readWallet(store, room, id),
    ]);
    if (!settings.topUps) throw new Refusal("top-ups-off");
    const held = checkRebuy(contest && contestAt(contest, Date.now()));
    if (held) throw new Refusal(held);
    const startingBalance = startingBalanceOf(settings, contest);
    const min = Math.min(smallestBet, startingBalance);
    // Otherwise a guest could stake everything, ask for more, and take the stakes back.
    if (wallet.balance >= min || wallet.staked > 0) throw new Refusal("top-up-not-needed", { min });
    if (guest.rebuys >= (settings.rebuys ?? Number.POSITIVE_INFINITY)) throw new Refusal("no-rebuys");
    return new RoomChange(room)
      .expectContest(contest)
      .expectWallet(id, wallet)
      .setGuest(guest, { ...guest, rebuys: guest.rebuys + 1 })
      .credit(id, "topUp", startingBalance - wallet.balance);
  });
}

/** Points may be moved either way, and to the hundredth, or a win on Banker could never be taken out whole. */
async function checkAmount(store: Store, room: string, amount: number): Promise<void> {
  const isPoints = isRoomOfPoints(await readSettings(store, room));
  parse(z.object({ amount: isPoints ? z.int().refine(Boolean, "must not be 0") : wholeChips }), { amount });
}

/** A grant that is sent again with the same `id` is made once. */
export async function grantChips(store: Store, room: string, to: string, amount: number, id: string): Promise<void> {
  // One that was made gets its answer, whatever the room has become.
  if (!wholeChips.safeParse(amount).success && (await readGrant(store, room, to, id)) !== amount) {
    await checkAmount(store, room, amount);
  }
  await storeIfNewcomer(store, room, to);
  await commitWithRetry(store, async () => {
    // Before the id, or a repeat could be refused for want of the chips that it has just taken out.
    const wallet = amount < 0 ? await readWallet(store, room, to) : null;
    const [guest, granted] = await Promise.all([requireGuest(store, room, to), readGrant(store, room, to, id)]);
    if (granted === amount) return null;
    if (granted !== null) throw new Refusal("id-reused", { kind: "grant" });
    if (!guest.player) throw new Refusal("unclaimed");
    const change = new RoomChange(room).expectContest(requireNoTournament(await readContest(store, room)));
    change.claimGrantId(to, id, amount);
    if (wallet) {
      if (wallet.balance < -amount)
        throw new Refusal("insufficient-chips", { kind: "out", needed: -amount, available: wallet.balance });
      return change
        .expectWallet(to, wallet)
        .credit(to, "takeBack", amount)
        .log({ action: "player:takeBack", player: to, details: { amount: -amount } });
    }
    const grants = [...(guest.grants ?? []), { id, at: change.at, amount }].slice(-GRANTS_KEPT);
    return change
      .setGuest(guest, { ...guest, grants })
      .credit(to, "grant", amount)
      .log({ action: "player:grant", player: to, details: { amount } });
  });
}

/** Takes a grant back, once: all of it, or what is left of it if the guest has lost the rest. */
export async function takeBackGrant(store: Store, room: string, from: string, id: string): Promise<void> {
  // It could take any part of the grant, and the site would not hear of it.
  if (isRoomOfPoints(await readSettings(store, room))) throw new Refusal("room-of-points", { kind: "takeBack" });
  await commitWithRetry(store, async () => {
    const [guest, wallet] = await Promise.all([requireGuest(store, room, from), readWallet(store, room, from)]);
    const { grants = [] } = guest;
    const grant = requireFound(
      grants.find((each) => each.id === id),
      "grant",
    );
    if (grant.takenBack !== undefined) return null;
    const contest = requireNoTournament(await requireNoSecrets(store, room, false));
    if (wallet.balance < grant.amount && wallet.staked > 0) throw new Refusal("grant-staked");
    const amount = Math.min(grant.amount, wallet.balance);
    return new RoomChange(room)
      .expectContest(contest)
      .expectWallet(from, wallet)
      .setGuest(guest, {
        ...guest,
        grants: grants.map((each) => (each === grant ? { ...grant, takenBack: amount } : each)),
      })
      .credit(from, "takeBack", -amount)
      .log({ action: "player:takeBack", player: from, details: { amount } });
  });
}
