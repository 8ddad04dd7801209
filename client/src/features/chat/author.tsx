import type { ChatMessage, Person } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { PersonName } from "../../felt/person-name.tsx";
import { t } from "../../i18n/text.ts";

/** The dealer's mark is a tag, which a player's name cannot imitate. */
export function Author({ message, among }: { message: ChatMessage; among: Person[] }): ReactElement {
  const { from, dealer } = message;
  return dealer ? (
    <span className="tag">{t("table:dealer")}</span>
  ) : (
    <PersonName person={from} among={among} hasAvatar />
  );
}
