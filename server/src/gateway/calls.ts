import {
  type Answer,
  accepted,
  type Balance,
  isRetryable,
  type Payload,
  type Person,
  personOf,
  Refusal,
  roomOf,
} from "@baccarat/shared";
import { enterRoom } from "../rooms/guests.ts";
import { requireOpenView } from "../rooms/table-reads.ts";
import type { Services } from "../services.ts";

/** What a join, `bet:set` and perhaps `bet:ready` would do on a socket, at the same price. */
export async function betWithNoSocket(
  { store, node, meter }: Services,
  address: string,
  player: Person,
  { ready = false, ...payload }: Payload<"bet:set"> & { ready?: boolean },
): Promise<Balance> {
  const { id, table, round } = payload;
  // Nobody enters by a table that is not there.
  const holdMs = (await requireOpenView(store, table)).timing.seatHoldMs;
  let guest = "";
  const sit = async (): Promise<Answer> => {
    const person = personOf(await enterRoom(store, roomOf(table), personOf(player)));
    guest = person.id;
    return node.ask(table, { name: "call", person, holdMs, saysReady: ready });
  };
  const seated = await (meter?.call(address, player.id, table, holdMs, sit) ?? sit());
  if (!seated.ok && isRetryable(seated.error.code)) throw new Refusal(seated);
  // Even with no seat, since a repeat must find its receipt after the table has filled.
  const answer = await node.ask(table, { name: "bet:set", payload, guest });
  if (!answer.ok) throw new Refusal(seated.ok || isRetryable(answer.error.code) ? answer : seated);
  meter?.charge(address, "bet:set", payload, player.id);
  const done = { id: `${id} ready`, table, round };
  // The bet stands whatever comes of this.
  if (ready && (await node.ask(table, { name: "bet:ready", payload: done, guest })).ok) {
    meter?.charge(address, "bet:ready", done, player.id);
  }
  const { balance, balanceVersion } = accepted(answer as Answer<Balance>);
  return { balance, balanceVersion };
}
