import { vi } from "vitest";
import { HostPresence } from "../../server/src/rooms/host-presence.ts";

const { playOnAt } = HostPresence.prototype;

/** Has this process's servers judge each host's absence as they would so much later. A step of the clock would be noticed. */
export function judgeHostsLater(seconds) {
  return vi.spyOn(HostPresence.prototype, "playOnAt").mockImplementation(async function (room) {
    const at = await playOnAt.call(this, room, Date.now() + seconds * 1_000);
    return at && at - seconds * 1_000;
  });
}
