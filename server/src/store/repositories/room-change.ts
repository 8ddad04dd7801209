import { type Contest, type Heat, policyOf, type RaffleDraw } from "@baccarat/shared";
import { type Account, encodeAccount, sortable } from "../accounts.ts";
import {
  ARRIVALS,
  arrivalKey,
  CARDS_MADE,
  CONTEST,
  CONTEST_REQUESTS,
  CONTESTS,
  creditsOf,
  DRAWS,
  docRow,
  ENTRANTS,
  GRANTS,
  GUESTS,
  grantKey,
  heatKey,
  heatsOf,
  MEMBERS,
  placesOfSnapshot,
  rowsOfSnapshot,
  type StandingsSnapshot,
  TABLES_OPENED,
  USED_AT,
  unchanged,
} from "../layout.ts";
import { guestAccount, Journal } from "../ledger.ts";
import type { Gift, SnapshotRow, StoredGuest } from "../records.ts";
import type { Commit, CommitResult, Ref, Store } from "../store.ts";
import { ACCESS_CHANNEL, GUEST_CHANGED, guestChannel, hintTo, type LobbyHint } from "./channels.ts";
import { heatUpdates } from "./heats.ts";
import { namesakeRows } from "./namesakes.ts";
import { type HostAction, hostLine } from "./staff-log.ts";
import { listFor } from "./standings.ts";
import { accountRef, stamped, withJournal } from "./wallets.ts";

/** All that makes a guest known to a room, but for chips. */
export function rowsOfGuest(guest: StoredGuest): Required<Pick<Commit, "put" | "setAccounts">> {
  const { id, joinedAt, retired } = guest;
  return {
    put: [docRow(GUESTS, id, guest), docRow(ARRIVALS, arrivalKey(joinedAt, id), retired ? undefined : id)],
    setAccounts: [[guestAccount(id), { since: joinedAt, list: listFor(guest) }]],
  };
}

/** One commit to a room's guests, chips and contest. It lands only if all that it is told was read still holds. */
export class RoomChange {
  readonly #journal: Journal;
  readonly #hint: LobbyHint = {};
  readonly #commit: Required<Pick<Commit, "expect" | "setAccounts" | "drop" | "put" | "append" | "publish">> = {
    expect: [],
    setAccounts: [],
    drop: [],
    put: [],
    append: [],
    publish: [],
  };

  constructor(
    private readonly room: string,
    readonly at = Date.now(),
  ) {
    this.#journal = new Journal(at);
  }

  /** `before` is null for a new guest. */
  setGuest(before: StoredGuest | null, guest: StoredGuest): this {
    const { expect, put, setAccounts, publish } = this.#commit;
    const rows = rowsOfGuest(guest);
    expect.push(unchanged([GUESTS, guest.id], before));
    put.push(...rows.put, ...namesakeRows(this.room, before, guest));
    setAccounts.push(...rows.setAccounts);
    this.#hint.standings = true;
    // A rebuy alone must not be heard of in the secret rounds.
    this.#hint.host ||= !before || before.player !== guest.player || before.name !== guest.name;
    for (const player of new Set([before?.player, guest.player])) {
      if (player) this.#hint.players = [...(this.#hint.players ?? []), player];
    }
    if (before?.player && (before.player !== guest.player || before.barred !== guest.barred)) {
      publish.push([guestChannel(this.room, guest.id), GUEST_CHANGED]);
    }
    if (before?.player && (before.player !== guest.player || (guest.removed && !before.removed))) {
      publish.push([ACCESS_CHANNEL, this.room]);
    }
    return this;
  }

  /** As `setGuest`, with a third of the rows, since a card's code moves nobody in any list. */
  setCard(guest: StoredGuest, card: NonNullable<StoredGuest["card"]>): this {
    return this.#replace([GUESTS, guest.id], guest, { ...guest, card });
  }

  /** Which guest is this player's. */
  setMember(player: string, before: string | null, guest: string | undefined): this {
    return policyOf(this.room).hasGuestIds ? this.#replace([MEMBERS, player], before, guest) : this;
  }

  expectWallet(guest: string, wallet: Account): this {
    this.#commit.expect.push([...accountRef(guest), encodeAccount(wallet)]);
    return this;
  }

  /** Chips from the house, or back to it, with their line in the statement. */
  credit(guest: string, kind: Gift["kind"], amount: number): this {
    const credit: Gift = { kind, at: this.at, amount };
    this.#journal.record(kind, guest, amount);
    this.#hint.standings = true;
    this.#commit.append.push([creditsOf(guest), stamped(guest, JSON.stringify(credit))]);
    if (kind !== "welcome") {
      this.#commit.publish.push([guestChannel(this.room, guest), stamped(guest, JSON.stringify({ reason: kind }))]);
    }
    return this;
  }

  clearNet(guest: string, net: number): this {
    if (net !== 0) this.#journal.record("clearNet", guest, net);
    return this;
  }

  setRoundsToRank(guest: string, rounds: number): this {
    this.#commit.setAccounts.push([guestAccount(guest), { countdown: rounds }]);
    return this;
  }

  claimGrantId(guest: string, id: string, amount: number): this {
    return this.#replace([GRANTS, grantKey(guest, id)], null, amount);
  }

  countCards(before: number, count: number): this {
    return this.#replace(CARDS_MADE, before || null, count);
  }

  expectTablesOpened(count: number): this {
    this.#commit.expect.push(unchanged(TABLES_OPENED, count || null));
    return this;
  }

  expect(asRead: NonNullable<Commit["expect"]>): this {
    this.#commit.expect.push(...asRead);
    return this;
  }

  expectContest(contest: Contest | null): this {
    this.#commit.expect.push(unchanged(CONTEST, contest));
    return this;
  }

  setContest(before: Contest | null, contest: Contest, request?: string): this {
    const { put } = this.#replace(CONTEST, before, contest).#commit;
    this.#hint.room = true;
    if (request) put.push(docRow(CONTEST_REQUESTS, request, contest.number));
    if (contest.state === "ended") put.push(docRow(CONTESTS, String(contest.number), contest));
    return this;
  }

  /** `tell` are the guests who should hear of it at once. */
  setHeat(before: Heat, heat: Heat, tell: { id: string }[] = []): this {
    this.#hint.standings = true;
    this.#commit.publish.push(...heatUpdates(this.room, tell));
    return this.#replace([heatsOf(heat.contest), heatKey(heat)], before, heat);
  }

  /** A stage that has just been drawn. The first takes the place of an earlier tournament's entrants. */
  addHeats(heats: Heat[]): this {
    if (heats[0]?.stage === 1) this.#commit.drop.push(ENTRANTS);
    this.#hint.standings = true;
    for (const heat of heats) {
      this.#commit.put.push(docRow(heatsOf(heat.contest), heatKey(heat), heat));
      for (const { id } of heat.seats) this.setEntrant(id, heat);
    }
    return this;
  }

  setEntrant(guest: string, heat: Heat | null): this {
    this.#commit.put.push(docRow(ENTRANTS, guest, heat ? heatKey(heat) : undefined));
    return this;
  }

  /** `rows` are in order. With none, the snapshot is dropped. */
  setSnapshot(snapshot: StandingsSnapshot, rows: SnapshotRow[]): this {
    this.#hint.room = true;
    this.#commit.drop.push(rowsOfSnapshot(snapshot), placesOfSnapshot(snapshot));
    for (const [index, row] of rows.entries()) {
      this.#commit.put.push(
        docRow(rowsOfSnapshot(snapshot), sortable(index), row),
        docRow(placesOfSnapshot(snapshot), row.id, row),
      );
    }
    return this;
  }

  addDraw(contest: number, before: RaffleDraw[], draw: RaffleDraw): this {
    this.#hint.room = true;
    return this.#replace([DRAWS, String(contest)], before.length > 0 ? before : null, [...before, draw]);
  }

  log(action: HostAction): this {
    this.#commit.append.push(hostLine(action));
    this.#hint.host = true;
    return this;
  }

  markUsed(): this {
    this.#commit.put.push(docRow(...USED_AT, this.at));
    return this;
  }

  /** `short` means that the room has issued all the chips that it can. */
  async save({ storage }: Store): Promise<CommitResult["outcome"]> {
    if (Object.keys(this.#hint).length > 0) this.#commit.publish.push(hintTo(this.room, this.#hint));
    return (await storage.commit(this.room, withJournal(this.#commit, this.#journal))).outcome;
  }

  #replace<Doc>(ref: Ref<Doc>, before: NoInfer<Doc> | null, after: NoInfer<Doc> | undefined): this {
    this.#commit.expect.push(unchanged(ref, before));
    this.#commit.put.push(docRow(...ref, after));
    return this;
  }
}
