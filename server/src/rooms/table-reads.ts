import {
  type HostedTable,
  isBettingOpen,
  lobbyTableOf,
  Refusal,
  type RosterEntry,
  type Slip,
  type StakeAtTable,
  slipTotal,
  type TableSpec,
  type TableView,
  type You,
} from "@baccarat/shared";
import type { StoredSlip } from "../store/records.ts";
import {
  everyOpenView,
  readEscrows,
  readGuestAt,
  readSeats,
  readSlips,
  readSpecs,
  readView,
  readVisits,
} from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import { seatAndSlipOf } from "../table/seat-and-slip.ts";

const MAX_ROSTER = 1_000;

function requireTable(view: TableView | null): TableView {
  if (!view) throw new Refusal("no-such-table");
  return view;
}

export async function requireView(store: Store, table: string): Promise<TableView> {
  return requireTable(await readView(store, table));
}

export function requireOpen(view: TableView): TableView {
  if (view.closed) throw new Refusal("table-closed");
  return view;
}

export async function requireOpenView(store: Store, table: string): Promise<TableView> {
  return requireOpen(await requireView(store, table));
}

/** The table and a guest's own state at it, as of one moment. */
export async function readYou(store: Store, table: string, guest: string): Promise<{ view: TableView; you: You }> {
  const { version, seat, slip, wallet, ...at } = await readGuestAt(store, table, guest);
  const view = requireTable(at.view);
  const own = seatAndSlipOf({ table, version, round: view.round }, seat, slip);
  return { view, you: { ...own, balance: wallet.balance, balanceVersion: wallet.version } };
}

export async function* everyHostedTable(store: Store, room: string): AsyncGenerator<HostedTable[]> {
  for await (const views of everyOpenView(store, room)) {
    const ids = views.map(({ id }) => id);
    const [specs, escrows] = await Promise.all([readSpecs(store, room, ids), readEscrows(store, room, ids)]);
    yield views.map((view, index) => ({
      ...lobbyTableOf(view),
      spec: specs[index] as TableSpec,
      hasStakes: !!escrows[index],
    }));
  }
}

export async function readStakesOf(store: Store, room: string, guest: string): Promise<StakeAtTable[]> {
  const stakes: StakeAtTable[] = [];
  for (const table of await readVisits(store, room, guest)) {
    const { view, slip } = await readGuestAt(store, table, guest);
    const staked = slip && !slip.settlement ? slipTotal(slip.bets) : 0;
    if (staked > 0) stakes.push({ table, tableName: requireTable(view).name, staked });
  }
  return stakes;
}

export async function readRoster(store: Store, table: string): Promise<{ round: number; roster: RosterEntry[] }> {
  const before = await requireView(store, table);
  const [seats, stored] = await Promise.all([readSeats(store, table), readSlips(store, table)]);
  const after = await requireView(store, table);
  const { round, secret } = after;
  const betsOf = (slip?: StoredSlip): Slip => (slip && !(slip.secret && isBettingOpen(after)) ? slip.bets : {});
  // The slips could be of either round, and one of those may be secret.
  if (round !== before.round) return readRoster(store, table);
  const slips = secret || before.secret ? new Map<string, StoredSlip>() : stored;
  const bettors = [...slips.values()].filter(({ bets }) => Object.keys(bets).length > 0).map(({ who }) => who);
  const people = new Map([...bettors, ...seats.values()].map((person) => [person.id, person]));
  const listed = [...people.values()].slice(0, MAX_ROSTER).sort((a, b) => a.seat - b.seat);
  const roster = listed.map((person) => ({
    ...person,
    seat: seats.get(person.id)?.seat ?? null,
    bets: betsOf(slips.get(person.id)),
    settlement: slips.get(person.id)?.settlement ?? null,
  }));
  return { round, roster };
}
