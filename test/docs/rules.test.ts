import * as rules from "@baccarat/shared";
import { it } from "vitest";
import { code, expectTable } from "./generated.ts";

const { BET_NAMES, CARD_VALUES, VARIANTS, formatPercent, formatRatio } = rules;

/** Every bet, with Banker once for each way of paying it. */
const BETS = rules.BETS.flatMap((bet) =>
  (bet === "banker" ? rules.BANKER_PAYS : [undefined]).map((pay) => ({
    name: BET_NAMES[bet] + (pay ? `, with ${code(pay)}` : ""),
    ...rules.exactOdds([{ bet, lines: rules.standardLines(bet, pay) }], rules.MAX_DECKS).bets[0],
  })),
);

it("gives Banker's drawing rule", () => {
  const rows = [0, 1, 2, 3, 4, 5, 6, 7].map((total) => {
    const values = CARD_VALUES.filter((value) => rules.bankerDecision(total, 0, value).draws);
    return [total, values.length === CARD_VALUES.length ? "anything" : values.join(", ") || "never draws"];
  });
  expectTable("rules.md", "drawing", ["Banker has", "Draws if Player's third card counts"], rows);
});

it("lists the variants", () => {
  const rows = Object.entries(VARIANTS).map(([id, { seats, pace, bankerPay, sideBets }]) => [
    `${rules.VARIANT_NAMES[id]} (${code(id)})`,
    seats,
    `${pace.bettingMs / 1000} s`,
    `${rules.BANKER_PAY_TEXTS[bankerPay]} (${code(bankerPay)})`,
    sideBets.map((bet) => BET_NAMES[bet]).join(", "),
  ]);
  expectTable("pay-tables.md", "variants", ["Variant", "Seats", "Betting lasts", "Banker pays", "Side bets"], rows);
});

it("gives the chance and edge of every bet", () => {
  const rows = BETS.map(({ name, bet, lines, chance, houseEdge }) => {
    const pays = lines.map((line) => line.pays).filter((ratio) => ratio !== rules.PUSH);
    const range = [...new Set([Math.min(...pays), Math.max(...pays)])].map(formatRatio).join(" to ");
    return [name, code(bet), range, formatPercent(chance), formatPercent(houseEdge, 4)];
  });
  expectTable("pay-tables.md", "odds", ["Bet", "Id", "Pays", "Chance of a win", "House edge"], rows);
});

it("gives every pay line", () => {
  const rows = BETS.flatMap(({ name, lines }) =>
    lines.map(({ when, pays }, place) => [
      place === 0 ? name : "",
      rules.CONDITION_TEXTS[when],
      code(when),
      pays === rules.PUSH ? "push" : formatRatio(pays),
    ]),
  );
  expectTable("pay-tables.md", "lines", ["Bet", "When", "Line", "Pays"], rows);
});

it("counts the sequences behind the odds", () => {
  const rows = [8, 6].map((decks) => {
    const { total, banker, player, tie } = rules.exactOdds([], decks).combinations;
    return [decks, ...[total, banker, player, tie].map(rules.formatNumber)];
  });
  expectTable("pay-tables.md", "sequences", ["Decks", "Sequences", "Banker wins", "Player wins", "Tie"], rows);
});
