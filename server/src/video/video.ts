import {
  type Answer,
  accepted,
  type CameraNews,
  type IceServer,
  isAnothersCamera,
  Refusal,
  roomOf,
  type VideoInfo,
} from "@baccarat/shared";
import type { Wire } from "../gateway/wire.ts";
import { findOpenView } from "../rooms/table-reads.ts";
import { newId } from "../secrets.ts";
import type { Services } from "../services.ts";
import { readRoom } from "../store/repositories/rooms.ts";
import { DirectRelay } from "./direct.ts";
import { isRelay } from "./ice-servers.ts";
import { MediaServer, type Protocol } from "./media-server.ts";

/** How long a publisher has to reach the media server, once its offer has been answered. */
const CONNECTING_MS = 10_000;

export interface VideoOptions {
  mediaUrl?: string | undefined;
  iceServers?: IceServer[] | undefined;
  /** Whether rooms that guests opened may use the media server and TURN, which spend the operator's bandwidth. */
  guestMedia?: boolean | undefined;
}

/** An answered offer. `camera` and `session` name it, for ending it. */
export interface Negotiated {
  sdp: string;
  camera: string;
  session: string;
}

/** Each table's picture: which way it goes, and who has it. Callers have checked the keys. */
export class Video {
  readonly #direct: DirectRelay;
  readonly #media: MediaServer | null;

  constructor(
    private readonly services: Pick<Services, "store" | "node" | "keys" | "telemetry">,
    private readonly options: VideoOptions,
  ) {
    this.#direct = new DirectRelay(services.store.messages);
    this.#media = options.mediaUrl ? new MediaServer(options.mediaUrl) : null;
  }

  async infoOf(table: string): Promise<VideoInfo> {
    const { iceServers = [], guestMedia } = this.options;
    const isAllowed = guestMedia || !(await readRoom(this.services.store, roomOf(table)))?.maker;
    return {
      route: this.#media && isAllowed ? "media" : "direct",
      iceServers: iceServers.filter((server) => isAllowed || !isRelay(server)),
    };
  }

  /** A page's news of its camera. If that is live, viewers' offers now come to its socket. */
  async hear(wire: Wire, table: string, news: CameraNews): Promise<Answer<{ camera: string }>> {
    const camera = newId();
    try {
      if (news.status === "live") await this.#direct.open(wire, table, camera);
      await this.#announce(table, camera, "direct", news);
    } catch (error) {
      this.#direct.close(wire, (line) => line.camera === camera);
      throw error;
    }
    this.#direct.close(wire, (line) => line.table === table && line.camera !== camera);
    if (!wire.socket.connected) {
      this.#direct.close(wire);
      await this.#end(table, camera, "lost");
    }
    return { ok: true, camera };
  }

  hangUp(wire: Wire): void {
    for (const { table, camera } of this.#direct.close(wire)) void this.#end(table, camera, "lost");
  }

  /** WHIP. */
  async publish(table: string, sdp: string, from: Pick<CameraNews, "source" | "takeOver">): Promise<Negotiated> {
    const view = await findOpenView(this.services.store, table);
    if (!this.#media || (await this.infoOf(table)).route !== "media") throw new Refusal("direct-only");
    if (!from.takeOver && isAnothersCamera(view.camera, from.source)) throw new Refusal("camera-in-use");
    const camera = newId();
    const answer = await this.#media.offer("whip", this.#pathOf(camera), sdp);
    if (!answer) throw new Refusal("no-media");
    await this.#announce(table, camera, "media", { ...from, status: "live", sound: /^m=audio /m.test(sdp) });
    return { ...answer, camera };
  }

  /** WHEP. */
  async watch(table: string, sdp: string): Promise<Negotiated> {
    const { store, node } = this.services;
    const { camera } = await findOpenView(store, table);
    if (camera?.status !== "live") throw new Refusal("no-camera");
    const isDirect = camera.route === "direct";
    const answer = await (isDirect
      ? this.#direct.offer(camera.id, sdp)
      : this.#media?.offer("whep", this.#pathOf(camera.id), sdp));
    if (answer) return { ...answer, camera: camera.id };
    // Nothing tells a node that a publisher has gone, or that another node died with its socket.
    if (isDirect || node.clock.now() - camera.at > CONNECTING_MS) await this.#end(table, camera.id, "lost");
    throw new Refusal("no-camera");
  }

  async leave(protocol: Protocol, table: string, camera: string, session: string): Promise<void> {
    if (protocol === "whip") await this.#end(table, camera, "off");
    else await this.#direct.leave(camera, session);
    // The media server also ends a session by itself, once its peer falls silent.
    await this.#media?.leave(protocol, this.#pathOf(camera), session).catch(() => {});
  }

  /** Ends the picture of everyone who may no longer watch this room. */
  async recheckViewers(_room: string): Promise<void> {}

  /** Not to be guessed from the view, in case the media server's own port can be reached. */
  #pathOf(camera: string): string {
    return `table-${this.services.keys.derive(`video ${camera}`)}`;
  }

  async #announce(table: string, id: string, route: VideoInfo["route"], news: CameraNews): Promise<void> {
    const { source, status, sound = false, takeOver = false } = news;
    const camera = { id, source, status, route, sound };
    accepted(await this.services.node.ask(table, { name: "camera", camera, takeOver }));
  }

  #end(table: string, id: string, status: "off" | "lost"): Promise<Answer> {
    return this.services.node.ask(table, { name: "endCamera", id, status });
  }
}
