import type { Profile } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { t } from "../../i18n/text.ts";

interface PlayingAsProps {
  name: string;
  chips: Pick<Profile, "balance" | "staked"> | null;
}

export function PlayingAs({ name, chips }: PlayingAsProps): ReactElement {
  return (
    <div className="lobby-guest bar">
      <p>
        <small className="note">{t("lobby:playingAs")}</small>
        <bdi>{name}</bdi>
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
