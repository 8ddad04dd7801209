import { applyLobbyUpdate, LOBBY_PAGE_SIZE, type LobbyPage, type LobbyTable } from "@baccarat/shared";
import { clockFrom } from "./clock.ts";
import { Link, LOBBY, type Passenger, pause, RETRY_MS } from "./link.ts";
import { Observable } from "./observable.ts";

/** No stake hangs on a lobby, so its link is tested less often than a table's. */
const QUIET_MS = 8_000;

export interface LobbyState {
  /** Null until the page has first been heard of. */
  shown: LobbyPage | null;
  /** Nothing is being pushed, so `shown` may be out of date. */
  isCutOff: boolean;
}

/** One page of the lobby, as the server pushes it. */
export class LobbyFeed extends Observable<LobbyState> {
  #clock: ReturnType<typeof clockFrom> | null = null;

  constructor(private readonly page: number) {
    super({ shown: null, isCutOff: false });
  }

  /** The server's time, or null while a countdown could not be trusted. */
  get clock(): ReturnType<typeof clockFrom> | null {
    return this.get().isCutOff ? null : this.#clock;
  }

  /** Returns what ends it. */
  connect(url: string): () => void {
    const link = new Link({ url, pings: true });
    const cutOff = (): void => this.publish({ ...this.get(), isCutOff: true });
    const watch = async (): Promise<void> => {
      while (link.isConnected) {
        const answer = await link.ask("lobby:watch", { page: this.page });
        if (answer.ok) {
          this.#clock = clockFrom(answer.serverTime);
          return this.publish({ ...this.get() });
        }
        cutOff();
        await pause(4 * RETRY_MS);
      }
    };
    const passenger: Passenger = {
      table: LOBBY,
      quietMs: () => QUIET_MS,
      onConnect: () => void watch(),
      onLost: cutOff,
      onStatus: (available) => (available ? void watch() : cutOff()),
      onLobby: (update) => {
        const { shown, isCutOff } = this.get();
        // Changes mean nothing until the whole page has come again.
        if (update.isWhole || !isCutOff) this.publish({ shown: applyLobbyUpdate(shown, update), isCutOff: false });
      },
    };
    link.attach(passenger);
    return () => link.detach(passenger);
  }

  /** Takes the whole lobby as it was read over HTTP, while nothing is pushed. */
  fillIn(all: LobbyTable[]): void {
    if (!this.get().isCutOff) return;
    const end = this.page * LOBBY_PAGE_SIZE;
    this.publish({
      shown: { tables: all.slice(end - LOBBY_PAGE_SIZE, end), hasMore: all.length > end },
      isCutOff: true,
    });
  }
}
