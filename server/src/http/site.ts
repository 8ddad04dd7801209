import type { RoomOpeners } from "@baccarat/shared";
import type { PublicAddress } from "../public-address.ts";

export interface Site {
  /** The built web client. */
  webRoot: string;
  publicAddress: PublicAddress;
  rooms: RoomOpeners;
}
