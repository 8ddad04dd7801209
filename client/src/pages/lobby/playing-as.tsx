import type { Person, Profile } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { Avatar } from "../../felt/avatar.tsx";
import { t } from "../../i18n/text.ts";

interface PlayingAsProps {
  person: Person;
  chips: Pick<Profile, "balance" | "staked"> | null;
}

export function PlayingAs({ person, chips }: PlayingAsProps): ReactElement {
  return (
    <div className="lobby-guest bar">
      <Avatar person={person} />
      <p>
        <small className="note">{t("lobby:playingAs")}</small>
        <bdi>{person.name}</bdi>
      </p>
      {chips && (
        <p className="lobby-balance">
          {t("lobby:chips", { amount: chips.balance })}
          {chips.staked > 0 && <small className="note">{t("lobby:staked", { amount: chips.staked })}</small>}
        </p>
      )}
    </div>
  );
}
