import { DIRECT_VIEWERS, invalid, type OfferAnswer, Refusal, type ViewerOffer } from "@baccarat/shared";
import { elapsedMs } from "../clock.ts";
import type { Wire } from "../gateway/wire.ts";
import { newId } from "../secrets.ts";
import { cameraChannel, viewerChannel } from "../store/repositories/channels.ts";
import type { Messages } from "../store/store.ts";
import { within } from "../within.ts";

/** The browser first gathers its addresses, and a page waits 8 seconds for a route. */
const ANSWER_WITHIN_MS = 6_000;
/** A crowd that keeps asking a full camera is answered here, and costs the dealer nothing. */
const FULL_FOR_MS = 2_000;

type Reply = OfferAnswer | { refused: "busy" };

interface Line {
  table: string;
  camera: string;
  offersOpen: number;
  fullUntil: number;
}

export const UNUSABLE_OFFER = invalid({ field: "", rule: "form", problem: "The body is not a usable SDP offer" });

/** Carries offers from any node to the socket of the browser that has the camera, and its answers back. */
export class DirectRelay {
  readonly #lines = new Map<Wire, Line[]>();

  constructor(private readonly messages: Messages) {}

  async open(wire: Wire, table: string, camera: string): Promise<void> {
    const line: Line = { table, camera, offersOpen: 0, fullUntil: 0 };
    this.#lines.set(wire, [...(this.#lines.get(wire) ?? []), line]);
    await this.messages.subscribe(cameraChannel(camera), (json) => {
      const { viewer, sdp } = JSON.parse(json) as { viewer: string; sdp?: string };
      if (sdp === undefined) {
        line.fullUntil = 0;
        wire.socket.emit("video:left", { table, viewer });
        return;
      }
      // With no reply, the viewer's node concludes that the camera is lost.
      this.#put(wire, line, { table, viewer, sdp })
        .then((reply) => this.messages.publish(viewerChannel(viewer), JSON.stringify(reply)))
        .catch(() => {});
    });
  }

  /** Closes a socket's lines, or those that pass the test, and returns them. */
  close(wire: Wire, isDone: (line: Line) => boolean = () => true): Line[] {
    const lines = this.#lines.get(wire) ?? [];
    const [closed, kept] = [lines.filter(isDone), lines.filter((line) => !isDone(line))];
    for (const { camera } of closed) this.messages.unsubscribe(cameraChannel(camera));
    if (kept.length > 0) this.#lines.set(wire, kept);
    else this.#lines.delete(wire);
    return closed;
  }

  /** Null if the camera does not answer. */
  async offer(camera: string, sdp: string): Promise<{ sdp: string; session: string } | null> {
    const viewer = newId();
    let resolve = (_reply: Reply): void => {};
    const replied = new Promise<Reply>((settle) => {
      resolve = settle;
    });
    try {
      await this.messages.subscribe(viewerChannel(viewer), (json) => resolve(JSON.parse(json) as Reply));
      await this.messages.publish(cameraChannel(camera), JSON.stringify({ viewer, sdp }));
      const reply = await within<Reply | null>(ANSWER_WITHIN_MS, replied, () => null);
      if (!reply || "sdp" in reply) return reply && { sdp: reply.sdp, session: viewer };
      if (reply.refused === "full") throw new Refusal("camera-full", { limit: DIRECT_VIEWERS });
      throw reply.refused === "busy" ? new Refusal("unavailable") : new Refusal(UNUSABLE_OFFER);
    } finally {
      this.messages.unsubscribe(viewerChannel(viewer));
    }
  }

  leave(camera: string, viewer: string): Promise<void> {
    return this.messages.publish(cameraChannel(camera), JSON.stringify({ viewer }));
  }

  async #put(wire: Wire, line: Line, offer: ViewerOffer): Promise<Reply> {
    if (elapsedMs() < line.fullUntil) return { refused: "full" };
    if (line.offersOpen > DIRECT_VIEWERS) return { refused: "busy" };
    line.offersOpen++;
    try {
      const answer: { sdp?: unknown; refused?: unknown } | null = await wire.socket
        .timeout(ANSWER_WITHIN_MS)
        .emitWithAck("video:offer", offer);
      if (typeof answer?.sdp === "string") return { sdp: answer.sdp };
      if (answer?.refused !== "full") return { refused: "unusable" };
      line.fullUntil = elapsedMs() + FULL_FOR_MS;
      return { refused: "full" };
    } finally {
      line.offersOpen--;
    }
  }
}
