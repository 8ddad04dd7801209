import type { ReactElement } from "preact/compat";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import type { Pages } from "./use-pages.ts";

interface PagerProps {
  pages: Pages<unknown>;
  /** Its order is not that of time. */
  isRanking?: boolean;
}

export function Pager({ pages: { shown, isTurning, newer, older }, isRanking }: PagerProps): ReactElement | null {
  const t = useText("common");
  if (!newer && !older) return null;
  return (
    <>
      <Button small aria-disabled={!newer} onClick={() => newer?.()}>
        {t(isRanking ? "previous" : "newer")}
      </Button>
      <span role="status">{t("page", { page: shown?.number })}</span>
      <Button small aria-disabled={!older} onClick={() => older?.()}>
        {t(isRanking ? "next" : "older")}
      </Button>
      {isTurning && <span className="busy-ring" role="img" aria-label={t("loading")} />}
    </>
  );
}
