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

interface Line {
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
  readonly #lines = new Map<Wire, Line[]>();

  constructor(
    private readonly messages: Messages,
    private readonly isStillAdmitted: (table: string, admission: Admission) => Promise<boolean>,
  ) {}

  async open(wire: Wire, table: string, camera: string): Promise<void> {
    const timer = setInterval(() => this.#recheck(line), RECHECK_EVERY_MS).unref();
    const line: Line = { wire, table, camera, offersOpen: 0, fullUntil: 0, viewers: new Map(), timer };
    this.#lines.set(wire, [...(this.#lines.get(wire) ?? []), line]);
    await this.messages.subscribe(cameraChannel(camera), (json) => {
      const message = JSON.parse(json) as Message;
      const { viewer } = message;
      if (message.kind === "left") return this.#drop(line, viewer);
      // With no reply, the viewer's node concludes that the camera is lost.
      this.#put(line, { table, viewer, ...message.offer }, message.admission)
        .then((reply) => this.messages.publish(viewerChannel(viewer), JSON.stringify(reply)))
        .catch(() => {});
    });
  }

  /** Closes a socket's lines, or those that pass the test, and returns them. */
  close(wire: Wire, isDone: (line: Line) => boolean = () => true): Line[] {
    const lines = this.#lines.get(wire) ?? [];
    const [closed, kept] = [lines.filter(isDone), lines.filter((line) => !isDone(line))];
    for (const line of closed) {
      this.messages.unsubscribe(cameraChannel(line.camera));
      clearInterval(line.timer);
      // Nothing would check them from now on.
      for (const viewer of line.viewers.keys()) this.#drop(line, viewer);
    }
    if (kept.length > 0) this.#lines.set(wire, kept);
    else this.#lines.delete(wire);
    return closed;
  }

  /** Null if the camera does not answer. */
  async offer(camera: string, offer: Offer, admission: Admission): Promise<{ sdp: string; session: string } | null> {
    const viewer = newId();
    let resolve = (_reply: Reply): void => {};
    const replied = new Promise<Reply>((settle) => {
      resolve = settle;
    });
    try {
      await this.messages.subscribe(viewerChannel(viewer), (json) => resolve(JSON.parse(json) as Reply));
      await this.#send(camera, { kind: "offer", viewer, offer, admission });
      const reply = await pTimeout(replied, { milliseconds: ANSWER_WITHIN_MS, fallback: () => null });
      if (!reply || "sdp" in reply) return reply && { sdp: reply.sdp, session: viewer };
      if (reply.refused === "full") throw new Refusal("camera-full", { limit: DIRECT_VIEWERS });
      throw reply.refused === "busy" ? new Refusal("unavailable") : new Refusal(UNUSABLE_OFFER);
    } finally {
      this.messages.unsubscribe(viewerChannel(viewer));
    }
  }

  leave(camera: string, viewer: string): Promise<void> {
    return this.#send(camera, { kind: "left", viewer });
  }

  /** Ends the picture of those who may have it no more, at the room's cameras on this node. */
  recheck(room: string): void {
    for (const line of [...this.#lines.values()].flat()) if (roomOf(line.table) === room) this.#recheck(line);
  }

  #send(camera: string, message: Message): Promise<void> {
    return this.messages.publish(cameraChannel(camera), JSON.stringify(message));
  }

  #recheck(line: Line): void {
    for (const [viewer, admission] of line.viewers) {
      // A check that the store could not answer is made again by the timer.
      this.isStillAdmitted(line.table, admission).then(
        (holds) => holds || this.#drop(line, viewer),
        () => {},
      );
    }
  }

  #drop(line: Line, viewer: string): void {
    if (!line.viewers.delete(viewer)) return;
    line.fullUntil = 0;
    line.wire.socket.emit("video:left", { table: line.table, viewer });
  }

  async #put(line: Line, offer: ViewerOffer, admission: Admission): Promise<Reply> {
    if (elapsedMs() < line.fullUntil) return { refused: "full" };
    if (line.offersOpen > DIRECT_VIEWERS) return { refused: "busy" };
    line.offersOpen++;
    line.viewers.set(offer.viewer, admission);
    const [oldest] = line.viewers.keys();
    if (oldest && line.viewers.size > MAX_REMEMBERED) this.#drop(line, oldest);
    try {
      const answer: { sdp?: unknown; refused?: unknown } | null = await line.wire.socket
        .timeout(ANSWER_WITHIN_MS)
        .emitWithAck("video:offer", offer);
      if (typeof answer?.sdp === "string") return { sdp: answer.sdp };
      line.viewers.delete(offer.viewer);
      if (answer?.refused !== "full") return { refused: "unusable" };
      line.fullUntil = elapsedMs() + FULL_FOR_MS;
      return { refused: "full" };
    } finally {
      line.offersOpen--;
    }
  }
}
