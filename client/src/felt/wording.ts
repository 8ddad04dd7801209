import {
  type Card,
  type Decision,
  formatChips,
  type Limits,
  type RoundResult,
  rankOf,
  type StockKey,
  stockKeyOf,
  suitOf,
} from "@baccarat/shared";
import { useMemo } from "preact/compat";
import { addEnglish, addFormat } from "../i18n/languages.ts";
import { type Texts, useText } from "../i18n/text.ts";
import { GAME_ENGLISH } from "./game-english.ts";

declare module "../i18n/text.ts" {
  interface AddedTexts {
    game: typeof GAME_ENGLISH;
  }
}

addEnglish("game", GAME_ENGLISH);
addFormat("chips", (amount) => formatChips(Number(amount)));
for (const group of ["bet", "position", "phase"]) {
  addFormat(group, (name, translate) => translate(`game:${group}.${name}`));
}

function stockIn(text: string, translate: (key: `stock.${StockKey}`) => string): string {
  const key = stockKeyOf(text);
  return key ? translate(`stock.${key}`) : text;
}

addFormat("stock", (text, translate) => stockIn(text, (key) => translate(`game:${key}`)));

interface Wording {
  /** A table's name or a reason: translated if it is one of ours, and otherwise as its writer put it. */
  stock: (text: string) => string;
  cards: (cards: readonly Card[]) => string;
  card: (card: Card) => string;
  decision: (decision: Decision) => string;
  result: (result: RoundResult) => string;
}

/** Sentences for the game's data, in the reader's language. */
export function useWording(): Wording {
  const t = useText("game");
  const comma = useText("stakes")("comma");
  return useMemo(() => {
    const card = (each: Card): string => {
      const rank = rankOf(each);
      const name = /\d/.test(rank) ? rank : t(`rank.${rank as keyof Texts["game"]["rank"]}`);
      return t("card", { rank: name, suit: t(`suit.${suitOf(each)}`) });
    };
    return {
      stock: (text) => stockIn(text, t),
      card,
      cards: (cards) => cards.map(card).join(comma),
      decision: ({ reason, side, total, against }) => t(`reason.${reason}`, { side, total, against }),
      result: ({ winner, playerTotal, bankerTotal }) =>
        t(`result.${winner}`, { high: Math.max(playerTotal, bankerTotal), low: Math.min(playerTotal, bankerTotal) }),
    };
  }, [t, comma]);
}

/** A gain or loss with its sign, so that colour is not the only signal. */
export function formatNet(net: number, format: (amount: number) => string = formatChips): string {
  return `${net > 0 ? "+" : net < 0 ? "−" : ""}${format(Math.abs(net))}`;
}

export function formatLimits({ min, max }: Limits): string {
  return `${formatChips(min)} – ${formatChips(max)}`;
}
