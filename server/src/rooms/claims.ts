import { type ClaimPreview, hasSecretBets, ownerOf, type PlayerLink, personOf, Refusal } from "@baccarat/shared";
import { hashSecret, matchesLink, newLink, sameHash } from "../secrets.ts";
import type { StoredGuest } from "../store/records.ts";
import { readGuest, readGuestOf } from "../store/repositories/guests.ts";
import { hasPlayed } from "../store/repositories/histories.ts";
import { RoomChange } from "../store/repositories/room-change.ts";
import { readWallet } from "../store/repositories/wallets.ts";
import type { Store } from "../store/store.ts";
import { commitWithRetry } from "./commit.ts";
import { requireNoSecrets } from "./contest/secret-rounds.ts";
import { addFirstChips, requireGuest, requireNoMember, requireNotBarred, syncGuests } from "./guests.ts";
import { addToPlayersRooms } from "./rooms.ts";

// A host's link or an entry card binds a guest to the player who brings it. Neither signs anybody in as a player.

/** A guest has one live link, so a new one cancels the last. */
export async function issueGuestLink(store: Store, room: string, id: string): Promise<PlayerLink> {
  await requireNoSecrets(store, room, false);
  const { code, link } = newLink(id);
  await commitWithRetry(store, async () => {
    const guest = requireNoMember(await requireGuest(store, room, id));
    return new RoomChange(room)
      .setGuest(guest, { ...guest, link })
      .log({ action: "player:link", player: id, details: {} });
  });
  return { code, expiresAt: link.expiresAt };
}

/** The guest whom this code gives to `player`. */
async function requireGuestByCode(store: Store, room: string, code: string, player?: string): Promise<StoredGuest> {
  const guest = await readGuest(store, room, ownerOf(code));
  if (!guest || guest.retired) throw new Refusal("bad-link");
  if (matchesLink(guest.link, code)) return guest;
  if (!sameHash(guest.card?.hash ?? "", hashSecret(code))) throw new Refusal("bad-link");
  if (requireNotBarred(guest).player && guest.player !== player) throw new Refusal("card-used");
  return guest;
}

/** The code is not used up. */
export async function previewClaim(store: Store, room: string, code: string, player?: string): Promise<ClaimPreview> {
  const guest = await requireGuestByCode(store, room, code, player);
  return {
    ...personOf(guest),
    ...(!guest.player && { unclaimed: true }),
    ...(!guest.player && !guest.card?.isNamed && { unnamed: true }),
  };
}

async function retire(store: Store, room: string, change: RoomChange, guest: StoredGuest): Promise<StoredGuest> {
  const wallet = await readWallet(store, room, guest.id);
  if (wallet.staked > 0 || (await hasPlayed(store, room, guest.id))) throw new Refusal("already-playing");
  const { player: _player, link: _link, card: _card, ...kept } = guest;
  const retired: StoredGuest = { ...kept, retired: true };
  change.expectWallet(guest.id, wallet).setGuest(guest, retired);
  return retired;
}

/** Returns the guests who have lost their player, and may still be seated. */
export async function claimGuest(store: Store, room: string, player: string, code: string): Promise<StoredGuest[]> {
  await requireGuestByCode(store, room, code, player);
  await addToPlayersRooms(store, player, room);
  let unbound: StoredGuest[] = [];
  await commitWithRetry(store, async () => {
    const guest = await requireGuestByCode(store, room, code, player);
    const own = requireNoMember(await readGuestOf(store, room, player));
    const { link: _link, barred: _barred, removed: _removed, ...kept } = guest;
    const change = new RoomChange(room).setGuest(guest, { ...kept, player }).markUsed();
    unbound = [];
    if (own?.id === guest.id) return matchesLink(guest.link, code) ? change : null;
    // A link that was made before the secret rounds would show its bearer the guest's chips all the same.
    if (guest.player) {
      const wallet = await readWallet(store, room, guest.id);
      const contest = await requireNoSecrets(store, room, wallet.staked > 0);
      change.expectContest(contest);
      if (hasSecretBets(contest)) change.expectWallet(guest.id, wallet);
    }
    change.setMember(player, own?.id ?? null, guest.id);
    if (own) unbound.push(await retire(store, room, change, requireNotBarred(own)));
    if (guest.player) unbound.push(kept);
    return guest.player
      ? change.setMember(guest.player, guest.id, undefined)
      : addFirstChips(store, room, change, guest.id);
  });
  await syncGuests(store, player);
  return unbound;
}
