import type { ReactElement } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import type { Pages } from "./use-pages.ts";

interface PagerProps {
  pages: Pages<unknown>;
  /** Its order is not that of time. */
  isRanking?: boolean;
}

export function Pager({ pages, isRanking }: PagerProps): ReactElement | null {
  const { shown, isTurning, newer, older } = pages;
  if (!newer && !older) return null;
  return (
    <div className="row">
      <Button small aria-disabled={!newer} onClick={() => newer?.()}>
        {t(isRanking ? "common:previous" : "common:newer")}
      </Button>
      <span role="status">{t("common:page", { page: shown?.number })}</span>
      <Button small aria-disabled={!older} onClick={() => older?.()}>
        {t(isRanking ? "common:next" : "common:older")}
      </Button>
      {isTurning && <span className="busy-ring disc" role="img" aria-label={t("common:loading")} />}
    </div>
  );
}
