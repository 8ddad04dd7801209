import { type Answer, type Camera, isAnothersCamera, refuse } from "@baccarat/shared";
import type { Draft } from "./draft.ts";

export function setCamera(
  draft: Draft,
  { camera, takeOver }: { camera: Omit<Camera, "at">; takeOver: boolean },
): Answer {
  const current = draft.view.camera;
  const isLive = camera.status === "live";
  if (isAnothersCamera(current, camera.source) && !(isLive && takeOver)) return refuse("camera-in-use");
  // A device that keeps failing says so at each try, and the table is told once.
  const isRepeat = !isLive && current?.source === camera.source && current.status === camera.status;
  if (!isRepeat) draft.emit({ type: "cameraChanged", camera: { ...camera, at: draft.moment.now } });
  return { ok: true };
}

/** Does nothing if the table has another picture by now. */
export function endCamera(draft: Draft, { id, status }: { id: string | undefined; status: "off" | "lost" }): Answer {
  const { camera } = draft.view;
  if (camera?.status === "live" && camera.id === id) {
    draft.emit({ type: "cameraChanged", camera: { ...camera, status, at: draft.moment.now } });
  }
  return { ok: true };
}

/** A key's holder may be showing the table. A device whose key still holds publishes again by itself. */
export function announceNewKey(draft: Draft): Answer {
  draft.emit({ type: "dealerKeyReplaced" });
  return endCamera(draft, { id: draft.view.camera?.id, status: "lost" });
}
