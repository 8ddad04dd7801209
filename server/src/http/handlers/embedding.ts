import { type Answer, accepted, type Balance, personOf, Refusal } from "@baccarat/shared";
import { identifier, parse } from "@baccarat/shared/contract";
import { z } from "zod";
import { requireEmbedding } from "../../access/embedding.ts";
import { signInMember } from "../../access/members.ts";
import { elapsedMs } from "../../clock.ts";
import { BYTES } from "../../costs/prices.ts";
import { enterRoom } from "../../rooms/guests.ts";
import { readResultsPage } from "../../rooms/results.ts";
import { requireRoom } from "../../rooms/rooms.ts";
import { requireOpenView } from "../../rooms/table-reads.ts";
import type { Services } from "../../services.ts";
import { readSettings } from "../../store/repositories/rooms.ts";
import type { Handlers } from "../router.ts";

const LOOK_FOR_RESULTS_MS = 250;

/** What a site that has a table in its own pages, or a bot with no socket, calls. */
export function embeddingHandlers(services: Services): Handlers<"embedding"> {
  const { store, node, limits, meter } = services;
  return {
    "PUT /rooms/:room/members/:externalId"({ room, params, body, address, payer }) {
      requireEmbedding(services, room);
      const { externalId } = parse(z.object({ externalId: identifier }), params);
      return signInMember(services, room.id, externalId, body, async () => {
        if (!payer) return;
        await limits.newGuests.spend(address);
        payer.payForGuests(1, BYTES.seat);
      });
    },
    async "GET /rooms/:room/results"({ room, query: { after, wait }, response }) {
      const until = elapsedMs() + 1000 * wait;
      let page = await readResultsPage(store, room.id, after);
      while (page.items.length === 0 && elapsedMs() < until && !response.destroyed) {
        await new Promise((resolve) => setTimeout(resolve, Math.min(LOOK_FOR_RESULTS_MS, until - elapsedMs())));
        if (!response.destroyed) page = await readResultsPage(store, room.id, page.next);
      }
      return page;
    },
    async "POST /tables/:table/bets"({ table, place, player, address, body: { ready, ...sent } }) {
      // Nobody enters by a table that is not there.
      const { timing } = await requireOpenView(store, table);
      const payload = { ...sent, table };
      const bet = async (): Promise<Answer> => {
        const person = personOf(await enterRoom(store, place.room, personOf(player)));
        accepted(await node.ask(table, { name: "call", person }));
        const answer = await node.ask(table, { name: "bet:set", payload, guest: person.id });
        const done = { id: `${sent.id} ready`, table, round: sent.round };
        // The bet stands whatever comes of this.
        if (answer.ok && ready) await node.ask(table, { name: "bet:ready", payload: done, guest: person.id });
        return answer;
      };
      const answer = await (meter?.call(address, player.id, payload, timing.seatHoldMs, bet) ?? bet());
      const { balance, balanceVersion } = accepted(answer as Answer<Balance>);
      return { balance, balanceVersion };
    },
    async "GET /tables/:table/embedding"({ table, place, query: { origin } }) {
      await requireOpenView(store, table);
      requireEmbedding(services, await requireRoom(store, place.room));
      const { origins, theme } = await readSettings(store, place.room);
      if (!origins.includes(origin)) throw new Refusal("origin-refused", { origin });
      return { theme };
    },
  };
}
