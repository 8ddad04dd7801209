import { type Person, plainOf, tagOf } from "@baccarat/shared";
import type { ReactElement, ReactNode } from "preact/compat";
import { t } from "../../../i18n/text.ts";
import { SEARCH_FROM, useGuestSearch } from "../guest-search.tsx";

const MOST_SHOWN = 50;

interface PeopleListProps<Each> {
  people: Each[];
  /** What is said if there are none. */
  none: string;
  children: (person: Each) => ReactNode;
}

/** A row for each person, with a search once there are many. */
export function PeopleList<Each extends Person>({ people, none, children }: PeopleListProps<Each>): ReactElement {
  const { typed, field } = useGuestSearch();
  const sought = plainOf(typed.trim());
  const found = people.filter(({ id, name }) => plainOf(`${name} #${tagOf(id)}`).includes(sought));
  return (
    <div className="stack stack-tight">
      {(people.length >= SEARCH_FROM || typed) && field}
      {found.length === 0 && <p className="soft">{people.length > 0 ? t("host:noMatch") : none}</p>}
      <ul className="plain-list action-list">
        {found.slice(0, MOST_SHOWN).map((person) => (
          <li key={person.id} className="bar">
            {children(person)}
          </li>
        ))}
      </ul>
      {found.length > MOST_SHOWN && <p className="soft">{t("host:moreMatches", { shown: MOST_SHOWN })}</p>}
    </div>
  );
}
