import type { VideoInfo } from "@baccarat/shared";
import { fetchRoute, type Input } from "../../connection/api.ts";

/** A STUN server that does not answer would hold an offer back for most of a minute. */
const GATHER_MS = 2_000;

export function configurationOf({ iceServers, relayOnly }: Omit<VideoInfo, "route">): RTCConfiguration {
  return { iceServers, iceTransportPolicy: relayOnly ? "relay" : "all" };
}

/** An offer or an answer with this device's addresses in it, since none can be sent later. */
export async function describe(peer: RTCPeerConnection): Promise<string> {
  await peer.setLocalDescription();
  await new Promise<void>((resolve) => {
    const check = (): unknown => peer.iceGatheringState === "complete" && resolve();
    peer.addEventListener("icegatheringstatechange", check);
    setTimeout(resolve, GATHER_MS);
    check();
  });
  return peer.localDescription?.sdp ?? "";
}

/** Makes an offer by WHIP or WHEP, and takes its answer. Returns the session's address. */
export async function negotiate(
  peer: RTCPeerConnection,
  name: "POST /tables/:table/whip" | "POST /tables/:table/whep",
  input: Omit<Input<"POST /tables/:table/whip">, "body">,
): Promise<string> {
  const body = new Blob([await describe(peer)], { type: "application/sdp" });
  const [sdp, session] = await fetchRoute(
    name,
    { ...input, body },
    async (response) => [await response.text(), response.headers.get("location") ?? ""] as const,
  );
  // The session must be ended even if the peer was closed meanwhile.
  await peer.setRemoteDescription({ type: "answer", sdp }).catch(() => {});
  return session;
}

/** It is sent even as the page goes. If it is lost, the other end notices the silence. */
export function endSession(session: string): void {
  fetch(session, { method: "DELETE", keepalive: true }).catch(() => {});
}

export function isBroken({ connectionState }: RTCPeerConnection): boolean {
  return ["disconnected", "failed", "closed"].includes(connectionState);
}
