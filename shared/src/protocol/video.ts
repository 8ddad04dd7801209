import type { Camera } from "../contract/types.ts";
/** How many viewers the dealer's browser serves when there is no media server. */
export const DIRECT_VIEWERS = 8;
export const MAX_OFFER_BYTES = 32 * 1024;
/** An answer returns in one socket message, with room for its line ends to be escaped. */
export const MAX_ANSWER_LENGTH = 14_000;

export const CAMERA_STATUSES = ["live", "off", "refused", "unplugged", "lost", "noMedia"] as const;
export type CameraStatus = (typeof CAMERA_STATUSES)[number];

/** Whether a device other than this one is showing the table. */
export function isAnothersCamera(camera: Camera | undefined, source: string): boolean {
  return camera?.status === "live" && camera.source !== source;
}
