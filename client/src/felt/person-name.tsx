import { type Person, tagOf } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { useText } from "../i18n/text.ts";

function looksLike(name: string): string {
  return name.normalize("NFKC").toLowerCase();
}

/** A name as text, with its tag if someone else in `among` has the same one, and a label on a bot. */
export function PersonName({ person, among }: { person: Person; among: readonly Person[] }): ReactElement {
  const t = useText("common");
  const isShared = among.some(({ id, name }) => id !== person.id && looksLike(name) === looksLike(person.name));
  return (
    <span className="person-name">
      <bdi>{person.name}</bdi>
      {isShared && <small> #{tagOf(person.id)}</small>}
      {person.bot && (
        <>
          {" "}
          <span className="badge">{t("bot")}</span>
        </>
      )}
    </span>
  );
}
