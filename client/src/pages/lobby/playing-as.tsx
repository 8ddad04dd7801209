import type { Profile } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { useText } from "../../i18n/text.ts";

interface PlayingAsProps {
  name: string;
  chips: Pick<Profile, "balance" | "staked"> | null;
}

export function PlayingAs({ name, chips }: PlayingAsProps): ReactElement {
  const t = useText("lobby");
  return (
    <div className="lobby-guest">
      <p>
        <small className="soft">{t("playingAs")}</small>
        <bdi>{name}</bdi>
      </p>
      {chips && (
        <p className="lobby-balance">
          {t("chips", { amount: chips.balance })}
          {chips.staked > 0 && <small className="soft">{t("staked", { amount: chips.staked })}</small>}
        </p>
      )}
    </div>
  );
}
