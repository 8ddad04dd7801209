import { Refusal } from "@baccarat/shared";
import { UNUSABLE_OFFER } from "./direct.ts";

const ANSWER_WITHIN_MS = 5_000;

export type Protocol = "whip" | "whep";

/** MediaMTX's WebRTC port. It trusts whoever reaches it, so only the nodes may. */
export class MediaServer {
  constructor(private readonly origin: string) {}

  /** Null if nobody publishes at that path. */
  async offer(protocol: Protocol, path: string, sdp: string): Promise<{ sdp: string; session: string } | null> {
    const { status, headers, body } = await this.#call("POST", `${path}/${protocol}`, sdp);
    if (status === 404 && protocol === "whep") return null;
    if (status === 400) throw new Refusal(UNUSABLE_OFFER);
    const session = /[\w-]+$/.exec(headers.get("location") ?? "")?.[0];
    if (status !== 201 || !session) throw new Refusal("no-media");
    return { sdp: body, session };
  }

  async leave(protocol: Protocol, path: string, session: string): Promise<void> {
    await this.#call("DELETE", `${path}/${protocol}/${session}`, null);
  }

  async #call(
    method: string,
    path: string,
    sdp: string | null,
  ): Promise<{ status: number; headers: Headers; body: string }> {
    try {
      const response = await fetch(`${this.origin}/${path}`, {
        method,
        headers: { "content-type": "application/sdp" },
        body: sdp,
        redirect: "error",
        signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
      });
      return { status: response.status, headers: response.headers, body: await response.text() };
    } catch {
      throw new Refusal("no-media");
    }
  }
}
