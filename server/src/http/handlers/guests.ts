import { Refusal, type RoomProfile } from "@baccarat/shared";
import { changePlayer, recognise } from "../../access/players.ts";
import { BYTES } from "../../costs/prices.ts";
import { renameSeats, unseat } from "../../rooms/ask-tables.ts";
import { grantChips, takeBackGrant, topUp } from "../../rooms/chips.ts";
import { claimGuest, issueGuestLink, previewClaim } from "../../rooms/claims.ts";
import { readRoomProfile, readShownStandings } from "../../rooms/contest/places.ts";
import { makeCards, renameCard, reprintCards } from "../../rooms/entry-cards.ts";
import { enterRoom, renameGuestOf, setBarred } from "../../rooms/guests.ts";
import { everyHostedGuest, readHostedGuest, readHostedGuests, searchGuests } from "../../rooms/hosted-guests.ts";
import { requireShownGuestOf } from "../../rooms/newcomers.ts";
import { readPlaySession } from "../../rooms/play-session.ts";
import { readStatement, wholeStatement } from "../../rooms/statement.ts";
import { readStakesOf } from "../../rooms/table-reads.ts";
import { newId } from "../../secrets.ts";
import type { Services } from "../../services.ts";
import type { StoredRoom } from "../../store/records.ts";
import { readHistory } from "../../store/repositories/histories.ts";
import { standingsCsv, statementCsv } from "../csv.ts";
import type { Handlers } from "../router.ts";

export function guestHandlers(services: Services): Handlers<"guests"> {
  const { store, limits } = services;
  const readOwnProfile = async (room: StoredRoom, player: string): Promise<RoomProfile> =>
    readRoomProfile(store, room.id, await requireShownGuestOf(store, room.id, player));
  return {
    "POST /rooms/:room/guests": async ({ room, player }) =>
      readRoomProfile(store, room.id, await enterRoom(store, room.id, player)),
    async "POST /rooms/:room/claims"({ room, player, body }) {
      const unbound = await claimGuest(store, room.id, player.id, body.code);
      await Promise.all(unbound.map((guest) => unseat(services, room.id, guest)));
      return readOwnProfile(room, player.id);
    },
    "POST /rooms/:room/claims/preview": async ({ room, body, bearer }) =>
      previewClaim(store, room.id, body.code, (await recognise(store, bearer, room.id))?.id),
    "GET /rooms/:room/me": ({ room, guest }) => readRoomProfile(store, room.id, guest),
    async "PATCH /rooms/:room/me"({ room, player, body }) {
      if (player.member && body.name && body.name !== player.name) throw new Refusal("is-member");
      await limits.renames.spend(player.id);
      if (body.name) await renameGuestOf(store, room.id, player.id, body.name);
      await changePlayer(services, player.id, body);
      return readOwnProfile(room, player.id);
    },
    async "POST /rooms/:room/me/top-up"({ room, player, guest, body }) {
      await topUp(store, room.id, guest.id, body.table);
      return readOwnProfile(room, player.id);
    },
    "GET /rooms/:room/me/stakes": ({ room, guest }) => readStakesOf(store, room.id, guest.id),
    "GET /rooms/:room/me/history": ({ room, guest, query }) => readHistory(store, room.id, guest.id, query),
    "GET /rooms/:room/me/statement": ({ room, guest, query }) => readStatement(store, room.id, guest.id, query),
    "GET /rooms/:room/me/session": ({ room, guest }) => readPlaySession(store, room.id, guest.id),
    "GET /rooms/:room/me/statement.csv": ({ room, guest, query }) =>
      statementCsv(guest.name, wholeStatement(store, room.id, guest.id), query),
    "POST /rooms/:room/me/statement.csv": ({ room, guest, body }) =>
      statementCsv(guest.name, wholeStatement(store, room.id, guest.id), body),
    "GET /rooms/:room/standings": ({ room, query }) => readShownStandings(store, room.id, query),
    "GET /rooms/:room/guests": async ({ room, query: { find, ...paging } }) =>
      find
        ? { items: await searchGuests(store, room.id, find, paging.limit), next: null }
        : readHostedGuests(store, room.id, paging),
    "GET /rooms/:room/standings.csv": ({ room }) => standingsCsv(everyHostedGuest(store, room.id), {}),
    "POST /rooms/:room/standings.csv": ({ room, body }) => standingsCsv(everyHostedGuest(store, room.id), body),
    "GET /rooms/:room/guests/:guest": ({ room, params }) => readHostedGuest(store, room.id, params.guest),
    async "PATCH /rooms/:room/guests/:guest"({ room, params, body }) {
      await renameSeats(services, room.id, await renameCard(store, room.id, params.guest, body.name));
      return readHostedGuest(store, room.id, params.guest);
    },
    async "DELETE /rooms/:room/guests/:guest"({ room, params }) {
      await unseat(services, room.id, await setBarred(store, room.id, params.guest, true));
    },
    async "POST /rooms/:room/guests/:guest/restore"({ room, params }) {
      await setBarred(store, room.id, params.guest, false);
    },
    "POST /rooms/:room/guests/:guest/link": ({ room, params }) => issueGuestLink(store, room.id, params.guest),
    async "POST /rooms/:room/guests/:guest/grants"({ room, params, body: { amount, id = newId() } }) {
      await grantChips(store, room.id, params.guest, amount, id);
      return readHostedGuest(store, room.id, params.guest);
    },
    async "DELETE /rooms/:room/guests/:guest/grants/:grant"({ room, params }) {
      await takeBackGrant(store, room.id, params.guest, params.grant);
      return readHostedGuest(store, room.id, params.guest);
    },
    "POST /rooms/:room/cards"({ room, body: { names, count = 0 }, idempotencyKey, payer }) {
      payer?.payForGuests(names?.length ?? count, BYTES.card);
      return makeCards(store, room.id, names ?? Array(count).fill(null), idempotencyKey);
    },
    async "POST /rooms/:room/cards/reprint"({ room, idempotencyKey, payer, response }) {
      await payer?.payForReprint(room.id);
      return reprintCards(store, room.id, idempotencyKey, () => !response.destroyed);
    },
  };
}
