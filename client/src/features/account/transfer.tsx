import { MAIN, type PlayerLink } from "@baccarat/shared";
import { type ReactElement, useMemo } from "preact/compat";
import { useStore } from "../../browser/use-store.ts";
import { callApi } from "../../connection/api.ts";
import { dateText } from "../../i18n/dates.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { madeLinkOf, type Player } from "../player/players.ts";
import { useOwnChanges } from "../player/use-feed.ts";
import { ErrorNotice } from "../requests/error-notice.tsx";
import { errorText } from "../requests/errors.ts";
import { useAttempt } from "../requests/use-attempt.ts";
import { useFetched } from "../requests/use-fetched.ts";
import { ShareLink } from "../room/share-link.tsx";
import { useSharedOrigin } from "../room/shared-origin.ts";

/** A link that was made earlier, for as long as the server says that it works. */
function MadeLink({ link: { code, expiresAt }, token }: { link: PlayerLink; token: string }): ReactElement {
  const version = useOwnChanges(MAIN, token);
  const { data: owner, error } = useFetched("POST /claims/preview", { body: { code } }, { version });
  const site = useSharedOrigin();
  if (error) return <Notice>{error.code === "bad-link" ? t("account:linkSpent") : errorText(error)}</Notice>;
  if (!owner || !site) return <Loading />;
  const { origin, isReachable } = site;
  const url = `${origin}/claim#${code}`;
  const until = dateText(expiresAt);
  return (
    <>
      <ShareLink label={t("account:privateLink")} text={t("account:transferText")} url={url} />
      <small className="soft">{t("account:transferUntil", { until })}</small>
      {!isReachable && <Notice>{t("account:loopback")}</Notice>}
    </>
  );
}

/** A private link that signs another device in as this player. A new one cancels the last, so it takes a press. */
export function Transfer({ player: { id, token } }: { player: Player }): ReactElement {
  const stored = useMemo(() => madeLinkOf(id), [id]);
  const link = useStore(stored);
  const { run, isBusy, error } = useAttempt();
  const make = async (): Promise<void> => stored.set(await callApi("POST /me/link", { bearer: token }));
  return (
    <>
      {link ? <MadeLink key={link.code} link={link} token={token} /> : <p>{t("account:transferIntro")}</p>}
      <ErrorNotice error={error} />
      <Button kind={link ? "plain" : "primary"} icon="link" busy={isBusy} onClick={() => run(make)}>
        {t(link ? "account:newLink" : "account:makeLink")}
      </Button>
      <small className="soft">{t("account:linkCancels")}</small>
    </>
  );
}
