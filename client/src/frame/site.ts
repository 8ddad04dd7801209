import type { Framing } from "@baccarat/shared";
import { atom } from "nanostores";
import type { EventDetails, Given } from "../embed/messages.ts";

// The page that holds this frame. Its browser has checked its origin too, by `frame-ancestors`.

export const FRAMING: Framing = JSON.parse(decodeURIComponent(document.documentElement.dataset.framing ?? ""));

/** Null until the site has spoken. */
export const $given = atom<(Given & { origin: string }) | null>(null);
/** The host may change them while the frame is open. */
export const $origins = atom(FRAMING.origins);

export function tellSite<Name extends keyof EventDetails>(name: Name, detail: EventDetails[Name]): void {
  const origin = $given.get()?.origin;
  if (origin && $origins.get().includes(origin)) parent.postMessage({ baccarat: name, detail }, origin);
}

export function hearSite({ source, origin, data }: MessageEvent<Partial<Given> | null>): void {
  if (source !== parent || !$origins.get().includes(origin) || data?.baccarat !== "given") return;
  $given.set({ baccarat: "given", token: String(data.token ?? ""), lang: String(data.lang ?? ""), origin });
  tellSite("ready", {});
}
