import { type ErrorBody, type ErrorCode, Refusal } from "@baccarat/shared";
import { callApi } from "../../connection/api.ts";
import { sleepWithJitter } from "../../connection/sleep.ts";
import { configurationOf, endSession, negotiate } from "./peer.ts";

const CHECK_MS = 400;
/** A frozen picture must not pass for the table as it is now. */
const FROZEN_MS = 2_000;
const GIVE_UP_MS = 4_000;
const FIRST_PACKET_MS = 10_000;
/** Streaming software may send a keyframe only every 250 frames, and connecting again would not hurry it. */
const KEYFRAME_MS = 60_000;
const RETRY_MS = 1_000;
/** A key that was replaced counts as a guess each time. */
const SLOWER_RETRY_MS: Partial<Record<ErrorCode, number>> = {
  "camera-full": 5_000,
  "needs-relay": 15_000,
  "bad-key": 60_000,
};

export type Reception =
  | { status: "connecting" | "frozen" | "unreachable" | "unsupported" | "notLoaded" }
  | { status: "playing"; stream: MediaStream }
  | { status: "refused"; error: ErrorBody };

async function receivedBy(peer: RTCPeerConnection): Promise<Partial<RTCInboundRtpStreamStats>> {
  const received = { framesDecoded: 0, packetsReceived: 0 };
  (await peer.getStats()).forEach(({ type, kind, framesDecoded, packetsReceived }: RTCInboundRtpStreamStats) => {
    if (type !== "inbound-rtp" || kind !== "video") return;
    received.framesDecoded += framesDecoded ?? 0;
    received.packetsReceived += packetsReceived ?? 0;
  });
  return received;
}

/** Receives a table's picture by WHEP, whichever way it comes, and connects again until it is stopped. */
export class Viewer {
  #peer: RTCPeerConnection | null = null;
  #session: string | null = null;
  #isStopped = false;

  constructor(
    private readonly table: string,
    private readonly bearer: string | undefined,
    private readonly onChange: (reception: Reception) => void,
  ) {
    addEventListener("pagehide", this.#hangUp);
    if (window.RTCPeerConnection) void this.#run();
    else onChange({ status: "unsupported" });
  }

  stop(): void {
    this.#isStopped = true;
    removeEventListener("pagehide", this.#hangUp);
    this.#hangUp();
  }

  readonly #hangUp = (): void => {
    this.#peer?.close();
    if (this.#session) endSession(this.#session);
    this.#session = null;
  };

  #tell(reception: Reception): void {
    if (!this.#isStopped) this.onChange(reception);
  }

  async #run(): Promise<void> {
    while (!this.#isStopped) {
      let waitMs = RETRY_MS;
      try {
        await this.#receive();
      } catch (thrown) {
        const error = thrown instanceof Refusal ? thrown.error : null;
        waitMs = (error && SLOWER_RETRY_MS[error.code]) ?? RETRY_MS;
        // The table itself tells of a camera that has gone, and the page of a link that has.
        const isToldElsewhere = error?.code === "no-camera" || error?.code === "unavailable";
        if (!isToldElsewhere) this.#tell(error ? { status: "refused", error } : { status: "unreachable" });
      }
      this.#hangUp();
      await sleepWithJitter(waitMs);
    }
  }

  async #receive(): Promise<void> {
    const input = { table: this.table, bearer: this.bearer };
    const info = await callApi("GET /tables/:table/video", input);
    if (this.#isStopped) return;
    const peer = new RTCPeerConnection({ ...configurationOf(info), bundlePolicy: "max-bundle" });
    this.#peer = peer;
    const tracks = ["video", "audio"].map(
      (kind) => peer.addTransceiver(kind, { direction: "recvonly" }).receiver.track,
    );
    this.#session = await negotiate(peer, "POST /tables/:table/whep", input);
    // A stream with a track that never starts would not play at all.
    const sent = peer.getTransceivers().filter(({ currentDirection }) => currentDirection === "recvonly");
    await this.#follow(
      peer,
      new MediaStream(tracks.filter((track) => sent.some(({ receiver }) => receiver.track === track))),
    );
  }

  /** Resolves when no more frames come. */
  async #follow(peer: RTCPeerConnection, stream: MediaStream): Promise<void> {
    let [frames, movedAt, isPlaying] = [0, performance.now(), false];
    let [packets, heardAt] = [0, movedAt];
    while (peer.signalingState !== "closed") {
      const { framesDecoded = 0, packetsReceived = 0 } = await receivedBy(peer);
      if (framesDecoded > frames) [frames, movedAt] = [framesDecoded, performance.now()];
      if (packetsReceived > packets) [packets, heardAt] = [packetsReceived, performance.now()];
      const stillMs = performance.now() - movedAt;
      if (isPlaying !== (frames > 0 && stillMs < FROZEN_MS)) {
        isPlaying = !isPlaying;
        this.#tell(isPlaying ? { status: "playing", stream } : { status: "frozen" });
      }
      if (stillMs > KEYFRAME_MS || performance.now() - heardAt > (frames > 0 ? GIVE_UP_MS : FIRST_PACKET_MS)) break;
      await sleepWithJitter(CHECK_MS);
    }
    this.#tell({ status: frames === 0 ? "unreachable" : "frozen" });
  }
}
