import { type IceServer, Refusal } from "@baccarat/shared";
import type { Link } from "../../../connection/link.ts";
import { isBroken, negotiate } from "../peer.ts";
import { CONNECT_WITHIN_MS, DirectViewers, limitPicture } from "./direct-viewers.ts";

export interface Publishing {
  link: Link;
  table: string;
  key: string;
  source: string;
  takeOver: boolean;
}

/** One publishing of one stream. */
export interface Sender {
  /** The id that the table knows it by. */
  camera: string;
  stream: MediaStream;
  health(): "connecting" | "sending" | "broken";
  /** Null where a media server has them. */
  viewers(): number | null;
  close(): void;
}

export async function sendDirect({ link, ...from }: Publishing, stream: MediaStream): Promise<Sender> {
  const viewers = new DirectViewers(stream);
  let isCutOff = false;
  const stopServing = link.serveViewers(from.table, {
    onOffer: (offer) => viewers.answer(offer),
    onLeft: (viewer) => viewers.drop(viewer),
    // Offers come to one socket, and the next must publish afresh.
    onCut: () => {
      isCutOff = true;
      // Word that one of them has been locked out could not come.
      viewers.close();
    },
  });
  const close = (): void => {
    stopServing();
    viewers.close();
  };
  const answer = await link.ask("video:publish", {
    ...from,
    status: "live",
    sound: stream.getAudioTracks().length > 0,
  });
  if (!answer.ok) {
    close();
    throw new Refusal(answer);
  }
  return {
    camera: answer.camera,
    stream,
    health: () => (isCutOff ? "broken" : "sending"),
    viewers: () => viewers.count,
    close,
  };
}

export async function sendToMedia(from: Publishing, stream: MediaStream, iceServers: IceServer[]): Promise<Sender> {
  const peer = new RTCPeerConnection({ iceServers, bundlePolicy: "max-bundle" });
  for (const track of stream.getTracks()) peer.addTransceiver(track, { direction: "sendonly", streams: [stream] });
  const { table, key, source, takeOver } = from;
  const input = { table, bearer: key, query: { source, resume: takeOver ? undefined : "" } };
  const session = await negotiate(peer, "POST /tables/:table/whip", input).catch((error: unknown) => {
    peer.close();
    throw error;
  });
  limitPicture(peer);
  const dueAt = performance.now() + CONNECT_WITHIN_MS;
  return {
    camera: session.split("/").at(-2) ?? "",
    stream,
    health() {
      if (peer.connectionState === "connected") return "sending";
      return isBroken(peer) || performance.now() > dueAt ? "broken" : "connecting";
    },
    viewers: () => null,
    close: () => peer.close(),
  };
}
