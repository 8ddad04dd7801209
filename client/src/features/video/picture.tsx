import "./picture.css";
import type { ReactElement } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { IconButton } from "../../ui/button.tsx";
import { Toast } from "../../ui/toast.tsx";
import { errorText } from "../requests/errors.ts";
import type { TableProps } from "../table/session.ts";
import type { PictureState } from "./use-picture.ts";
import { Video } from "./video.tsx";

/** Whoever comes later than this never knew of a picture. */
const NEWS_FOR_MS = 120_000;

export function Picture({ picture, hasSound }: { picture: PictureState; hasSound: boolean }): ReactElement {
  const { reception, isMuted, setMuted, setHidden } = picture;
  return (
    <div className="picture">
      {reception?.status === "playing" ? (
        <>
          <Video stream={reception.stream} label={t("video:picture")} isMuted={isMuted} onBlocked={setMuted} />
          <b className="picture-live">{t("video:live")}</b>
        </>
      ) : (
        <p role="status">{t(reception?.status === "frozen" ? "video:frozen" : "video:connecting")}</p>
      )}
      <div className="picture-controls">
        {hasSound && (
          <IconButton
            icon={isMuted ? "muted" : "sound"}
            label={t(isMuted ? "video:unmute" : "video:mute")}
            onClick={() => setMuted(!isMuted)}
          />
        )}
        <IconButton icon="close" label={t("video:hide")} onClick={() => setHidden(true)} />
      </div>
    </div>
  );
}

/** Why there is no picture, where one is expected. */
export function PictureNotice({
  session,
  shown,
  picture,
}: TableProps & { picture: PictureState }): ReactElement | null {
  const { camera } = shown.view;
  const { reception } = picture;
  if (!camera || camera.status === "off") return null;
  const tell = (text: string, forMs?: number): ReactElement => (
    <Toast key={text} forMs={forMs}>
      {t("video:playGoesOn", { cause: text })}
    </Toast>
  );
  if (camera.status !== "live") {
    const isNews = session.connection.serverNow() - camera.at < NEWS_FOR_MS;
    return isNews ? tell(t(`video:fault.${camera.status}`), NEWS_FOR_MS) : null;
  }
  if (!reception || picture.isPlaced || reception.status === "playing") return null;
  return tell(reception.status === "refused" ? errorText(reception.error) : t(`video:${reception.status}`));
}
