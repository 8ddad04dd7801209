import { invalid } from "@baccarat/shared";

export const UNUSABLE_OFFER = invalid({ field: "", rule: "form", problem: "The body is not a usable SDP offer" });

/** An offer or an answer with no address in it but a relay's. Null if it names no relay, and so could not connect. */
export function relayedOnly(sdp: string): string | null {
  const kept = sdp
    .replace(/^a=(?:candidate:(?!.* typ relay\b)|remote-candidates:).*\r?\n?/gm, "")
    .replace(/ raddr \S+ rport \d+/g, " raddr 0.0.0.0 rport 0")
    .replace(/\bIN IP[46] \S+/g, "IN IP4 0.0.0.0");
  return /^a=candidate:/m.test(kept) ? kept : null;
}
