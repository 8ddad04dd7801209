import type { SiteInfo, StakeAtTable } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { request } from "../../connection/http.ts";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Toast } from "../../ui/toast.tsx";
import { useAttempt } from "../network/use-attempt.ts";
import { useFetched } from "../network/use-fetched.ts";

/** Neither the host's settings nor a stake lost at another table is pushed to this one. */
const LOOK_EVERY_MS = 3_000;

/** For a player who cannot make this table's smallest bet: where their chips are, or how to get more. */
export function OutOfChips({ table, token }: { table: string; token: string | undefined }): ReactElement | null {
  const t = useText("table");
  const stakes = useText("stakes");
  const { run, isBusy, error } = useAttempt();
  const { data: info } = useFetched<SiteInfo>("/api/info", { everyMs: LOOK_EVERY_MS });
  const { data: staked } = useFetched<StakeAtTable[]>("/api/me/stakes", { bearer: token, everyMs: LOOK_EVERY_MS });
  if (!info || !staked) return null;
  const places = staked.filter((each) => each.table !== table).map((each) => stakes("place", each));
  if (places.length > 0) return <Notice>{stakes("elsewhere", { places: places.join(stakes("comma")) })}</Notice>;
  if (!info.topUps) return <Toast tone="warn">{t("askHost")}</Toast>;
  const topUp = (): Promise<void> => run(() => request("/api/me/top-up", { bearer: token, body: { table } }));
  const action = (
    <Button small kind="primary" busy={isBusy} onClick={topUp}>
      {t("topUp")}
    </Button>
  );
  return (
    <Notice tone="warn" action={action}>
      {error ?? t("outOfChips")}
    </Notice>
  );
}
