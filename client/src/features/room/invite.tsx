import type { RoomInfo } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { RoomCode } from "./brand.tsx";
import { lobbyOf } from "./paths.ts";
import { ShareLink } from "./share-link.tsx";
import { useSharedOrigin } from "./shared-origin.ts";

/** The room's code, link and QR code. */
export function Invite({ room }: { room: RoomInfo }): ReactElement {
  const site = useSharedOrigin();
  if (!site) return <Loading />;
  const { origin, isReachable } = site;
  const url = origin + lobbyOf(room.id);
  // Closing the sheet without sharing rejects too.
  const share = (): Promise<void> => navigator.share({ title: room.name, url }).catch(() => {});
  return (
    <>
      {room.door !== "open" && <Notice tone="warn">{t(`room:door.${room.door}`)}</Notice>}
      <p className="invite-code centred">
        <small className="soft">{t("room:code")}</small>
        <RoomCode code={room.code} />
      </p>
      <ShareLink label={t("room:link")} text={t("room:inviteText")} url={url} />
      {"share" in navigator && (
        <Button kind="primary" icon="send" onClick={share}>
          {t("room:share")}
        </Button>
      )}
      {!isReachable && <Notice>{t("account:loopback")}</Notice>}
    </>
  );
}
