import { compareSeats, type Heat, isHeatOn, type Person, policyOf, type RankedGuest, roomOf } from "@baccarat/shared";
import { useRef } from "preact/compat";
import { useChanges, useFeed } from "../player/use-feed.ts";
import { useFetched } from "../requests/use-fetched.ts";
import { isResultComing, type TableProps } from "../table/session.ts";

/** Each page reads the standings after each round, which a larger crowd leaves to its wall. */
const MOST_READERS = 50;

export interface Lead {
  /** The id of the one guest who is ahead of all the others in the room, or in the table's heat. */
  leader: string | undefined;
  /** That guest, if they were not ahead before the result that is on screen. */
  newLeader: Person | null;
}

function leaderOf([first, second]: RankedGuest[]): RankedGuest | null {
  return first && second && first.net > second.net ? first : null;
}

function heatLeaderOf({ seats }: Heat): Person | null {
  const [first, second] = [...seats].sort(compareSeats);
  return first && second && compareSeats(first, second) < 0 ? first : null;
}

/** Who leads a private room. It is read only while no result is on its way, and is nobody in the secret rounds. */
export function useLead({ session: { bearer }, shown }: TableProps, isWall = false): Lead {
  const { id, round, result, contest, secret, repaid, crowd, heat } = shown.view;
  const room = roomOf(id);
  const isSmall = isWall || crowd.players + crowd.spectators <= MOST_READERS;
  const isKnown = policyOf(room).isBounded && isSmall && !secret && !contest?.frozen && !contest?.heats;
  const isComing = isResultComing(shown);
  const changes = useChanges(useFeed(isKnown ? room : null, bearer), "place");
  const { data } = useFetched(
    "GET /rooms/:room/standings",
    isKnown && !isComing ? { room, bearer, query: { limit: 2 } } : null,
    { version: `${changes} ${contest?.number} ${contest?.state} ${repaid}`, keepLast: true },
  );
  const leader = heat ? heatLeaderOf(heat) : isKnown && data ? leaderOf(data.items) : null;
  const before = useRef<{ round: number; leader: string | undefined }>(undefined);
  if ((heat || (isKnown && data)) && !result) before.current = { round, leader: leader?.id };
  const isNew = !!result && before.current?.round === round && before.current.leader !== leader?.id;
  return {
    leader: leader?.id,
    newLeader: isNew && contest?.state !== "ended" && (!heat || isHeatOn(heat)) ? leader : null,
  };
}
