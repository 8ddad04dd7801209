import { type Role, type Slip, slipTotal } from "@baccarat/shared";
import { atom } from "nanostores";
import type { Player } from "../../features/player/players.ts";
import { isReasonToWatch, openSession, type Session } from "../../features/stage/session.ts";

/** Chips that the server's balance still counts, though the screen does not: unconfirmed stakes and unshown pay. */
function claimOf({ connection, presenter, slip }: Session): number {
  const held: Slip = connection.state.you?.bets ?? {};
  return slipTotal(slip.$state.get().stakes) - slipTotal(held) + presenter.$state.get().unshownPay;
}

/** One person's visits to several tables of a room, which share a socket and a balance. Its value is by table. */
export class TableGroup {
  readonly $sessions = atom<ReadonlyMap<string, Session>>(new Map());
  readonly #closers = new Map<string, () => void>();

  constructor(private readonly player: Pick<Player, "id" | "token"> | null) {}

  /** Tables that stay are not disturbed. */
  show(tables: readonly string[]): void {
    const before = this.$sessions.get();
    // Opened before any is closed, since the socket ends with its last table.
    this.$sessions.set(new Map(tables.map((table) => [table, before.get(table) ?? this.#open(table)])));
    for (const table of before.keys()) if (!tables.includes(table)) this.#closers.get(table)?.();
  }

  /** Asks again at a table that refused. */
  rejoin(table: string): void {
    const tables = [...this.$sessions.get().keys()];
    this.show(tables.filter((each) => each !== table));
    this.show(tables);
  }

  /** What is left once every chip on every felt is counted, and no result is given away. Null until it is known. */
  balance(): number | null {
    const sessions = [...this.$sessions.get().values()];
    const [newest] = sessions
      .flatMap(({ connection }) => connection.state.you ?? [])
      .sort((a, b) => b.balanceVersion - a.balanceVersion);
    return newest ? Math.max(0, newest.balance - this.#claims(null)) : null;
  }

  #claims(except: Session | null): number {
    return [...this.$sessions.get().values()].reduce((sum, each) => sum + (each === except ? 0 : claimOf(each)), 0);
  }

  /** The tile of a full table, or of another's heat, watches it, and offers the next free seat. */
  #watchIfFull(table: string, session: Session): void {
    if (!isReasonToWatch(session.connection.state.error) || this.$sessions.get().get(table) !== session) return;
    if (session.connection.state.status !== "refused") return;
    const close = this.#closers.get(table);
    this.$sessions.set(new Map(this.$sessions.get()).set(table, this.#open(table, "spectator")));
    close?.();
  }

  #open(table: string, role: Role = this.player ? "player" : "spectator"): Session {
    const { player } = this;
    const [session, close] = openSession({ table, role, player, canSqueeze: false });
    session.slip.claimedElsewhere = () => this.#claims(session);
    for (const part of [session.presenter, session.slip])
      part.$state.listen(() => this.$sessions.set(new Map(this.$sessions.get())));
    session.presenter.$state.listen(() => this.#watchIfFull(table, session));
    this.#closers.set(table, close);
    return session;
  }
}
