import type { Contest, Heat, Stage } from "@baccarat/shared";
import { useEffect } from "preact/compat";
import { wording } from "../../felt/wording.ts";
import { useChanges, useFeedState } from "../player/use-feed.ts";
import type { Topic } from "../requests/room-feed.ts";
import { type Fetched, useFetched } from "../requests/use-fetched.ts";
import type { WatchedRoom } from "./use-room.ts";

interface Reading {
  /** A result is on its way to this screen, and the stacks would give it away. */
  isPaused?: boolean | undefined;
  /** By default `place`, whose reads a crowd spreads out. */
  topic?: Topic;
}

/** Every heat of a tournament so far. It is large for a big field, so read it only while it is on screen. */
export function useStages(
  room: WatchedRoom | null,
  contest: Contest | null | undefined,
  reading: Reading = {},
): Fetched<Stage[]> {
  const { isPaused, topic = "place" } = reading;
  const changes = useChanges(room?.feed ?? null, topic);
  const input =
    room && contest?.heats && !isPaused
      ? { room: room.id, number: contest.number, bearer: room.bearer, query: { limit: 1 } }
      : null;
  const { data, error } = useFetched("GET /rooms/:room/contests/:number", input, { version: changes, keepLast: true });
  return { data: data?.number === contest?.number ? (data?.stages ?? null) : null, error };
}

/** Names the table of a heat, if it has one and that is listed. */
export function useTableNames({ feed }: WatchedRoom): (heat: Heat) => string | undefined {
  useEffect(() => feed.use(1), [feed]);
  const tables = useFeedState(feed, ({ shown }) => shown?.tables);
  return ({ table }) => {
    const name = tables?.find(({ id }) => id === table)?.name;
    return name && wording.stock(name);
  };
}
