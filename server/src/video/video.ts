import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Answer,
  accepted,
  type Camera,
  type CameraNews,
  type IceServer,
  isAnothersCamera,
  Refusal,
  roomOf,
  type VideoInfo,
  type VideoRoute,
} from "@baccarat/shared";
import { placeOf } from "../access/keys.ts";
import { checkMayWatch, type Watcher, whyKeptOut } from "../access/watchers.ts";
import { ownNetworkReader, type ProxyOptions } from "../addresses.ts";
import { elapsedMs } from "../clock.ts";
import type { Wire } from "../gateway/wire.ts";
import { requireOpenView } from "../rooms/table-reads.ts";
import { newId } from "../secrets.ts";
import { refusalFor, type Services } from "../services.ts";
import { readRoom } from "../store/repositories/rooms.ts";
import { DirectRelay } from "./direct.ts";
import { isRelay, withLogin } from "./ice-servers.ts";
import { MediaServer } from "./media-server.ts";
import { MediaViewers } from "./media-viewers.ts";
import { relayedOnly } from "./sdp.ts";
import { isStillAdmitted, type Viewer } from "./viewers.ts";

/** How long a publisher has to reach the media server, once its offer has been answered. */
const CONNECTING_MS = 10_000;
/** MediaMTX gives a publisher 10 seconds to connect, and 2 more to send its tracks. */
const TAKE_OVER_WITHIN_MS = 15_000;
const LOOK_FOR_PICTURE_MS = 250;

export interface VideoOptions {
  mediaUrl?: string | undefined;
  iceServers?: IceServer[] | undefined;
  /** Shared with the TURN servers that have no login of their own. */
  turnSecret?: string | undefined;
  /** Whether rooms that guests opened may use the media server and TURN, which spend the operator's bandwidth. */
  guestMedia?: boolean | undefined;
}

/** An answered offer. `camera` and `session` name it, for ending it. */
export interface Negotiated {
  sdp: string;
  camera: string;
  session: string;
  iceServers: IceServer[];
}

export interface Publisher extends Pick<CameraNews, "source" | "takeOver"> {
  /** Throws if its key has been replaced since it was let in. */
  checkKey: () => Promise<void>;
}

/** A direct connection gives each end the other's addresses. */
function needsRelay({ route }: Camera, { isMember, isOnOwnNetwork }: Viewer): boolean {
  return route === "direct" && !isMember && !isOnOwnNetwork;
}

async function pictureArrives(media: MediaServer, camera: string): Promise<void> {
  const dueAt = elapsedMs() + TAKE_OVER_WITHIN_MS;
  while (!(await media.isReceiving(camera))) {
    if (elapsedMs() > dueAt) throw new Refusal("no-camera");
    await sleep(LOOK_FOR_PICTURE_MS, undefined, { ref: false });
  }
}

/** Each table's picture: which way it goes, and who has it. Callers have checked publishers' keys. */
export class Video {
  readonly #direct: DirectRelay;
  readonly #media: { server: MediaServer; viewers: MediaViewers } | null;
  readonly #isOnOwnNetwork: (request: IncomingMessage) => boolean;

  constructor(
    private readonly services: Pick<Services, "store" | "node" | "keys" | "telemetry">,
    private readonly options: VideoOptions & ProxyOptions,
  ) {
    this.#direct = new DirectRelay(services.store.messages, (table, terms) => isStillAdmitted(services, table, terms));
    const server = options.mediaUrl ? new MediaServer(options.mediaUrl, services) : null;
    this.#media = server && { server, viewers: new MediaViewers(services, server) };
    this.#isOnOwnNetwork = ownNetworkReader(options);
  }

  /** Whoever may watch the table may ask for its picture. */
  async admit(table: string, watcher: Watcher, request: IncomingMessage): Promise<Viewer> {
    const isMember = await checkMayWatch(this.services, placeOf(table), watcher);
    return { watcher, isMember, isOnOwnNetwork: this.#isOnOwnNetwork(request) };
  }

  /** It names a relay only while there is a picture to get. */
  async infoFor(table: string, viewer: Viewer): Promise<VideoInfo> {
    const { camera } = await requireOpenView(this.services.store, table);
    const { route, iceServers } = await this.infoToSend(table);
    if (camera?.status !== "live") return { route, iceServers: iceServers.filter((server) => !isRelay(server)) };
    return { route, iceServers, ...(needsRelay(camera, viewer) && { relayOnly: true }) };
  }

  /** For a device that is about to send a picture. */
  async infoToSend(table: string): Promise<VideoInfo> {
    const { iceServers = [], turnSecret, guestMedia } = this.options;
    const isAllowed = guestMedia || !(await readRoom(this.services.store, roomOf(table)))?.maker;
    return {
      route: this.#media && isAllowed ? "media" : "direct",
      iceServers: iceServers.filter((each) => isAllowed || !isRelay(each)).map((each) => withLogin(each, turnSecret)),
    };
  }

  /** A page's news of its camera. If that is live, viewers' offers now come to its socket. */
  async publishDirect(wire: Wire, table: string, news: CameraNews): Promise<Answer<{ camera: string }>> {
    const camera = newId();
    try {
      if (news.status === "live") await this.#direct.open(wire, table, camera);
      await this.#announce(table, camera, "direct", news);
    } catch (error) {
      this.#direct.close(wire, (link) => link.camera === camera);
      throw error;
    }
    this.#direct.close(wire, (link) => link.table === table && link.camera !== camera);
    if (!wire.socket.connected) {
      this.#direct.close(wire);
      await this.#end(table, camera, "lost");
    }
    return { ok: true, camera };
  }

  hangUp(wire: Wire): void {
    for (const { table, camera } of this.#direct.close(wire)) void this.#end(table, camera, "lost");
  }

  /** WHIP. Another device's picture stays on until this one's has arrived, since it may never. */
  async publish(table: string, sdp: string, { checkKey, ...from }: Publisher): Promise<Negotiated> {
    const view = await requireOpenView(this.services.store, table);
    const { route, iceServers } = await this.infoToSend(table);
    const media = this.#media?.server;
    if (!media || route !== "media") throw new Refusal("direct-only");
    const replacesAnother = isAnothersCamera(view.camera, from.source);
    if (replacesAnother && !from.takeOver) throw new Refusal("camera-in-use");
    const camera = newId();
    const answer = await media.offer("whip", camera, sdp);
    if (!answer) throw new Refusal("no-media");
    const goLive = async (): Promise<void> => {
      try {
        if (replacesAnother) await pictureArrives(media, camera).then(checkKey);
        await this.#announce(table, camera, "media", { ...from, status: "live", sound: /^m=audio /m.test(sdp) });
      } catch (error) {
        await media.leave("whip", camera, answer.session).catch(() => {});
        throw error;
      }
    };
    if (replacesAnother) goLive().catch((error: unknown) => refusalFor(error, this.services.telemetry));
    else await goLive();
    return { ...answer, camera, iceServers };
  }

  /** WHEP. */
  async watch(table: string, sdp: string, viewer: Viewer): Promise<Negotiated> {
    const { store, node } = this.services;
    const { camera } = await requireOpenView(store, table);
    if (camera?.status !== "live") throw new Refusal("no-camera");
    const isDirect = camera.route === "direct";
    const { iceServers } = await this.infoToSend(table);
    const isRelayed = needsRelay(camera, viewer);
    const offer = isRelayed ? iceServers.some(isRelay) && relayedOnly(sdp) : sdp;
    if (!offer) throw new Refusal("needs-relay");
    const admission = { watcher: viewer.watcher, isMember: viewer.isMember };
    const answer = await (isDirect
      ? this.#direct.offer(
          table,
          camera.id,
          { sdp: offer, iceServers, ...(isRelayed && { relayOnly: true }) },
          admission,
        )
      : this.#media?.server.offer("whep", camera.id, offer));
    if (!answer) {
      // Nothing tells a node that a publisher has gone, or that another node died with its socket.
      if (isDirect || node.clock.now() - camera.at > CONNECTING_MS) await this.#end(table, camera.id, "lost");
      throw new Refusal("no-camera");
    }
    const { session } = answer;
    try {
      if (!isDirect) await this.#media?.viewers.add({ session, table, camera: camera.id, ...admission });
      // A recheck that ran meanwhile did not know of this session.
      if (!(await isStillAdmitted(this.services, table, admission)))
        throw (await whyKeptOut(this.services, placeOf(table), viewer.watcher)) ?? new Refusal("unavailable");
      const shown = isRelayed ? relayedOnly(answer.sdp) : answer.sdp;
      if (shown === null) throw new Refusal("needs-relay");
      return { sdp: shown, session, camera: camera.id, iceServers };
    } catch (error) {
      await this.stopWatching(table, camera.id, session);
      throw error;
    }
  }

  async stopPublishing(table: string, camera: string, session: string): Promise<void> {
    await this.#end(table, camera, "off");
    // The media server also ends a session by itself, once its peer falls silent.
    await this.#media?.server.leave("whip", camera, session).catch(() => {});
  }

  async stopWatching(table: string, camera: string, session: string): Promise<void> {
    await this.#direct.leave(table, camera, session);
    await this.#media?.viewers.end(table, camera, session).catch(() => {});
  }

  /** Ends the picture of everyone who may no longer watch this room. Every node must be told. */
  recheckViewers(room: string): void {
    this.#direct.recheck(room);
    this.recheckMediaViewers(room);
  }

  /** Their sessions outlive the node that opened them, and with it the timer for a token that expires. */
  recheckMediaViewers(room: string): void {
    this.#media?.viewers.recheck(room);
  }

  async #announce(table: string, id: string, route: VideoRoute, news: CameraNews): Promise<void> {
    const { source, status, sound = false, takeOver = false } = news;
    const camera = { id, source, status, route, sound };
    accepted(await this.services.node.ask(table, { name: "camera", camera, takeOver }));
  }

  #end(table: string, id: string, status: "off" | "lost"): Promise<Answer> {
    return this.services.node.ask(table, { name: "endCamera", id, status });
  }
}
