import { type Answer, isRetryable, Refusal } from "@baccarat/shared";
import { personOf } from "../rooms/guests.ts";
import type { Services } from "../services.ts";
import type { StoredGuest } from "../store/records.ts";
import { readVisits } from "../store/repositories/tables.ts";
import type { TableRequest } from "../table/requests.ts";

/** Sends a request to each table at which one of these guests has a seat or a slip. */
export async function askTablesOf(
  { store, node }: Services,
  guests: [room: string, guest: StoredGuest][],
  requestFor: (guest: StoredGuest) => TableRequest,
): Promise<Answer[]> {
  const answers: Promise<Answer>[] = [];
  for (const [room, guest] of guests) {
    for (const table of await readVisits(store, room, guest.id)) answers.push(node.ask(table, requestFor(guest)));
  }
  return Promise.all(answers);
}

/** A table that misses this still frees the seat when its hold runs out. */
export async function unseat(services: Services, guests: [room: string, guest: StoredGuest][]): Promise<void> {
  await askTablesOf(services, guests, ({ id }) => ({ name: "stand", guest: id }));
}

/** A table that missed it would show the old name for as long as the seat is kept, so the client must ask again. */
export async function renameSeats(services: Services, guests: [room: string, guest: StoredGuest][]): Promise<void> {
  const answers = await askTablesOf(services, guests, (guest) => ({ name: "rename", person: personOf(guest) }));
  for (const answer of answers) if (!answer.ok && isRetryable(answer.error.code)) throw new Refusal(answer);
}
