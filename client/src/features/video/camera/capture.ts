import { atom } from "nanostores";

const LOOK_AGAIN_MS = 1_500;
const PICTURE = { width: { ideal: 1_280 }, height: { ideal: 720 }, frameRate: { ideal: 24 } };

export interface Choice {
  /** Empty for the device's own choice. */
  device: string;
  sound: boolean;
}

export interface Captured {
  stream: MediaStream | null;
  fault: "refused" | "unplugged" | null;
}

const CLOSED: Captured = { stream: null, fault: null };

/** This device's camera. After a loss it waits for that same camera, since another may show what nobody should see. */
export class Capture {
  readonly $state = atom<Captured>(CLOSED);
  #opened = new AbortController();

  open(choice: Choice): void {
    this.close();
    this.#opened = new AbortController();
    void this.#acquire(choice, this.#opened.signal);
  }

  close(): void {
    this.#opened.abort();
    this.#show(CLOSED);
  }

  #show(captured: Captured): void {
    for (const track of this.$state.get().stream?.getTracks() ?? []) track.stop();
    this.$state.set(captured);
  }

  async #acquire(choice: Choice, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const { device, sound } = choice;
    const video = { ...PICTURE, ...(device ? { deviceId: { exact: device } } : { facingMode: "environment" }) };
    const ask = (audio: boolean): Promise<MediaStream> => navigator.mediaDevices.getUserMedia({ video, audio });
    try {
      // A missing microphone is no reason to go without the picture.
      const stream = await (sound ? ask(true).catch(() => ask(false)) : ask(false));
      if (signal.aborted) for (const track of stream.getTracks()) track.stop();
      else this.#keep(stream, choice, signal);
    } catch (error) {
      if (!signal.aborted)
        this.#await((error as Error).name === "NotAllowedError" ? "refused" : "unplugged", choice, signal);
    }
  }

  #keep(stream: MediaStream, choice: Choice, signal: AbortSignal): void {
    this.#show({ stream, fault: null });
    const device = stream.getVideoTracks()[0]?.getSettings().deviceId ?? choice.device;
    const onEnded = (): void => {
      if (this.$state.get().stream !== stream) return;
      this.#show(CLOSED);
      void this.#acquire({ ...choice, device }, signal);
    };
    for (const track of stream.getTracks()) track.addEventListener("ended", onEnded, { signal });
  }

  #await(fault: NonNullable<Captured["fault"]>, choice: Choice, signal: AbortSignal): void {
    this.#show({ stream: null, fault });
    const again = (): void => void this.#acquire(choice, signal);
    if (fault === "unplugged") setTimeout(again, LOOK_AGAIN_MS);
    // Asking again would only prompt again. A browser that cannot report the change has "Try again".
    else
      navigator.permissions?.query({ name: "camera" }).then(
        (permission) => permission.addEventListener("change", again, { once: true, signal }),
        () => {},
      );
  }
}
