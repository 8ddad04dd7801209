import {
  type Camera,
  type CameraStatus,
  type ErrorBody,
  isAnothersCamera,
  isRetryable,
  Refusal,
  refuse,
} from "@baccarat/shared";
import { atom } from "nanostores";
import { callApi } from "../../../connection/api.ts";
import { sleepWithJitter } from "../../../connection/sleep.ts";
import type { TableConnection } from "../../../connection/table-connection.ts";
import type { Capture } from "./capture.ts";
import { type Publishing, type Sender, sendDirect, sendToMedia } from "./senders.ts";

const CHECK_MS = 300;
const RETRY_MS = 1_500;
/** The answer to a publishing can come before the frame that tells of it. */
const FRAME_WITHIN_MS = 4_000;

export interface OnAir {
  /** It has `ended` when another device takes over, or with an error that trying again would not mend. */
  status: "starting" | "live" | "ended";
  viewers: number | null;
  error: ErrorBody | null;
}

/** Keeps the table's picture in step with this device's camera, until it is stopped or another device takes over. */
export class Broadcast {
  readonly $state = atom<OnAir>({ status: "starting", viewers: null, error: null });
  #sender: Sender | null = null;
  /** Until then, the view may not show this sender yet. */
  #awaitedUntil = 0;
  #isStopped = false;
  #isPageLeft = false;
  readonly #unsubscribe: () => void;

  constructor(
    private readonly connection: TableConnection,
    private readonly capture: Capture,
    private readonly from: Omit<Publishing, "takeOver">,
    /** The source that was in view at the press. One that was started since is not taken over from. */
    private replaces: string | undefined,
  ) {
    // The socket is about to go, and viewers should not be told that the picture was lost.
    this.#unsubscribe = connection.subscribe(({ status }) => status === "closed" && this.stop());
    addEventListener("pagehide", this.#leavePage);
    void this.#run();
  }

  stop(): void {
    this.#unsubscribe();
    removeEventListener("pagehide", this.#leavePage);
    if (this.#isStopped) return;
    this.#isStopped = true;
    void this.#signOff();
    this.#closeSender();
  }

  /**
   * Without a goodbye, the media server waits half a minute before it counts the picture as gone. The page's timers
   * run on for a moment, and must not take that goodbye for the media server's failure.
   */
  readonly #leavePage = (): void => {
    this.#isPageLeft = true;
    this.#closeSender();
  };

  async #run(): Promise<void> {
    while (!this.#isStopped && !this.#isPageLeft) {
      try {
        if (this.connection.state.status === "live") await this.#step();
        else this.#show("starting", null);
        await sleepWithJitter(CHECK_MS);
      } catch (thrown) {
        const { error } = thrown instanceof Refusal ? thrown : refuse("internal");
        if (error.code === "camera-in-use") return this.#end(null);
        // Each try would count against this address as a guess.
        if (error.code === "bad-key") return this.#end(error);
        this.#show("starting", error);
        if (error.code === "no-media") await this.#report("noMedia");
        await sleepWithJitter(RETRY_MS);
      }
    }
  }

  async #step(): Promise<void> {
    const { stream, fault } = this.capture.$state.get();
    const camera = this.#camera;
    const sender = this.#sender;
    if (sender && camera?.id === sender.camera) this.#awaitedUntil = 0;
    // The table changes camera only once the media server has the new picture.
    if (this.#awaitedUntil > 0 && sender?.health() === "connecting")
      this.#awaitedUntil = performance.now() + FRAME_WITHIN_MS;
    const isAwaited = performance.now() < this.#awaitedUntil;
    // By the id, since a duplicated tab has the same source.
    if (sender && !isAwaited && camera?.status === "live" && camera.id !== sender.camera) return this.#end(null);
    if (sender?.stream === stream && sender.health() !== "broken" && (isAwaited || camera?.status === "live")) {
      if (sender.health() === "sending") this.#show("live", null);
      return;
    }
    const hasFailed = sender?.viewers() === null && sender.health() === "broken";
    this.#closeSender();
    if (hasFailed) throw new Refusal("no-media");
    this.#show("starting", stream && this.$state.get().error);
    if (fault) await this.#report(fault);
    else if (stream) await this.#send(stream);
  }

  async #send(stream: MediaStream): Promise<void> {
    const { table, key } = this.from;
    const { route, iceServers } = await callApi("POST /tables/:table/video", { table, bearer: key });
    if (this.#isStopped) return;
    const from = { ...this.from, takeOver: !!this.replaces && this.replaces === this.#camera?.source };
    this.#sender = await (route === "media" ? sendToMedia : sendDirect)(from, stream, iceServers);
    this.replaces = undefined;
    this.#awaitedUntil = performance.now() + FRAME_WITHIN_MS;
    if (!this.#isStopped) return;
    this.#closeSender();
    await this.#signOff();
  }

  get #camera(): Camera | undefined {
    return this.connection.state.view?.camera;
  }

  /** Whether the table has heard it, or need not. */
  async #report(status: CameraStatus): Promise<boolean> {
    const { link, table, key, source } = this.from;
    const camera = this.#camera;
    if (isAnothersCamera(camera, source) || (camera?.source === source && camera.status === status)) return true;
    const answer = await link.ask("video:publish", { table, key, source, status });
    return answer.ok || !isRetryable(answer.error.code);
  }

  /** Waits for a link that is down, so that a camera which was stopped is not left as live or lost. */
  async #signOff(): Promise<void> {
    while (!(await this.#report("off"))) {
      await sleepWithJitter(CHECK_MS);
      const view = await this.connection.until().catch(() => null);
      if (view?.camera?.source !== this.from.source) return;
    }
  }

  #end(error: ErrorBody | null): void {
    this.#isStopped = true;
    this.#closeSender();
    this.#show("ended", error);
  }

  #closeSender(): void {
    this.#sender?.close();
    this.#sender = null;
  }

  #show(status: OnAir["status"], error: ErrorBody | null): void {
    const [shown, viewers] = [this.$state.get(), this.#sender?.viewers() ?? null];
    if (shown.status !== status || shown.viewers !== viewers || shown.error !== error)
      this.$state.set({ status, viewers, error });
  }
}
