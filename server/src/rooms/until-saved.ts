import { Refusal } from "@baccarat/shared";
import type { RoomChange } from "../store/repositories/room-change.ts";
import type { Store } from "../store/store.ts";

/** Reads, decides and commits, starting again if what was read has changed. Null means that there is nothing to do. */
export async function untilSaved(store: Store, decide: () => Promise<RoomChange | null>): Promise<void> {
  for (;;) {
    const outcome = (await (await decide())?.save(store)) ?? "done";
    if (outcome === "short") throw new Refusal("too-many-chips");
    if (outcome === "done") return;
  }
}
