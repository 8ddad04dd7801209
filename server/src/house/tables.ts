import { setImmediate as nextTurn } from "node:timers/promises";
import {
  checkSpec,
  type HostedTable,
  lobbyTableOf,
  type OpenedTable,
  Refusal,
  type RosterEntry,
  type ShoeRecord,
  type StakeAtTable,
  slipTotal,
  type TableSpec,
  type TableView,
  type You,
} from "@baccarat/shared";
import { hashSecret, idOf, newSecret, newSeed, sameHash, secretOf } from "../secrets.ts";
import {
  DEALER_KEYS,
  HEADS,
  OPEN_TABLES,
  parseDoc,
  readCollection,
  readDoc,
  roundsOf,
  seatsOf,
  shoesOf,
  slipsOf,
  VERSIONS,
  VIEWS,
} from "../store/layout.ts";
import { playerAccount } from "../store/ledger.ts";
import type { StoredRound, StoredSeat, StoredShoe, StoredSlip, TableSecrets } from "../store/records.ts";
import { ACCOUNTS, parseAccount, type Ref, type Store } from "../store/store.ts";
import { commitOf } from "../store/table-store.ts";
import { openingDraft } from "../table/drive.ts";
import { placeOf } from "../table/place.ts";

// Opening tables and reading them. Reads go to the store, so they need no owner and never lag an acknowledgement.

const FIRST_TABLES: Record<string, TableSpec> = {
  mini: { name: "Mini Baccarat", variant: "mini" },
  classic: { name: "Classic Baccarat", variant: "classic" },
  "golden-frog": { name: "Golden Frog", variant: "golden-frog" },
  dealer: { name: "Dealer's Table", variant: "mini", mode: "dealer" },
};

/** Only a physical shoe can outlast this, if its dealer never ends it. */
const MAX_ROUNDS_A_RECORD = 5_000;
const MAX_ROSTER = 1_000;
const TABLES_A_READ = 200;

/** The same `attempt` opens one table, however often it is sent. */
export async function openTable(
  store: Store,
  spec: TableSpec,
  attempt = newSecret(),
): Promise<Omit<OpenedTable, "warnings">> {
  const refused = checkSpec(spec);
  if (refused) throw new Refusal(refused);
  const id = idOf(attempt, "table");
  // Made from the spec too, so that one check refuses both another request and a key that has been replaced.
  const dealerKey = secretOf(attempt, `dealer key of ${JSON.stringify(spec)}`);
  const keyHash = hashSecret(dealerKey);
  const { outcome } = await store.commit(commitOf(openingDraft(id, spec, keyHash, { now: Date.now(), newSeed })));
  if (outcome !== "done") {
    const [open, standingHash] = await store.get([OPEN_TABLES, id], [DEALER_KEYS, id]);
    if (!open) throw new Refusal("table-closed");
    if (!sameHash(parseDoc<string>(standingHash) ?? "", keyHash)) throw new Refusal("id-reused", { kind: "table" });
  }
  return { id, dealerKey };
}

/** An id is used once, so a table that the host has closed does not come back, and nodes may start together. */
export async function openFirstTables(store: Store): Promise<void> {
  const now = Date.now();
  for (const [index, [id, spec]] of Object.entries(FIRST_TABLES).entries()) {
    const moment = { now: now - Object.keys(FIRST_TABLES).length + index, newSeed };
    await store.commit(commitOf(openingDraft(id, spec, hashSecret(newSecret()), moment)));
  }
}

function found(view: TableView | null): TableView {
  if (!view) throw new Refusal("no-such-table");
  return view;
}

export async function readView(store: Store, table: string): Promise<TableView> {
  return found(await readDoc<TableView>(store, VIEWS, table));
}

/** The table and a player's place at it, as of one moment. */
export async function readPlace(store: Store, table: string, player: string): Promise<{ view: TableView; you: You }> {
  const [stored, version, seat, slip, account] = await store.get(
    [VIEWS, table],
    [VERSIONS, table],
    [seatsOf(table), player],
    [slipsOf(table), player],
    [ACCOUNTS, playerAccount(player)],
  );
  const view = found(parseDoc(stored));
  const { balance, version: balanceVersion } = parseAccount(account);
  const place = placeOf({ table, version: Number(version), round: view.round }, parseDoc(seat), parseDoc(slip));
  return { view, you: { ...place, balance, balanceVersion } };
}

/** Oldest first. */
export async function openTableIds(store: Store): Promise<string[]> {
  const open = await readCollection<number>(store, OPEN_TABLES);
  return [...open].sort(([, a], [, b]) => a - b).map(([id]) => id);
}

async function readEach<Doc>(store: Store, collection: string, ids: string[]): Promise<Doc[]> {
  const stored = await store.get(...ids.map((id): Ref => [collection, id]));
  return stored.map((doc) => parseDoc(doc) as Doc);
}

export async function readOpenViews(store: Store): Promise<TableView[]> {
  return readEach(store, VIEWS, await openTableIds(store));
}

export async function readHostedTables(store: Store): Promise<HostedTable[]> {
  const views = await readOpenViews(store);
  const heads = await readEach<TableSecrets>(
    store,
    HEADS,
    views.map(({ id }) => id),
  );
  return views.map((view, index) => {
    const { spec, nextSpec } = heads[index] as TableSecrets;
    return { ...lobbyTableOf(view), spec: nextSpec ?? spec };
  });
}

/** The open tables at which a player has a seat or a slip, with what is still at stake there. */
export async function readTablesOf(store: Store, player: string): Promise<StakeAtTable[]> {
  const ids = await openTableIds(store);
  const visited: StakeAtTable[] = [];
  for (let start = 0; start < ids.length; start += TABLES_A_READ) {
    const some = ids.slice(start, start + TABLES_A_READ);
    const rows = await store.get(
      ...some.flatMap((id): Ref[] => [
        [seatsOf(id), player],
        [slipsOf(id), player],
      ]),
    );
    for (const [index, table] of some.entries()) {
      const slip = parseDoc<StoredSlip>(rows[2 * index + 1]);
      if (!rows[2 * index] && !slip) continue;
      const staked = slip && !slip.settlement ? slipTotal(slip.bets) : 0;
      visited.push({ table, tableName: (await readView(store, table)).name, staked });
    }
    // SQLite reads without yielding, and bets must not wait for every table to be searched.
    await nextTurn();
  }
  return visited;
}

export async function readShoe(store: Store, table: string, number: string): Promise<ShoeRecord> {
  const [version, stored] = await store.get([VERSIONS, table], [shoesOf(table), number]);
  if (!version) throw new Refusal("no-such-table");
  const shoe = parseDoc<StoredShoe>(stored);
  if (!shoe) throw new Refusal("not-found", { what: "shoe" });
  const start = shoe.firstRound - 1;
  const lines = await store.slice(
    roundsOf(table),
    start,
    start + Math.min(shoe.roundCount ?? Number.POSITIVE_INFINITY, MAX_ROUNDS_A_RECORD),
  );
  const rounds = lines.map((line) => {
    const { terms: _terms, ...round } = JSON.parse(line) as StoredRound;
    return round;
  });
  return { ...shoe, rounds };
}

export async function readRoster(store: Store, table: string): Promise<{ round: number; roster: RosterEntry[] }> {
  const [{ round }, seats, slips] = await Promise.all([
    readView(store, table),
    readCollection<StoredSeat>(store, seatsOf(table)),
    readCollection<StoredSlip>(store, slipsOf(table)),
  ]);
  const bettors = [...slips.values()].filter(({ bets }) => Object.keys(bets).length > 0).map(({ who }) => who);
  const people = new Map([...bettors, ...seats.values()].map((person) => [person.id, person]));
  const listed = [...people.values()].slice(0, MAX_ROSTER).sort((a, b) => a.seat - b.seat);
  const roster = listed.map((person) => ({
    ...person,
    seat: seats.get(person.id)?.seat ?? null,
    bets: slips.get(person.id)?.bets ?? {},
    settlement: slips.get(person.id)?.settlement ?? null,
  }));
  return { round, roster };
}
