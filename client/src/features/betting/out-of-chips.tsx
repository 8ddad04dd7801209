import type { ReactElement } from "preact/compat";
import { callApi } from "../../connection/api.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Toast } from "../../ui/toast.tsx";
import { useChanges, useFed, useFeed } from "../player/use-feed.ts";
import { useAttempt } from "../requests/use-attempt.ts";
import { useFetched } from "../requests/use-fetched.ts";

interface OutOfChipsProps {
  room: string;
  /** The table whose smallest bet cannot be made: the cheapest, where there are several. */
  table?: string;
  isAtTable?: boolean;
  token: string | undefined;
  onTopUp?: () => void;
}

/** For a player who cannot make the smallest bet: where their chips are, or how to get more. */
export function OutOfChips({ room, table, isAtTable, token, onTopUp }: OutOfChipsProps): ReactElement | null {
  const { run, isBusy, error } = useAttempt();
  const feed = useFeed(room, token);
  const info = useFed(feed, (state) => state.info);
  const own = { room, bearer: token };
  const version = useChanges(feed, "own");
  const { data: staked } = useFetched("GET /rooms/:room/me/stakes", own, { version });
  const cap = info?.rebuys ?? null;
  const { data: me } = useFetched("GET /rooms/:room/me", cap === null ? null : own, { version });
  if (!info || !staked || (cap !== null && !me)) return null;
  const places = staked.filter((each) => each.table !== table).map((each) => t("stakes:place", each));
  if (places.length > 0) return <Notice>{t("stakes:elsewhere", { places: places.join(t("stakes:comma")) })}</Notice>;
  if (!info.topUps) return <Toast tone="warn">{t("table:askHost")}</Toast>;
  const left = cap !== null && me ? cap - me.rebuys : null;
  if (left !== null && left <= 0) return <Toast tone="warn">{t("table:noRebuys")}</Toast>;
  const topUp = (): Promise<void> =>
    run(() => callApi("POST /rooms/:room/me/top-up", { ...own, body: { table } }).then(onTopUp));
  const action = (
    <Button small kind="primary" busy={isBusy} onClick={topUp}>
      {t("table:topUp")}
    </Button>
  );
  return (
    <Notice tone="warn" action={action}>
      {error ??
        `${t(isAtTable ? "table:outOfChips" : "table:tooFewChips")} ${left === null ? "" : t("table:rebuysLeft", { count: left })}`.trim()}
    </Notice>
  );
}
