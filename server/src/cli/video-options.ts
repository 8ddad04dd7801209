import type { IceServer } from "@baccarat/shared";
import { type Command, InvalidArgumentError, Option } from "commander";
import { parseIceServer } from "../video/ice-servers.ts";
import type { VideoOptions } from "../video/video.ts";
import { origin } from "./arguments.ts";

/** A parser for an option that takes STUN and TURN servers, with commas or spaces between. */
function iceServers(text: string): IceServer[] {
  return (text.match(/[^\s,]+/g) ?? []).map((each, index) => {
    const server = parseIceServer(each);
    if (server) return server;
    throw new InvalidArgumentError(`Server ${index + 1} is neither stun:HOST:PORT nor turn:USER:PASSWORD@HOST:PORT.`);
  });
}

export function addVideoOptions(command: Command): void {
  command
    .addOption(
      new Option("--media-url <url>", "MediaMTX's WebRTC address, to show a camera to any number of viewers")
        .env("BACCARAT_MEDIA_URL")
        // Compose passes on a variable that is not set as an empty one.
        .argParser((text) => text && origin(text)),
    )
    .addOption(
      new Option("--ice-servers <list>", "stun:HOST:PORT and turn:USER:PASSWORD@HOST:PORT, for remote viewers")
        .env("BACCARAT_ICE_SERVERS")
        .argParser(iceServers),
    )
    .addOption(
      new Option("--guest-media <rule>", "whether rooms that guests opened may use MediaMTX and TURN")
        .env("BACCARAT_GUEST_MEDIA")
        .choices(["allow", "deny"])
        .default("deny"),
    );
}

export function videoOptionsOf(command: Command): VideoOptions {
  const { mediaUrl, iceServers, guestMedia } = command.opts<
    Omit<VideoOptions, "guestMedia"> & { guestMedia: string }
  >();
  return { mediaUrl, iceServers, guestMedia: guestMedia === "allow" };
}
