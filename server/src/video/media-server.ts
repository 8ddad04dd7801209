import { invalid, Refusal } from "@baccarat/shared";
import { elapsedMs } from "../clock.ts";
import type { Services } from "../services.ts";

const ANSWER_WITHIN_MS = 5_000;
/** Every viewer tries again each second, and would fill the log. */
const LOG_AGAIN_MS = 60_000;
const MAX_REASON_LENGTH = 300;
/** MediaMTX answers 400 for its own faults too. These words mark the offer's. */
const OFFERS_FAULT = /\b(sdp|codecs?|tracks?|ice-ufrag|ice-pwd|fingerprint|(session|remote) ?description)\b/i;

export type Protocol = "whip" | "whep";

interface Reply {
  status: number;
  headers: Headers;
  body: string;
}

function sessionIn({ status, headers }: Reply): string | undefined {
  return status === 201 ? /[\w-]+$/.exec(headers.get("location") ?? "")?.[0] : undefined;
}

function reasonIn({ body }: Reply): string {
  try {
    return String((JSON.parse(body) as { error?: unknown }).error ?? body).slice(0, MAX_REASON_LENGTH);
  } catch {
    return body.slice(0, MAX_REASON_LENGTH);
  }
}

/** MediaMTX's WebRTC port. It trusts whoever reaches it, so only the nodes may. */
export class MediaServer {
  #logged = { reason: "", at: 0 };

  constructor(
    private readonly origin: string,
    private readonly services: Pick<Services, "keys" | "telemetry">,
  ) {}

  /** Null if nobody publishes that camera. */
  async offer(protocol: Protocol, camera: string, sdp: string): Promise<{ sdp: string; session: string } | null> {
    const reply = await this.#call("POST", camera, protocol, sdp);
    if (reply.status === 404 && protocol === "whep") return null;
    const session = sessionIn(reply);
    if (session) return { sdp: reply.body, session };
    const reason = reasonIn(reply);
    const fault = this.#fault(`answered ${reply.status}: ${reason}`);
    if (![400, 406].includes(reply.status) || !OFFERS_FAULT.test(reason)) throw fault;
    throw new Refusal(invalid({ field: "", rule: "form", problem: `The video server refused the offer: ${reason}` }));
  }

  /** MediaMTX looks for the picture before it reads an offer, so an empty one asks without opening a session. */
  async isReceiving(camera: string): Promise<boolean> {
    const { status } = await this.#call("POST", camera, "whep", "v=0\r\n");
    return status !== 404 && status < 500;
  }

  /** Asks by adding no candidates to a viewer's session. */
  async hasEnded(camera: string, session: string): Promise<boolean> {
    return (await this.#call("PATCH", camera, `whep/${session}`, "")).status === 404;
  }

  /** Throws unless the session is gone. */
  async leave(protocol: Protocol, camera: string, session: string): Promise<void> {
    const reply = await this.#call("DELETE", camera, `${protocol}/${session}`, null);
    // 400 is for a name that none of its sessions could have, such as a direct viewer's.
    if (reply.status >= 300 && ![400, 404].includes(reply.status))
      throw this.#fault(`answered ${reply.status}: ${reasonIn(reply)}`);
  }

  async #call(method: string, camera: string, resource: string, body: string | null): Promise<Reply> {
    // Not to be guessed from the view, in case the media server's own port can be reached.
    const path = `table-${this.services.keys.derive(`video ${camera}`)}`;
    try {
      const response = await fetch(`${this.origin}/${path}/${resource}`, {
        method,
        headers: { "content-type": method === "PATCH" ? "application/trickle-ice-sdpfrag" : "application/sdp" },
        body,
        redirect: "error",
        signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
      });
      const text = await response.text();
      return { status: response.status, headers: response.headers, body: text.replaceAll(path, "PATH") };
    } catch (error) {
      const { cause = error } = error as Error;
      throw this.#fault(`cannot be reached: ${(cause as Error).message}`);
    }
  }

  #fault(reason: string): Refusal {
    if (reason !== this.#logged.reason || elapsedMs() - this.#logged.at > LOG_AGAIN_MS) {
      this.#logged = { reason, at: elapsedMs() };
      this.services.telemetry.log.warn(`the media server ${reason}`);
    }
    return new Refusal("no-media");
  }
}
