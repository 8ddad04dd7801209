import { DIRECT_VIEWERS, type OfferAnswer, Refusal, roomOf, type ViewerOffer } from "@baccarat/shared";
import pTimeout from "p-timeout";
import { elapsedMs } from "../clock.ts";
import type { Wire } from "../gateway/wire.ts";
import { newId } from "../secrets.ts";
import { cameraChannel, viewerChannel } from "../store/repositories/channels.ts";
import type { Messages } from "../store/store.ts";
import { UNUSABLE_OFFER } from "./sdp.ts";
import type { Admission } from "./viewers.ts";

/** The browser first gathers its addresses, and a page waits 8 seconds for a route. */
const ANSWER_WITHIN_MS = 6_000;
/** A crowd that keeps asking a full camera is answered here, and costs the dealer nothing. */
const FULL_FOR_MS = 2_000;
/** In case word of a change at the door was lost between nodes. */
const RECHECK_EVERY_MS = 10_000;
/** The camera drops silent viewers without a word, so past this many the oldest is ended, and may ask again. */
const MAX_REMEMBERED = 256;

type Offer = Omit<ViewerOffer, "table" | "viewer">;
type Message = { kind: "offer"; viewer: string; offer: Offer; admission: Admission } | { kind: "left"; viewer: string };
type Reply = OfferAnswer | { refused: "busy" };

interface CameraLink {
  wire: Wire;
  table: string;
  camera: string;
  offersOpen: number;
  fullUntil: number;
  viewers: Map<string, Admission>;
  timer: NodeJS.Timeout;
}

/** Carries offers from any node to the socket of the browser that has the camera, and its answers back. */
export class DirectRelay {
  readonly #links = new Map<Wire, CameraLink[]>();

  constructor(
    private readonly messages: Messages,
    private readonly isStillAdmitted: (table: string, admission: Admission) => Promise<boolean>,
  ) {}

  async open(wire: Wire, table: string, camera: string): Promise<void> {
    const timer = setInterval(() => this.#recheck(link), RECHECK_EVERY_MS).unref();
    const link: CameraLink = { wire, table, camera, offersOpen: 0, fullUntil: 0, viewers: new Map(), timer };
    this.#links.set(wire, [...(this.#links.get(wire) ?? []), link]);
    await this.messages.subscribe(cameraChannel(table, camera), (json) => {
      const message = JSON.parse(json) as Message;
      const { viewer } = message;
      if (message.kind === "left") return this.#drop(link, viewer);
      // With no reply, the viewer's node concludes that the camera is lost.
      this.#forwardOffer(link, { table, viewer, ...message.offer }, message.admission)
        .then((reply) => this.messages.publish(viewerChannel(table, viewer), JSON.stringify(reply)))
        .catch(() => {});
    });
  }

  /** Closes a socket's links, or those that pass the test, and returns them. */
  close(wire: Wire, isDone: (link: CameraLink) => boolean = () => true): CameraLink[] {
    const links = this.#links.get(wire) ?? [];
    const [closed, kept] = [links.filter(isDone), links.filter((link) => !isDone(link))];
    for (const link of closed) {
      this.messages.unsubscribe(cameraChannel(link.table, link.camera));
      clearInterval(link.timer);
      // Nothing would check them from now on.
      for (const viewer of link.viewers.keys()) this.#drop(link, viewer);
    }
    if (kept.length > 0) this.#links.set(wire, kept);
    else this.#links.delete(wire);
    return closed;
  }

  /** Null if the camera does not answer. */
  async offer(
    table: string,
    camera: string,
    offer: Offer,
    admission: Admission,
  ): Promise<{ sdp: string; session: string } | null> {
    const viewer = newId();
    let resolve = (_reply: Reply): void => {};
    const replied = new Promise<Reply>((settle) => {
      resolve = settle;
    });
    try {
      await this.messages.subscribe(viewerChannel(table, viewer), (json) => resolve(JSON.parse(json) as Reply));
      await this.#send(table, camera, { kind: "offer", viewer, offer, admission });
      const reply = await pTimeout(replied, { milliseconds: ANSWER_WITHIN_MS, fallback: () => null });
      if (!reply || "sdp" in reply) return reply && { sdp: reply.sdp, session: viewer };
      if (reply.refused === "full") throw new Refusal("camera-full", { limit: DIRECT_VIEWERS });
      throw reply.refused === "busy" ? new Refusal("unavailable") : new Refusal(UNUSABLE_OFFER);
    } finally {
      this.messages.unsubscribe(viewerChannel(table, viewer));
    }
  }

  leave(table: string, camera: string, viewer: string): Promise<void> {
    return this.#send(table, camera, { kind: "left", viewer });
  }

  /** Ends the picture of those who may have it no more, at the room's cameras on this node. */
  recheck(room: string): void {
    for (const link of [...this.#links.values()].flat()) if (roomOf(link.table) === room) this.#recheck(link);
  }

  #send(table: string, camera: string, message: Message): Promise<void> {
    return this.messages.publish(cameraChannel(table, camera), JSON.stringify(message));
  }

  #recheck(link: CameraLink): void {
    for (const [viewer, admission] of link.viewers) {
      // A check that the store could not answer is made again by the timer.
      this.isStillAdmitted(link.table, admission).then(
        (holds) => holds || this.#drop(link, viewer),
        () => {},
      );
    }
  }

  #drop(link: CameraLink, viewer: string): void {
    if (!link.viewers.delete(viewer)) return;
    link.fullUntil = 0;
    link.wire.socket.emit("video:left", { table: link.table, viewer });
  }

  async #forwardOffer(link: CameraLink, offer: ViewerOffer, admission: Admission): Promise<Reply> {
    if (elapsedMs() < link.fullUntil) return { refused: "full" };
    if (link.offersOpen > DIRECT_VIEWERS) return { refused: "busy" };
    link.offersOpen++;
    link.viewers.set(offer.viewer, admission);
    const [oldest] = link.viewers.keys();
    if (oldest && link.viewers.size > MAX_REMEMBERED) this.#drop(link, oldest);
    try {
      const answer: { sdp?: unknown; refused?: unknown } | null = await link.wire.socket
        .timeout(ANSWER_WITHIN_MS)
        .emitWithAck("video:offer", offer);
      if (typeof answer?.sdp === "string") return { sdp: answer.sdp };
      link.viewers.delete(offer.viewer);
      if (answer?.refused !== "full") return { refused: "unusable" };
      link.fullUntil = elapsedMs() + FULL_FOR_MS;
      return { refused: "full" };
    } finally {
      link.offersOpen--;
    }
  }
}
