import type { IceServer } from "@baccarat/shared";
import { type Command, Option } from "commander";
import { Failure } from "../failure.ts";
import { needsSecret, parseIceServer } from "../video/ice-servers.ts";
import type { VideoOptions } from "../video/video.ts";
import { origin } from "./arguments.ts";

interface VideoFlags {
  mediaUrl?: string;
  iceServers?: string;
  turnSecret?: string;
  guestMedia: string;
}

/** Not one of Commander's parsers, whose errors repeat the whole argument with its passwords. */
function iceServersIn(list: string, hasSecret: boolean): IceServer[] {
  return (list.match(/[^\s,]+/g) ?? []).map((each, index) => {
    const server = parseIceServer(each);
    if (server && (hasSecret || !needsSecret(server))) return server;
    throw new Failure(
      `--ice-servers: Server ${index + 1} is neither stun:HOST:PORT, turn:HOST:PORT with --turn-secret, nor turn:USER:PASSWORD@HOST:PORT`,
    );
  });
}

export const VIDEO_OPTIONS = [
  new Option("--media-url <url>", "MediaMTX's WebRTC address, to show a camera to any number of viewers")
    .env("BACCARAT_MEDIA_URL")
    // Compose passes on a variable that is not set as an empty one.
    .argParser((text) => text && origin(text)),
  new Option("--ice-servers <list>", "stun:HOST:PORT and turn:HOST:PORT, for remote viewers").env(
    "BACCARAT_ICE_SERVERS",
  ),
  new Option("--turn-secret <secret>", "the TURN server's shared secret, for short-lived credentials").env(
    "BACCARAT_TURN_SECRET",
  ),
  new Option("--guest-media <rule>", "whether rooms that guests opened may use MediaMTX and TURN")
    .env("BACCARAT_GUEST_MEDIA")
    .choices(["allow", "deny"])
    .default("deny"),
];

export function videoOptionsOf(command: Command): VideoOptions {
  const flags = command.opts<VideoFlags>();
  const turnSecret = flags.turnSecret?.trim();
  const iceServers = iceServersIn(flags.iceServers ?? "", !!turnSecret);
  if (turnSecret && !iceServers.some(needsSecret))
    throw new Failure("--turn-secret needs a turn:HOST:PORT in --ice-servers, with no user or password");
  return { mediaUrl: flags.mediaUrl, iceServers, turnSecret, guestMedia: flags.guestMedia === "allow" };
}
