import { checkSpec, type OpenedTable, Refusal, type TableSpec } from "@baccarat/shared";
import { tableIdIn } from "../ids.ts";
import { hashSecret, idOf, newSecret, newSeed, sameHash, secretOf } from "../secrets.ts";
import { saveDraft } from "../store/repositories/drafts.ts";
import { readDealerKeyHash, readView } from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import { openingDraft } from "../table/drive.ts";

// A new table has nothing to do until somebody comes, so it starts with no owner.

const FIRST_TABLES: Record<string, TableSpec> = {
  mini: { name: "Mini Baccarat", variant: "mini" },
  classic: { name: "Classic Baccarat", variant: "classic" },
  "golden-frog": { name: "Golden Frog", variant: "golden-frog" },
  dealer: { name: "Dealer's Table", variant: "mini", mode: "dealer" },
};

/** The same `attempt` opens one table, however often it is sent. */
export async function openTable(
  store: Store,
  room: string,
  spec: TableSpec,
  attempt = newSecret(),
): Promise<Omit<OpenedTable, "warnings">> {
  const refused = checkSpec(spec);
  if (refused) throw new Refusal(refused);
  const id = tableIdIn(room, idOf(attempt, "table"));
  // Made from the spec too, so that one check refuses both another request and a key that has been replaced.
  const dealerKey = secretOf(attempt, `dealer key of ${JSON.stringify(spec)}`);
  const keyHash = hashSecret(dealerKey);
  const { outcome } = await saveDraft(store, openingDraft(id, spec, keyHash, { now: Date.now(), newSeed }));
  if (outcome !== "done") {
    if ((await readView(store, id))?.closed) throw new Refusal("table-closed");
    if (!sameHash((await readDealerKeyHash(store, id)) ?? "", keyHash))
      throw new Refusal("id-reused", { kind: "table" });
  }
  return { id, dealerKey };
}

/** An id is used once, so a table that the host has closed does not come back, and nodes may start together. */
export async function openFirstTables(store: Store): Promise<void> {
  const now = Date.now();
  for (const [index, [id, spec]] of Object.entries(FIRST_TABLES).entries()) {
    const moment = { now: now - Object.keys(FIRST_TABLES).length + index, newSeed };
    await saveDraft(store, openingDraft(id, spec, hashSecret(newSecret()), moment));
  }
}
