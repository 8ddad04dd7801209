import { digestOf, type ShoeRecord, tagOf, tidyLine, unopenedIn } from "@baccarat/shared";

/** A record may come from anyone, and its text must neither steer the terminal nor pass for ours. */
export const safelyQuoted = (text: string): string => JSON.stringify(tidyLine(text));

/** Whose shares each round had, in a shoe whose cards hold. */
export function shareLines({ table, rounds, names = {} }: ShoeRecord): string[] {
  const nameOf = (guest: string): string =>
    `${Object.hasOwn(names, guest) ? safelyQuoted(names[guest] as string) : "guest"} #${tagOf(guest)}`;
  return rounds.flatMap(({ round, exchange }) => {
    if (!exchange) return [];
    const given = exchange.shares.slice(1).flatMap(({ guest, share }) => (share ? [nameOf(guest)] : []));
    const leftOut = unopenedIn(exchange).map(nameOf).join(", ");
    const whose = given.length > 0 ? `the server, ${given.join(", ")}` : "the server alone";
    return `Round ${round}, digest ${digestOf({ table, round }, exchange).slice(0, 16)}: ${whose}${leftOut && `. Left out: ${leftOut}`}`;
  });
}
