import assert from "node:assert/strict";
import { wholeStatement } from "../../server/src/rooms/statement.ts";
import { creditsOf, historyOf } from "../../server/src/store/layout.ts";
import { parseCreditLine, parseHistoryLine } from "../../server/src/store/repositories/histories.ts";

/** Copies guests' rounds and credits out of a store before they are pruned. */
export class StatementArchive {
  #rooms = new Map();
  #copying = Promise.resolve();
  linesPruned = 0;

  constructor(store) {
    this.store = store;
  }

  follow(room, guest) {
    const logs = this.#rooms.get(room) ?? this.#rooms.set(room, new Map()).get(room);
    for (const log of [historyOf(guest), creditsOf(guest)]) logs.set(log, logs.get(log) ?? []);
  }

  copy() {
    const run = async () => {
      let pruned = 0;
      for (const [room, logs] of this.#rooms) {
        const stretches = [...logs].map(([log, kept]) => ({ log, from: kept.length, limit: 1_000 }));
        for (const [index, { first, start, lines }] of (await this.store.storage.slices(room, stretches)).entries()) {
          const { log, from } = stretches[index];
          assert.equal(start, from, `${log} was pruned before it was copied`);
          logs.get(log).push(...lines);
          pruned += first;
        }
      }
      this.linesPruned = pruned;
    };
    this.#copying = this.#copying.then(run, run);
    return this.#copying;
  }

  history(room, guest) {
    return this.#rooms.get(room).get(historyOf(guest)).map(parseHistoryLine);
  }

  credits(room, guest) {
    return this.#rooms.get(room).get(creditsOf(guest)).map(parseCreditLine);
  }
}

export async function statementOf(store, room, guest) {
  const lines = [];
  for await (const line of wholeStatement(store, room, guest)) lines.push(line);
  return lines;
}

export const sumOf = (lines) => lines.reduce((sum, { amount }) => sum + amount, 0);
