/** How many viewers the dealer's browser serves when there is no media server. */
export const DIRECT_VIEWERS = 8;
export const MAX_OFFER_BYTES = 32 * 1024;
/** An answer returns in one socket message, with room for its line ends to be escaped. */
export const MAX_ANSWER_LENGTH = 14_000;

/** From the dealer's browser to each viewer, or through the operator's media server. */
export type VideoRoute = "direct" | "media";

export const CAMERA_STATUSES = ["live", "off", "refused", "unplugged", "lost", "noMedia"] as const;
export type CameraStatus = (typeof CAMERA_STATUSES)[number];

export interface Camera {
  /** New with each publishing, and viewers connect again when it changes. */
  id: string;
  /** The device that it comes from, which keeps this name through a reload. */
  source: string;
  status: CameraStatus;
  route: VideoRoute;
  sound: boolean;
  /** When it came to have this status, in Unix milliseconds. */
  at: number;
}

export interface IceServer {
  urls: string;
  username?: string;
  credential?: string;
}

export interface VideoInfo {
  route: VideoRoute;
  iceServers: IceServer[];
  /** This viewer and the dealer may not learn each other's addresses, so only a relay's are passed on. */
  relayOnly?: boolean;
}

/** What a device says of its camera. Only with `takeOver` can it replace another device that is live. */
export interface CameraNews extends Pick<Camera, "source" | "status"> {
  sound?: boolean;
  takeOver?: boolean;
}

/** A viewer's offer, on its way to the browser that has the camera. */
export interface ViewerOffer {
  table: string;
  viewer: string;
  sdp: string;
  /** With credentials that are good for this viewer's connection. */
  iceServers: IceServer[];
  /** The camera must connect through a relay alone, or its checks would give its addresses away. */
  relayOnly?: boolean;
}

export type OfferAnswer = { sdp: string } | { refused: "full" | "unusable" };

/** Whether a device other than this one is showing the table. */
export function isAnothersCamera(camera: Camera | undefined, source: string): boolean {
  return camera?.status === "live" && camera.source !== source;
}
