import { isRoomOfPoints } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { callApi } from "../../connection/api.ts";
import { t } from "../../i18n/text.ts";
import { Notice } from "../../ui/notice.tsx";
import { Toast } from "../../ui/toast.tsx";
import { useFeed, useFeedState, useOwn } from "../player/use-feed.ts";
import { ActionNotice } from "../requests/action-notice.tsx";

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
  const info = useFeedState(useFeed(room, token), (state) => state.info);
  const { data: staked } = useOwn("GET /rooms/:room/me/stakes", room, token);
  const cap = info?.rebuys ?? null;
  const { data: me } = useOwn("GET /rooms/:room/me", cap === null ? null : room, token);
  if (!info || !staked || (cap !== null && !me)) return null;
  const places = staked.filter((each) => each.table !== table).map((each) => t("stakes:place", each));
  if (places.length > 0) return <Notice>{t("stakes:elsewhere", { places: places.join(t("stakes:comma")) })}</Notice>;
  if (isRoomOfPoints(info)) return <Toast tone="warn">{t("table:addPoints")}</Toast>;
  if (!info.topUps) return <Toast tone="warn">{t("table:askHost")}</Toast>;
  const left = cap !== null && me ? cap - me.rebuys : null;
  if (left !== null && left <= 0) return <Toast tone="warn">{t("table:noRebuys")}</Toast>;
  const topUp = (): Promise<void> =>
    callApi("POST /rooms/:room/me/top-up", { room, bearer: token, body: { table } }).then(onTopUp);
  const text = t(isAtTable ? "table:outOfChips" : "table:tooFewChips");
  return (
    <ActionNotice tone="warn" kind="primary" action={t("table:topUp")} onAction={topUp}>
      {left === null ? text : `${text} ${t("table:rebuysLeft", { count: left })}`}
    </ActionNotice>
  );
}
