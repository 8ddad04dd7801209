import { DIRECT_VIEWERS, MAX_ANSWER_LENGTH, type OfferAnswer, type ViewerOffer } from "@baccarat/shared";
import { configurationOf, describe, isBroken } from "../peer.ts";

export const CONNECT_WITHIN_MS = 12_000;
/** Each viewer costs an encoding and a share of the upload, so past these the picture is halved. */
const FULL_SIZE_VIEWERS = 2;
const FULL_SIZE = { scaleResolutionDownBy: 1, maxBitrate: 1_500_000 };
const HALF_SIZE = { scaleResolutionDownBy: 2, maxBitrate: 500_000 };

/** Sets the size and bit rate of the picture that a peer sends. */
export function limitPicture(peer: RTCPeerConnection, limits: RTCRtpEncodingParameters = FULL_SIZE): void {
  const sender = peer.getSenders().find(({ track }) => track?.kind === "video");
  if (!sender) return;
  const parameters = sender.getParameters();
  for (const encoding of parameters.encodings) Object.assign(encoding, limits);
  // Refused by a peer that has just closed.
  sender.setParameters(parameters).catch(() => {});
}

/** The viewers that this browser serves itself. */
export class DirectViewers {
  readonly #peers = new Map<string, RTCPeerConnection>();

  constructor(private readonly stream: MediaStream) {}

  get count(): number {
    return [...this.#peers.values()].filter(({ connectionState }) => connectionState === "connected").length;
  }

  async answer({ viewer, sdp, ...servers }: ViewerOffer): Promise<OfferAnswer> {
    if (this.#peers.size >= DIRECT_VIEWERS) return { refused: "full" };
    const peer = new RTCPeerConnection(configurationOf(servers));
    this.#peers.set(viewer, peer);
    peer.addEventListener("connectionstatechange", () => (isBroken(peer) ? this.drop(viewer) : this.#share()));
    setTimeout(() => peer.connectionState === "connected" || this.drop(viewer), CONNECT_WITHIN_MS);
    try {
      await peer.setRemoteDescription({ type: "offer", sdp });
      for (const track of this.stream.getTracks()) peer.addTrack(track, this.stream);
      const answer = await describe(peer);
      if (answer.includes("m=video") && answer.length <= MAX_ANSWER_LENGTH) return { sdp: answer };
    } catch {
      // The browser could make nothing of the offer.
    }
    this.drop(viewer);
    return { refused: "unusable" };
  }

  drop(viewer: string): void {
    this.#peers.get(viewer)?.close();
    if (this.#peers.delete(viewer)) this.#share();
  }

  close(): void {
    for (const peer of this.#peers.values()) peer.close();
    this.#peers.clear();
  }

  #share(): void {
    for (const peer of this.#peers.values()) limitPicture(peer, this.count > FULL_SIZE_VIEWERS ? HALF_SIZE : FULL_SIZE);
  }
}
