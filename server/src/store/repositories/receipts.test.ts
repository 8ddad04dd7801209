import { expect, it } from "vitest";
import { receiptsOf } from "../layout.ts";
import { guestAccount } from "../ledger.ts";
import { SqliteStore } from "../sqlite/store.ts";
import { readReceipts, receiptRows, stampReceipts } from "./receipts.ts";

const GUESTS = ["ann", "bob", "cy"];

it("reads back a commit's receipts as their senders were answered, and none from before the last round", async () => {
  const store = SqliteStore.inMemory();
  const kinds = [{ movedLater: 0 }, {}, { movedLater: -500 }, { answer: { line: "a\tb" } }];
  const receipts = Array.from({ length: 70 }, (_, n) => {
    const receipt = { digest: `digest ${n}`, ...kinds[n % 4] };
    const sent = { round: 3 + (n % 5), sender: GUESTS[n % 3], id: `"${n}"\t \ud800`, receipt };
    return { ...sent, round: Math.min(sent.round, 5), ...("movedLater" in receipt && { moved: 0 }) };
  });
  const { accounts } = await store.storage.commit("main", {
    setAccounts: GUESTS.map((guest, n) => [guestAccount(guest), { balance: 100 * (n + 1), version: n + 1 }]),
    put: receiptRows({ receipts, state: { version: 9, view: { id: "t", round: 5 } } }),
  });
  stampReceipts(receipts, accounts);
  expect(receipts[2].receipt).toEqual({ digest: "digest 2", movedLater: -500, balance: 300, balanceVersion: 3 });
  for (const { round, sender, id, receipt } of receipts)
    expect((await readReceipts(store, "t", round)).get(sender)?.get(id)).toEqual(round === 3 ? undefined : receipt);
});

it("reads the receipts that formats 1 and 2 left", async () => {
  const store = SqliteStore.inMemory();
  await store.storage.commit("main", {
    put: [
      [receiptsOf("t", 1), '0000000007 ann "my bet"', '900\t4\t{"digest":"a","movedLater":0}'],
      [receiptsOf("t", 1), '0000000008 dealer "1"', '{"digest":"b"}'],
    ],
  });
  expect(await readReceipts(store, "t", 1)).toEqual(
    new Map([
      ["ann", new Map([["my bet", { digest: "a", movedLater: 0, balance: 900, balanceVersion: 4 }]])],
      ["dealer", new Map([["1", { digest: "b" }]])],
    ]),
  );
});
