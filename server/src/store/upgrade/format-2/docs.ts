import { MAIN } from "@baccarat/shared";
import { parseAccount } from "../../accounts.ts";
import {
  docRow,
  LISTED_TABLES,
  OPEN_TABLES,
  openingKey,
  PLAYERS,
  readDoc,
  readDocs,
  roundsOf,
  SECRETS,
  SETTINGS,
  seatsOf,
  shoesOf,
  slipsOf,
  subjectOf,
  VIEWS,
  VISITS,
  visitKey,
} from "../../layout.ts";
import type { StoredPlayer, StoredRound, StoredShoe } from "../../records.ts";
import { endingRows } from "../../repositories/drafts.ts";
import { rowsOfGuest } from "../../repositories/room-change.ts";
import { ACCOUNTS, type Doc, FORMAT_1 } from "../../store.ts";
import { accountInFormat2, HEADS, HOUSE, OPENED_AT } from "../format-1.ts";
import type { CopyContext } from "./context.ts";

// Each document is written the same way every time, so a run that was killed does them all again.

type Copier = (context: CopyContext, docs: Doc[], rebuys: Map<string, number>) => Promise<void>;

const keysOf = (docs: Doc[]): string[] => docs.map(([key]) => key);

const CHANGED: Record<string, Copier> = {
  async [HOUSE]({ main, server }, docs) {
    for (const doc of docs) await (doc[0] === "adminKey" ? server : main).add({ put: [[SETTINGS, ...doc]] });
  },

  async [PLAYERS]({ main, server }, docs, rebuys) {
    for (const [id, stored] of docs) {
      const { tokenHashes: _tokens, link: _link, ...person } = JSON.parse(stored) as StoredPlayer;
      await server.add({ put: [[PLAYERS, id, stored]] });
      await main.add(rowsOfGuest({ ...person, player: id, rebuys: rebuys.get(id) ?? 0 }));
    }
  },

  async [ACCOUNTS]({ main }, docs) {
    for (const [name, stored] of docs) {
      const { balance, staked, net, version } = parseAccount(stored);
      await main.add({ setAccounts: [[accountInFormat2(name), { balance, staked, net, version }]] });
    }
  },

  async [OPENED_AT]({ store, main }, docs) {
    const views = await readDocs(store, FORMAT_1, VIEWS, keysOf(docs));
    for (const [index, [table, openedAt]] of docs.entries()) {
      const indexes = views[index]?.listed ? [OPEN_TABLES, LISTED_TABLES] : [OPEN_TABLES];
      await main.add({ put: indexes.map((each) => docRow(each, openingKey(Number(openedAt), table), table)) });
    }
  },

  async [HEADS]({ store, main }, docs) {
    const times = await readDocs(store, FORMAT_1, OPENED_AT, keysOf(docs));
    for (const [index, [table, stored]] of docs.entries()) {
      await main.add({ put: [docRow(SECRETS, table, { ...JSON.parse(stored), openedAt: times[index] ?? 0 })] });
    }
  },
};

async function indexVisits({ store, main }: CopyContext, table: string, docs: Doc[]): Promise<void> {
  const openedAt = await readDoc(store, FORMAT_1, OPENED_AT, table);
  if (openedAt === null) return;
  await main.add({ put: docs.map(([guest]) => docRow(VISITS, visitKey(guest, openingKey(openedAt, table)), table)) });
}

/** Format 1 did not note when a shoe ended, so the time of the table's last round until then stands in. */
async function indexEndings({ store, main }: CopyContext, table: string, docs: Doc[]): Promise<void> {
  const shoes = docs.map(([, stored]) => JSON.parse(stored) as StoredShoe);
  const lastRounds = await store.storage.slices(
    MAIN,
    shoes.map(({ firstRound, roundCount }) => ({
      log: roundsOf(table),
      before: firstRound - 1 + (roundCount ?? 0),
      limit: 1,
    })),
  );
  for (const [index, shoe] of shoes.entries()) {
    const last = lastRounds[index]?.lines[0];
    await main.add({ put: endingRows(shoe, last ? (JSON.parse(last) as StoredRound).at : 0) });
  }
}

async function copyUnchanged(context: CopyContext, collection: string, docs: Doc[]): Promise<void> {
  await context.main.add({ put: docs.map((doc) => [collection, ...doc]) });
  const visited = subjectOf(collection, seatsOf) ?? subjectOf(collection, slipsOf);
  const dealtAt = subjectOf(collection, shoesOf);
  if (visited) await indexVisits(context, visited, docs);
  if (dealtAt) await indexEndings(context, dealtAt, docs);
}

/** Comes after the logs, whose copies it reads. */
export async function copyDocs(context: CopyContext, rebuys: Map<string, number>): Promise<void> {
  const collections = await context.old.collections();
  for (const [index, collection] of collections.entries()) {
    for await (const docs of context.old.docs(collection)) {
      await (CHANGED[collection]?.(context, docs, rebuys) ?? copyUnchanged(context, collection, docs));
      await context.report("collections", index, collections.length);
    }
  }
  await context.main.flush();
  await context.server.flush();
}
