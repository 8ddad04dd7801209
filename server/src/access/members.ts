import { type Member, type Person, Refusal } from "@baccarat/shared";
import { renameSeats, type StoreAndNode } from "../rooms/ask-tables.ts";
import { addGuest, requireGuestOf } from "../rooms/guests.ts";
import { hashSecret } from "../secrets.ts";
import { readGuestOf } from "../store/repositories/guests.ts";
import { addPlayer, readPlayer } from "../store/repositories/players.ts";
import { newMemberToken } from "./member-tokens.ts";
import { changePlayer, requirePlayer } from "./players.ts";

// A site's member is a player of their own, who is nobody outside its room. So a host reaches no other player this way.

type Looks = Pick<Person, "name" | "face"> & { bot?: boolean };

/** Each step is safe to repeat. `admit` may refuse one who is new. */
export async function signInMember(
  services: StoreAndNode,
  room: string,
  externalId: string,
  { bot, ...looks }: Looks,
  admit: () => Promise<void>,
): Promise<Member> {
  const { store } = services;
  const id = hashSecret(JSON.stringify(["member", room, externalId])).slice(0, 16);
  if (!(await readPlayer(store, id))) {
    await admit();
    const unentered = { joinedAt: Date.now(), tokenHashes: [], rooms: [room], onlyIn: room };
    await addPlayer(store, { id, ...looks, ...(bot && { bot }), ...unentered });
  }
  const player = await requirePlayer(store, id);
  // An id is short enough for a host to search for one that is somebody else's.
  if (player.onlyIn !== room) throw new Refusal("id-reused", { kind: "player" });
  if (!(await readGuestOf(store, room, id))) await addGuest(store, room, player, 0, { externalId });
  const guest = await requireGuestOf(store, room, id);
  if ([player, guest].some(({ name, face }) => name !== looks.name || (looks.face && face !== looks.face))) {
    // First, since a repeat that found the new name stored would not know that a table had missed it.
    await renameSeats(services, room, { ...guest, ...looks });
    await changePlayer(services, id, looks);
  }
  return { id: guest.id, ...(await newMemberToken(store, id)) };
}
