import { MAIN, Refusal } from "@baccarat/shared";
import type { Caller } from "@baccarat/shared/contract";
import type { Request } from "express";
import { type Place, placeOf } from "../access/keys.ts";
import { authenticate, isKey, recognise, type SignedIn } from "../access/players.ts";
import { type Credentials, checkMayWatch, identify, type Watcher, whyKeptOut } from "../access/watchers.ts";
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
  player: { player: SignedIn };
  guest: { player: SignedIn; guest: StoredGuest };
  /** Undefined for the admin. */
  opener: { maker: string | undefined };
}

/** Who is asking, and where. */
export interface RequestContext extends Omit<Credentials, "player"> {
  request: Request;
  /** The room that the path names, if it names one. */
  room: StoredRoom | null;
  place: Place;
  table: string;
}

export function bearerOf(request: Request): string | undefined {
  return /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1];
}

/** At an open door a key is not looked at, so that a screen which keeps asking with an old one counts as no guesser. */
export async function watcherOf(services: Services, { place, bearer, address }: RequestContext): Promise<Watcher> {
  if (isKey(bearer) && !(await whyKeptOut(services, place, {}))) return {};
  return identify(services, place, { bearer, address });
}

const CHECKS: { [Who in Caller]: (services: Services, context: RequestContext) => Promise<Admitted[Who]> } = {
  anyone: async () => {},
  async watcher(services, context) {
    await checkMayWatch(services, context.place, await watcherOf(services, context));
  },
  async viewer(services, { request, bearer, address, place, table }) {
    await requireOpenView(services.store, table);
    const player = isKey(bearer) ? null : await recognise(services.store, bearer?.trim(), place.room);
    const identified = await identify(services, place, { bearer, address, player: player?.id });
    const watcher = { ...identified, ...(player?.member && { expiresAt: player.member.expiresAt }) };
    // One who brought a key is told that it is the key, and stops trying it.
    const hasWrongKey = isKey(bearer) && !watcher.keyHash && !watcher.isAdmin;
    const viewer = await services.video.admit(table, watcher, request).catch((error: unknown) => {
      throw hasWrongKey && error instanceof Refusal ? new Refusal("bad-key") : error;
    });
    return { viewer };
  },
  async player({ store, hosts }, { bearer, room, place }) {
    const player = await authenticate(store, bearer, place.room);
    if (room?.maker === player.id) hosts.note(room);
    return { player };
  },
  async guest(services, context) {
    const { player } = await CHECKS.player(services, context);
    return { player, guest: await requireShownGuestOf(services.store, context.place.room, player.id) };
  },
  async opener({ store, keys, roomOpeners }, { bearer, address }) {
    if (isKey(bearer)) return keys.admitAdmin(bearer, address).then(() => ({ maker: undefined }));
    const { id } = await authenticate(store, bearer);
    if (roomOpeners === "admin") throw new Refusal("rooms-off");
    return { maker: id };
  },
  publisher: ({ keys }, { table, bearer, address }) => keys.admitCamera(table, bearer, address),
  dealer: async ({ keys }, { table, bearer, address }) => void (await keys.admitDealer(table, bearer, address)),
  async host({ store, keys, hosts }, { request, room, place, bearer, address }) {
    await keys.admitHost(place.room, bearer, address);
    if (room && !keys.isAdmin(bearer)) hosts.note(room);
    if (room?.maker && request.method !== "GET") await new RoomChange(room.id).markUsed().save(store);
  },
  admin: ({ keys }, { bearer, address }) => keys.admitAdmin(bearer, address),
};

/** Decides every route's access, by the kind of caller that the route declares. It throws for anybody else. */
export async function admit<Who extends Caller>(
  services: Services,
  who: Who,
  request: Request,
  typedRoom?: string,
): Promise<RequestContext & Admitted[Who]> {
  const { store, limits, addressOf } = services;
  const address = addressOf(request);
  const room = typedRoom ? await requireTypedRoom(store, typedRoom, limits.wrongCodes, address) : null;
  const { table = "" } = request.params as { table?: string };
  const place = table ? placeOf(table) : { room: room?.id ?? MAIN };
  const context: RequestContext = { request, bearer: bearerOf(request), address, room, place, table };
  return Object.assign(context, await CHECKS[who](services, context));
}
