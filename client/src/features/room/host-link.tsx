import type { ReactElement } from "preact/compat";
import { Link } from "wouter";
import { hostPageOf } from "./paths.ts";
import { useHostKey } from "./use-host-key.ts";

/** With `startFrom`, it opens the form for a contest, and comes back to that table. */
export function HostLink({
  room,
  startFrom,
  otherwise,
  children,
}: {
  room: string;
  startFrom?: string;
  /** For a browser that cannot host the room. */
  otherwise?: ReactElement | false;
  children: string;
}): ReactElement | null {
  const { key } = useHostKey(room);
  if (key === null) return otherwise || null;
  return key ? (
    <Link className="button" href={hostPageOf(room) + (startFrom ? `?startFrom=${startFrom}` : "")}>
      {children}
    </Link>
  ) : null;
}
