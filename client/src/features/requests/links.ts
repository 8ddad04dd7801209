import { ownServer } from "../../browser/base-path.ts";
import { Link } from "../../connection/link.ts";

const links = new Map<string, Link>();

/** The one socket that carries this person's tables in a room, and the room's feed. A key's feed has its own. */
export function linkFor(room: string, token: string | undefined, key?: string): Link {
  const name = `${room} ${token} ${key}`;
  const known = links.get(name);
  const link = known && !known.hasEnded ? known : new Link({ url: ownServer(), token, pings: true });
  links.set(name, link);
  return link;
}
