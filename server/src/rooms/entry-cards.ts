import { type EntryCard, MAX_GUESTS_BY_CARD, Refusal } from "@baccarat/shared";
import { hashSecret, idOf, newSecret, sameHash, secretOf } from "../secrets.ts";
import type { StoredGuest } from "../store/records.ts";
import { everyGuest, hasMoreGuestsThan, readCardsMade, readGuests } from "../store/repositories/guests.ts";
import { RoomChange } from "../store/repositories/room-change.ts";
import type { Store } from "../store/store.ts";
import { commitWithRetry, roomQueue } from "./commit.ts";
import { requireGuest } from "./guests.ts";

// Only a code's hash is kept, so a card can be printed again only with a new code.

const inTurn = roomQueue();

function cardOf({ id, name, card }: StoredGuest, code: string): EntryCard {
  return { id, name, code, ...(!card?.isNamed && { unnamed: true }) };
}

/** A guest with no player for each name; a null name gives the card's number. The same key makes them once. */
export async function makeCards(
  store: Store,
  room: string,
  names: (string | null)[],
  idempotencyKey = newSecret(),
): Promise<EntryCard[]> {
  const ids = names.map((_, index) => idOf(idempotencyKey, `card ${index}`));
  const codes = ids.map((id) => `${id}.${secretOf(idempotencyKey, `card ${id} of ${JSON.stringify(names)}`)}`);
  const decide = async (): Promise<RoomChange | null> => {
    const made = await readCardsMade(store, room);
    if ((await readGuests(store, room, ids))[0]) return null;
    if (await hasMoreGuestsThan(store, room, MAX_GUESTS_BY_CARD - names.length)) {
      throw new Refusal("room-full", { limit: MAX_GUESTS_BY_CARD, kind: "guests" });
    }
    const change = new RoomChange(room).countCards(made, made + names.length);
    for (const [index, name] of names.entries()) {
      const number = made + index + 1;
      const card = { hash: hashSecret(codes[index] as string), isNamed: name !== null };
      // Later by its number, so that the cards keep the order of the host's list.
      const joinedAt = change.at + number;
      change.setGuest(null, { id: ids[index] as string, name: name ?? `№ ${number}`, joinedAt, rebuys: 0, card });
    }
    return change.log({ action: "room:cards", details: { count: names.length } });
  };
  await inTurn(store, room, () => commitWithRetry(store, decide));
  return (await readGuests(store, room, ids)).map((guest, index) => {
    const code = codes[index] as string;
    if (!sameHash(guest?.card?.hash ?? "", hashSecret(code))) throw new Refusal("id-reused", { kind: "cards" });
    return cardOf(guest, code);
  });
}

/** The host mends the name on a card, used or not. Its code goes on working. */
export async function renameCard(store: Store, room: string, id: string, name: string): Promise<StoredGuest> {
  await commitWithRetry(store, async () => {
    const guest = await requireGuest(store, room, id);
    if (!guest.card) throw new Refusal("not-found", { what: "card" });
    if (guest.name === name) return null;
    return new RoomChange(room)
      .setGuest(guest, { ...guest, name, card: { ...guest.card, isNamed: true } })
      .log({ action: "player:rename", player: id, details: { name } });
  });
  return requireGuest(store, room, id);
}

/**
 * New codes for the cards that nobody has used. Those that were used go on working for their holders. Once it is not
 * wanted it stops, rather than end the printed cards for codes that nobody will see.
 */
export async function reprintCards(
  store: Store,
  room: string,
  idempotencyKey = newSecret(),
  isWanted = (): boolean => true,
): Promise<EntryCard[]> {
  let cards: EntryCard[] = [];
  const decide = async (): Promise<RoomChange | null> => {
    const change = new RoomChange(room);
    cards = [];
    for await (const guests of everyGuest(store, room)) {
      if (!isWanted()) throw new Refusal("unavailable");
      for (const guest of guests) {
        if (!guest.card || guest.player || guest.barred) continue;
        const code = `${guest.id}.${secretOf(idempotencyKey, `card ${guest.id}`)}`;
        change.setCard(guest, { ...guest.card, hash: hashSecret(code) });
        cards.push(cardOf(guest, code));
      }
    }
    return cards.length > 0 ? change.log({ action: "room:reprint", details: { count: cards.length } }) : null;
  };
  await inTurn(store, room, () => commitWithRetry(store, decide));
  return cards;
}
