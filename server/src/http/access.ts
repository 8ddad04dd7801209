import { MAIN, type Person, Refusal, type RoomOpeners } from "@baccarat/shared";
import type { Caller } from "@baccarat/shared/contract";
import type { Request } from "express";
import { type Place, placeOf } from "../access/keys.ts";
import { authenticate, isToken } from "../access/players.ts";
import { checkMayWatch, identify, type Watcher, whyKeptOut } from "../access/watchers.ts";
import { requireShownGuestOf } from "../rooms/newcomers.ts";
import { requireTypedRoom } from "../rooms/rooms.ts";
import { requireOpenView } from "../rooms/table-reads.ts";
import type { Services } from "../services.ts";
import type { StoredGuest, StoredRoom } from "../store/records.ts";
import { RoomChange } from "../store/repositories/room-change.ts";
import type { Viewer } from "../video/viewers.ts";

/** What a handler knows of each kind of caller, once they have been let in. */
export interface Admitted extends Record<Caller, unknown> {
  viewer: { viewer: Viewer };
  player: { player: Person };
  guest: { player: Person; guest: StoredGuest };
  /** Undefined for the admin. */
  opener: { maker: string | undefined };
}

interface Asking {
  request: Request;
  bearer: string | undefined;
  address: string;
  /** The room that the path names, if it names one. */
  room: StoredRoom | null;
  place: Place;
  table: string;
}

export function bearerOf(request: Request): string | undefined {
  return /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1];
}

/** At an open door a key is not looked at, so that a screen which keeps asking with an old one counts as no guesser. */
export async function watcherOf(services: Services, request: Request, place: Place): Promise<Watcher> {
  const bearer = bearerOf(request);
  if (bearer && !isToken(bearer) && !(await whyKeptOut(services, place, {}))) return {};
  return identify(services, place, bearer, services.addressOf(request));
}

function checksOf(
  services: Services,
  openers: RoomOpeners,
): { [Who in Caller]: (asking: Asking) => Promise<Admitted[Who]> } {
  const { store, keys, hosts, video } = services;
  const player = async ({ bearer, room }: Asking): Promise<Admitted["player"]> => {
    const found = await authenticate(store, bearer);
    if (room?.maker === found.id) hosts.note(room);
    return { player: found };
  };
  return {
    anyone: async () => {},
    async watcher({ request, place }) {
      await checkMayWatch(services, place, await watcherOf(services, request, place));
    },
    async viewer({ request, bearer, address, place, table }) {
      await requireOpenView(store, table);
      const watcher = await identify(services, place, bearer, address);
      // One who brought a key is told that it is the key, and stops trying it.
      const hasWrongKey = bearer && !isToken(bearer.trim()) && !watcher.keyHash && !watcher.isAdmin;
      const viewer = await video.admit(table, watcher, request).catch((error: unknown) => {
        throw hasWrongKey && error instanceof Refusal ? new Refusal("bad-key") : error;
      });
      return { viewer };
    },
    player,
    async guest(asking) {
      const admitted = await player(asking);
      return { ...admitted, guest: await requireShownGuestOf(store, asking.place.room, admitted.player.id) };
    },
    async opener({ bearer, address }) {
      if (bearer && !isToken(bearer)) return keys.admitAdmin(bearer, address).then(() => ({ maker: undefined }));
      const { id } = await authenticate(store, bearer);
      if (openers === "admin") throw new Refusal("rooms-off");
      return { maker: id };
    },
    publisher: ({ table, bearer, address }) => keys.admitCamera(table, bearer, address),
    dealer: async ({ table, bearer, address }) => void (await keys.admitDealer(table, bearer, address)),
    async host({ request, room, place, bearer, address }) {
      await keys.admitHost(place.room, bearer, address);
      if (room && !keys.isAdmin(bearer)) hosts.note(room);
      if (room?.maker && request.method !== "GET") await new RoomChange(room.id).markUsed().save(store);
    },
    admin: ({ bearer, address }) => keys.admitAdmin(bearer, address),
  };
}

export type Admit = <Who extends Caller>(
  who: Who,
  request: Request,
  typedRoom?: string,
) => Promise<Admitted[Who] & { room: StoredRoom | null }>;

/** Decides every route's access, by the kind of caller that the route declares. It throws for anybody else. */
export function admitter(services: Services, openers: RoomOpeners): Admit {
  const checks = checksOf(services, openers);
  return async (who, request, typedRoom) => {
    const address = services.addressOf(request);
    const room = typedRoom
      ? await requireTypedRoom(services.store, typedRoom, services.limits.wrongCodes, address)
      : null;
    const { table = "" } = request.params as { table?: string };
    const place = table ? placeOf(table) : { room: room?.id ?? MAIN };
    return Object.assign(
      { room },
      await checks[who]({ request, bearer: bearerOf(request), address, room, place, table }),
    );
  };
}
