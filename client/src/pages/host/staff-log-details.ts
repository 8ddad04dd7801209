import {
  type Bet,
  type Card,
  type Condition,
  type Door,
  formatChips,
  formatNumber,
  formatRatio,
  type HeatTerms,
  type Person,
  type Phase,
  type Position,
  type RoomSettings,
  type StaffEntry,
  type TableSpec,
  tagOf,
} from "@baccarat/shared";
import { wording } from "../../felt/wording.ts";
import { dateText } from "../../i18n/dates.ts";
import { type Texts, t } from "../../i18n/text.ts";
import { TIME_UNITS, type TimeField } from "./table-draft.ts";

export type Named = Pick<Person, "id" | "name">;

type Words = string | string[];
type SpecWording = { [Field in keyof TableSpec]-?: (value: Exclude<TableSpec[Field], undefined>) => Words };

type FormField = keyof Texts["host"]["form"];

const labelled = (field: FormField, value: string | number): string => `${t(`host:form.${field}`)}: ${value}`;
const chips = (field: FormField, amount?: number): string =>
  amount === undefined ? "" : labelled(field, formatChips(amount));
const onOrOff = (isOn: boolean): string => t(isOn ? "host:yes" : "host:no");

/** Each setting under the label, and in the unit, that the table form gives it. */
const SPEC_WORDING: SpecWording = {
  name: (name) => labelled("name", wording.stock(name)),
  variant: (variant) => t(`game:variant.${variant}`),
  mode: (mode) => t(`staff:mode.${mode}`),
  shoe: (shoe) => t(`staff:shoe.${shoe}`),
  seats: (seats) => labelled("seats", seats ?? t("host:form.noLimit")),
  decks: (decks) => labelled("decks", decks),
  limits: ({ min, max }) => [chips("min", min), chips("max", max)],
  sideLimits: ({ min, max }) => [chips("sideMin", min), chips("sideMax", max)],
  timing: (timing) =>
    (Object.entries(timing) as [TimeField, number][]).map(([field, ms]) =>
      labelled(field, formatNumber(Number((ms / TIME_UNITS[field]).toFixed(2)))),
    ),
  listed: (listed) => labelled("listed", onOrOff(listed)),
  dealWhenReady: (on) => labelled("dealWhenReady", onOrOff(on)),
  squeeze: (on) => labelled("squeeze", onOrOff(on)),
  bankerPay: (pay) => labelled("bankerPay", t(`game:bankerPay.${pay}`)),
  sideBets: (bets) =>
    labelled("sideBets", bets.map((bet) => t(`game:bet.${bet}`)).join(t("stakes:comma")) || t("host:no")),
  pays: (pays) =>
    Object.entries(pays).flatMap(([bet, pay]) => {
      const name = t(`game:bet.${bet as Bet}`);
      if (typeof pay === "number") return `${name} ${formatRatio(pay)}`;
      return Object.entries(pay).map(
        ([when, ratio]) => `${name} ${formatRatio(ratio)} (${t(`game:condition.${when as Condition}`)})`,
      );
    }),
};

/** What an entry of the staff log was about, in words. */
export function detailsOf({ table, player, details }: StaffEntry, tables: Named[], guests: Named[]): string[] {
  const counted =
    (field: "rounds" | "secretRounds" | "minRounds" | "rebuys" | "seats" | "advance" | "secretBets") =>
    (count: number | null) =>
      `${t(`host:contest.${field}`)}: ${count ?? t("host:form.noLimit")}`;
  const describe: Record<string, (value: never) => Words> = {
    ...SPEC_WORDING,
    table: (id: string) => wording.stock(tables.find((table) => table.id === id)?.name ?? "…"),
    player: (id: string) => `${guests.find((guest) => guest.id === id)?.name ?? ""} #${tagOf(id)}`,
    round: (round: number) => t("staff:round", { round }),
    phase: (phase: Phase) => t(`game:phase.${phase}`),
    position: (position: Position) => t(`game:position.${position}`),
    card: (card: Card) => wording.card(card),
    cards: (cards: Card[]) => cards.map(wording.card),
    byMs: (ms: number) => `+${t("table:seconds", { seconds: ms / 1_000 })}`,
    amount: formatChips,
    startingBalance: (amount: number) => `${t("host:startingBalance")}: ${formatChips(amount)}`,
    topUps: (on: boolean) => `${t("host:topUps")}: ${onOrOff(on)}`,
    reason: (reason: string) => t("host:quoted", { reason }),
    door: (door: Door) => t(`host:door.${door}`),
    origins: (origins: string[]) =>
      `${t("host:embedding.origins")}: ${origins.join(t("stakes:comma")) || t("host:no")}`,
    theme: (theme: RoomSettings["theme"]) => {
      const parts = (["felt", "accent"] as const).filter((part) => theme[part]);
      if (parts.length === 0) return t("host:embedding.usualColours");
      return parts.map((part) => `${t(`host:embedding.${part}`)}: ${theme[part]}`);
    },
    count: String,
    contest: (number: number) => t("contest:numbered", { number }),
    endsAt: (at: number) => `${t("host:contest.time")}: ${dateText(at)}`,
    rounds: counted("rounds"),
    secretRounds: counted("secretRounds"),
    minRounds: counted("minRounds"),
    rebuys: counted("rebuys"),
    heats: ({ seats, advance, secretBets = 0, inTurn, hostStarts }: HeatTerms) => [
      t("contest:tournament"),
      counted("seats")(seats),
      counted("advance")(advance),
      counted("secretBets")(secretBets),
      inTurn ? t("host:contest.inTurn") : "",
      hostStarts ? t("host:contest.hostStarts") : "",
    ],
    stage: (number: number) => t("contest:stage", { number }),
    heat: (number: number) => t("heat:name", { number }),
    paused: onOrOff,
    muted: onOrOff,
    step: () => "",
  };
  return Object.entries({ table, player, ...details })
    .filter(([, value]) => value !== undefined)
    .flatMap(([name, value]) => describe[name]?.(value as never) ?? `${name}: ${JSON.stringify(value)}`)
    .filter(Boolean);
}
