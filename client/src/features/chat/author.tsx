import type { Person } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { PersonName } from "../../felt/person-name.tsx";
import { useText } from "../../i18n/text.ts";

/** The dealer's mark is a badge, which a player's name cannot imitate. */
export function Author({
  from,
  dealer,
  among,
}: {
  from: Person;
  dealer: true | undefined;
  among: Person[];
}): ReactElement {
  const t = useText("table");
  return dealer ? (
    <span className="badge badge-dealer">{t("dealer")}</span>
  ) : (
    <PersonName person={from} among={among} />
  );
}
