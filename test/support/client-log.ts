import assert from "node:assert/strict";
import { cardAt, POSITIONS, settleSlip, showdownOf } from "../../shared/src/index.ts";

/** What clients were told at the time, to hold against what the store says afterwards. */
export class ClientLog {
  #slips = new Map();
  #cards = new Map();
  #offers = new Map();
  acknowledged = 0;

  /** Notes a slip as it is sent. Until `answered`, it may or may not have landed. */
  sent(player, table, round, rev, bets) {
    const key = `${player} ${table} ${round}`;
    const slip = { rev, bets, state: "unknown" };
    this.#slips.set(key, [...(this.#slips.get(key) ?? []), slip]);
    return slip;
  }

  answered(slip, answer) {
    if (answer.ok) {
      if (slip.state !== "acknowledged") this.acknowledged++;
      slip.state = "acknowledged";
      slip.first ??= answer;
      assert.deepEqual(answer, slip.first, "a repeated command must get its first answer");
      // Two rounds on, or once closed, the table no longer knows whether an earlier copy landed.
    } else if (!["unavailable", "rate-limited", "wrong-round", "table-closed"].includes(answer.error.code)) {
      assert.notEqual(slip.state, "acknowledged", `an acknowledged slip was later refused as ${answer.error.code}`);
      slip.state = "refused";
    }
  }

  /** Notes a view's cards and pay table, and fails if a card has changed with no correction announced. */
  saw({ id: table, round, phase, offers, hands, corrections }) {
    const key = `${table} ${round}`;
    if (phase === "betting") this.#offers.set(key, offers);
    const seen = this.#cards.get(key) ?? { corrections: 0, cards: {} };
    if (corrections.length < seen.corrections) return;
    for (const { position, dropped } of corrections.slice(seen.corrections)) {
      for (const each of [position, ...dropped]) delete seen.cards[each];
    }
    for (const position of POSITIONS) {
      const card = cardAt(hands, position);
      if (card) assert.equal(card, seen.cards[position] ?? card, `${key}: ${position} changed`);
      if (card) seen.cards[position] = card;
    }
    this.#cards.set(key, { ...seen, corrections: corrections.length });
  }

  /**
   * Checks a player's whole history, once no stakes are down: each round holds the last acknowledged slip (or a later
   * one that was never acknowledged), once, paid by the cards and the pay table that were seen. Returns the player's net winnings.
   */
  checkHistory(player, history, mayHaveLeft = () => false) {
    const played = new Map(history.map((entry) => [`${player} ${entry.table} ${entry.round}`, entry]));
    assert.equal(played.size, history.length, `${player} was paid twice for a round`);
    for (const key of played.keys()) assert.ok(this.#slips.has(key), `${key} was paid with no slip sent`);
    let net = 0;
    for (const [key, slips] of this.#slips) {
      if (!key.startsWith(`${player} `)) continue;
      const entry = played.get(key);
      const bets = Object.fromEntries((entry?.settlement.bets ?? []).map(({ bet, stake }) => [bet, stake]));
      const last = slips.filter(({ state }) => state === "acknowledged").sort((a, b) => b.rev - a.rev)[0] ?? {
        rev: -1,
        bets: {},
      };
      const possible = [last, ...slips.filter(({ rev, state }) => rev > last.rev && state === "unknown")].map(
        (slip) => slip.bets,
      );
      if (mayHaveLeft(key)) possible.push({});
      assert.ok(
        possible.some((each) => JSON.stringify(each) === JSON.stringify(bets)),
        `${key}: ${JSON.stringify({ bets, slips })}`,
      );
      if (!entry) continue;
      const seen = this.#cards.get(`${entry.table} ${entry.round}`)?.cards ?? {};
      for (const [position, card] of Object.entries(seen))
        assert.equal(cardAt(entry, position), card, `${key}: ${position} changed`);
      net += settleSlip(
        bets,
        this.#offers.get(`${entry.table} ${entry.round}`),
        entry.winner ? showdownOf(entry) : null,
      ).net;
    }
    return net;
  }
}
