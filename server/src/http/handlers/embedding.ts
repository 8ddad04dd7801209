import { Refusal } from "@baccarat/shared";
import { externalId, parse } from "@baccarat/shared/contract";
import { z } from "zod";
import { requireEmbedding } from "../../access/embedding.ts";
import { signInMember } from "../../access/members.ts";
import { BYTES } from "../../costs/prices.ts";
import { betWithNoSocket } from "../../gateway/calls.ts";
import { readResultsPage, waitForResults } from "../../rooms/results.ts";
import { requireRoom } from "../../rooms/rooms.ts";
import { requireOpenView } from "../../rooms/table-reads.ts";
import type { Services } from "../../services.ts";
import { readSettings } from "../../store/repositories/rooms.ts";
import type { Handlers } from "../router.ts";

const MEMBERS_PATH = z.object({ externalId });
/** About what an item takes in an answer. */
const RESULT_BYTES = 200;

/** What a site that has a table in its own pages, or a bot with no socket, calls. */
export function embeddingHandlers(services: Services): Handlers<"embedding"> {
  const { store, keys, limits } = services;
  return {
    "PUT /rooms/:room/members/:externalId"({ room, params, body, address, payer }) {
      requireEmbedding(services, room);
      return signInMember(services, room.id, parse(MEMBERS_PATH, params).externalId, body, async () => {
        if (!payer) return;
        await limits.newGuests.spend(address);
        payer.payForGuests(1, BYTES.seat);
      });
    },
    async "GET /rooms/:room/results"({ room, query: { after, wait }, bearer, address, payer, response }) {
      let page = await readResultsPage(store, room.id, after);
      if (page.items.length === 0 && wait > 0) {
        page = await waitForResults(store, room.id, page, 1000 * wait, () => !response.destroyed);
        // The key may have been replaced meanwhile.
        if (page.items.length > 0) await keys.admitHost(room.id, bearer, address);
      }
      await payer?.waitToSend(page.items.length * RESULT_BYTES);
      return page;
    },
    "POST /tables/:table/bets": ({ table, player, address, body }) =>
      betWithNoSocket(services, address, player, { ...body, table }),
    async "GET /tables/:table/embedding"({ table, place, query: { origin } }) {
      await requireOpenView(store, table);
      requireEmbedding(services, await requireRoom(store, place.room));
      const { origins, theme } = await readSettings(store, place.room);
      if (!origins.includes(origin)) throw new Refusal("origin-refused", { origin });
      return { theme };
    },
  };
}
