import type { z } from "zod";
import type { RoomPolicy } from "../protocol/rooms.ts";

/** Who may call a route, with what they send as the bearer. There is no default. */
export const CALLERS = {
  anyone: "Needs no token or key.",
  watcher:
    "Anyone but a removed guest while the room's door is open. Otherwise a guest's token, or any of the room's keys.",
  viewer: "The same as a watcher of that table, or as its publisher.",
  player: "A player's token.",
  guest: "The token of a player who has entered the room, and has not been removed.",
  opener: "The admin key, or a player's token unless the server has `--rooms admin`.",
  publisher: "The table's camera key, or whatever lets a dealer in.",
  dealer: "The table's dealer key, or whatever lets a host in.",
  host: "The room's `hostKey`, the token of the player who opened it or was handed it, or the admin key.",
  admin: "The admin key.",
} as const;
export type Caller = keyof typeof CALLERS;

/** A body that is not JSON, by its media type. */
export type Media = "text/csv" | "application/sdp" | "image/*";

/** Declared under its method and its path after `/api`, such as `GET /rooms/:room/me`. */
export interface Route {
  who: Caller;
  does: string;
  query?: z.ZodObject;
  body?: z.ZodType | Media;
  /** Null for an empty one. */
  answer: z.ZodType | Media | null;
  status?: 201;
  /** The same operation, with `main` as the room. */
  shortPath?: string;
  /** A room whose policy lacks this refuses it, with `not-in-main`. */
  needs?: keyof RoomPolicy;
  /** It takes an `Idempotency-Key`. */
  idempotent?: true;
  /** How it is paced and charged, if not as a CSV file's `download`, a GET's `read` or another method's `write`. One that stops play is never refused for storage. */
  cost?: "read" | "entry" | "table" | "stop";
}
