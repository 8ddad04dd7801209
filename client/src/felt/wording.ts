import {
  type Card,
  type Correction,
  type Decision,
  formatChips,
  type HeldHand,
  type Limits,
  type RoundResult,
  rankOf,
  stockKeyOf,
  suitOf,
} from "@baccarat/shared";
import { addEnglish, addFormat } from "../i18n/languages.ts";
import { type Key, type Texts, t } from "../i18n/text.ts";
import { GAME_ENGLISH } from "./game-english.ts";

declare module "../i18n/text.ts" {
  interface AddedTexts {
    game: typeof GAME_ENGLISH;
  }
}

addEnglish("game", GAME_ENGLISH);
addFormat("chips", (amount) => formatChips(Number(amount)));
for (const group of ["bet", "position", "phase"]) {
  addFormat(group, (name) => t(`game:${group}.${name}` as Key));
}

addFormat("stock", (text) => wording.stock(text));

/** Sentences for the game's data, in the reader's language. */
export const wording = {
  /** A table's name or a reason: translated if it is one of ours, and otherwise as its writer put it. */
  stock(text: string): string {
    const key = stockKeyOf(text);
    return key ? t(`game:stock.${key}`) : text;
  },
  card(card: Card): string {
    const rank = rankOf(card);
    const name = /\d/.test(rank) ? rank : t(`game:rank.${rank as keyof Texts["game"]["rank"]}`);
    return t("game:card", { rank: name, suit: t(`game:suit.${suitOf(card)}`) });
  },
  cards: (cards: readonly Card[]): string => cards.map(wording.card).join(t("stakes:comma")),
  /** A dealer's correction as a sentence, then their own reason if they gave one, and any cards that it took off. */
  correction({ position, card, was, reason, dropped }: Correction): string {
    const positions = dropped.map((each) => t(`game:position.${each}`)).join(t("stakes:comma"));
    const corrected = t("common:corrected", { position, card: wording.card(card), was: wording.card(was) });
    return [corrected, reason, positions && t("common:dropped", { positions })].filter(Boolean).join(" ");
  },
  decision: ({ reason, side, total, against }: Decision): string =>
    t(`game:reason.${reason}`, { side, total, against }),
  /** For a sentence, whose direction a name in another script must not turn. */
  name: ({ name }: { name: string }): string => `\u2068${name}\u2069`,
  squeeze: ({ holder, side }: HeldHand): string => t("table:squeezing", { name: wording.name(holder), side }),
  result: ({ winner, playerTotal, bankerTotal }: RoundResult): string =>
    t(`game:result.${winner}`, { high: Math.max(playerTotal, bankerTotal), low: Math.min(playerTotal, bankerTotal) }),
};

/** A gain or loss with its sign, so that colour is not the only signal. */
export function formatNet(net: number, format: (amount: number) => string = formatChips): string {
  return `${net > 0 ? "+" : net < 0 ? "−" : ""}${format(Math.abs(net))}`;
}

export function formatLimits({ min, max }: Limits): string {
  return `${formatChips(min)} – ${formatChips(max)}`;
}
