import {
  checkSpec,
  isTournamentOn,
  type OpenedTable,
  policyOf,
  Refusal,
  roundsLeft,
  STOCK_TEXTS,
  type TableSpec,
  tableIdIn,
} from "@baccarat/shared";
import { hashSecret, idOf, newSecret, newSeed, sameHash, secretOf } from "../secrets.ts";
import { readContest } from "../store/repositories/contests.ts";
import { saveDraft, saveOpening } from "../store/repositories/drafts.ts";
import { markDue } from "../store/repositories/rooms.ts";
import { readDealerKeyHash, readOpenings, readView } from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import { openingDraft } from "../table/drive.ts";
import { TELL_TABLES_WITHIN_MS } from "./contest/steps.ts";

// A new table has nothing to do until somebody comes, so it starts with no owner.

const FIRST_TABLES: Record<string, TableSpec> = {
  mini: { name: STOCK_TEXTS.mini, variant: "mini" },
  classic: { name: STOCK_TEXTS.classic, variant: "classic" },
  "golden-frog": { name: STOCK_TEXTS.goldenFrog, variant: "golden-frog" },
  dealer: { name: STOCK_TEXTS.dealer, variant: "mini", mode: "dealer" },
  ez: { name: STOCK_TEXTS.ez, variant: "ez" },
  "no-commission": { name: STOCK_TEXTS.noCommission, variant: "no-commission" },
};

/** The same key opens one table, however often it is sent. */
export async function openTable(
  store: Store,
  room: string,
  spec: TableSpec,
  idempotencyKey = newSecret(),
  mostTables = Number.POSITIVE_INFINITY,
  forContest?: number,
): Promise<Omit<OpenedTable, "warnings">> {
  const refused = checkSpec(spec);
  if (refused) throw new Refusal(refused);
  const id = tableIdIn(room, idOf(idempotencyKey, "table"));
  // Made from the spec too, so that one check refuses both another request and a key that has been replaced.
  const dealerKey = secretOf(idempotencyKey, `dealer key of ${JSON.stringify(spec)}`);
  const keyHash = hashSecret(dealerKey);
  for (let view = await readView(store, id); ; view = await readView(store, id)) {
    if (view?.closed) throw new Refusal("table-closed");
    if (view) break;
    const contest = await readContest(store, room);
    const isOn = !!contest && contest.state !== "ended";
    if (forContest && !(isOn && contest.number === forContest)) throw new Refusal("contest-over");
    const draft = openingDraft(id, spec, keyHash, { now: Date.now(), newSeed }, contest, forContest);
    if (!policyOf(room).isBounded) await saveDraft(store, draft);
    else {
      const { ids, everOpened } = await readOpenings(store, room);
      // A repeat of this request may have opened it meanwhile.
      if (ids.includes(id)) break;
      if (ids.length >= mostTables) throw new Refusal("room-full", { limit: mostTables, kind: "tables" });
      if (ids.length > 0 && isOn && roundsLeft(contest) !== null) throw new Refusal("one-table");
      // So that a waiting heat gets it whatever is killed.
      if (isTournamentOn(contest)) await markDue(store, room, Date.now() + TELL_TABLES_WITHIN_MS);
      await saveOpening(store, draft, everOpened);
    }
  }
  if (!sameHash((await readDealerKeyHash(store, id)) ?? "", keyHash)) throw new Refusal("id-reused", { kind: "table" });
  return { id, dealerKey };
}

/** Only a new store gets them. `mini` is opened last, to mark it as done; an id is used once, so nodes may start together. */
export async function openFirstTables(store: Store): Promise<void> {
  if (await readView(store, "mini")) return;
  const now = Date.now();
  for (const [index, [id, spec]] of Object.entries(FIRST_TABLES).reverse().entries()) {
    const moment = { now: now - index - 1, newSeed };
    await saveDraft(store, openingDraft(id, { ...spec, dealWhenReady: true }, hashSecret(newSecret()), moment));
  }
}
