import type { EntryCard } from "@baccarat/shared";
import { Stored } from "../../browser/stored.ts";

/** The cards that this tab made last. The server keeps only their hashes, so they are kept here for a reload. */
export function entryCardsToPrint(room: string): Stored<EntryCard[]> {
  return new Stored<EntryCard[]>(`cards.${room}`, [], "tab");
}
