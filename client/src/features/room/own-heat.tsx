import { type Contest, type Heat, isHeatOn, seatInHeat } from "@baccarat/shared";
import { type ReactElement, useEffect } from "preact/compat";
import { useLocation } from "wouter";
import { Stored } from "../../browser/stored.ts";
import { HeatCard } from "../../felt/heat-stacks.tsx";
import { Notice } from "../../ui/notice.tsx";
import { usePlayer } from "../player/players.ts";
import { useOwnChanges } from "../player/use-feed.ts";
import { useFetched } from "../requests/use-fetched.ts";
import { playSound } from "../table/sounds.ts";
import { HeatLink } from "./bracket.tsx";
import { ownHeatText } from "./own-heat-text.ts";

/** The call that this tab has been to the table for. Each is followed once, so that Back can leave that table. */
const followedCall = new Stored("followedCall", "", "tab");
const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
if (arrival?.type !== "back_forward") followedCall.set("");

/** A name for the call to a heat that the guest is playing in, and otherwise null. */
export function callOf(heat: Heat | null | undefined, guest: string | undefined): string | null {
  if (!isHeatOn(heat) || !seatInHeat(heat, guest)?.isPlaying) return null;
  return `${heat.table} ${heat.contest} ${heat.stage} ${heat.number}`;
}

/** Returns whether the call is news. */
export function noteCall(call: string): boolean {
  if (followedCall.get() === call) return false;
  followedCall.set(call);
  playSound("yourTurn");
  return true;
}

interface OwnHeatProps {
  room: string;
  contest: Contest;
  guest: string | undefined;
  /** Nothing is read, and nobody is moved, meanwhile. */
  isPaused?: boolean;
}

/** The guest's latest heat, which takes them to its table when it is called. Undefined until it is known. */
export function useOwnHeat({ room, contest, guest, isPaused }: OwnHeatProps): Heat | null | undefined {
  const token = usePlayer()?.token;
  const [here, navigate] = useLocation();
  const version = `${useOwnChanges(room, token)} ${contest.number} ${contest.stage?.number} ${contest.state}`;
  const input = guest && token && !isPaused ? { room, bearer: token } : null;
  const { data } = useFetched("GET /rooms/:room/me/heat", input, { version, keepLast: true });
  const heat = !guest ? null : data?.heat && data.heat.contest !== contest.number ? undefined : data?.heat;
  const call = isPaused ? null : callOf(heat, guest);
  const path = `/tables/${heat?.table}`;
  useEffect(() => {
    if (!call || !noteCall(call) || here === path) return;
    navigate(path, { replace: here.startsWith("/tables/") });
  }, [call, here, path, navigate]);
  return heat;
}

/** For a page that has nothing else to say of the guest's heat: the way back to it, while it is on. */
export function HeatCall(props: OwnHeatProps): ReactElement | null {
  const heat = useOwnHeat(props);
  if (!heat || props.isPaused || !callOf(heat, props.guest)) return null;
  return (
    <Notice tone="warn" action={<HeatLink heat={heat} isOwn />}>
      {ownHeatText(props.contest, heat, props.guest)}
    </Notice>
  );
}

/** Where the guest stands, and whom they play. Stacks that are still changing are left to the bracket. */
export function OwnHeat(props: OwnHeatProps): ReactElement | null {
  const { contest, guest } = props;
  const heat = useOwnHeat(props);
  if (heat === undefined || !guest) return null;
  return (
    <>
      <p className="own-heat highlight" role="status">
        {ownHeatText(contest, heat, guest)}
      </p>
      {heat && callOf(heat, guest) && <HeatLink heat={heat} isOwn />}
      {heat && !isHeatOn(heat as Heat | null) && <HeatCard heat={heat} you={guest} />}
    </>
  );
}
