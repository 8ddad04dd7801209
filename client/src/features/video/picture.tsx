import "./picture.css";
import type { ReactElement } from "preact/compat";
import { useText } from "../../i18n/text.ts";
import { IconButton } from "../../ui/button.tsx";
import { Toast } from "../../ui/toast.tsx";
import { useErrorText } from "../requests/errors.ts";
import type { TableProps } from "../table/session.ts";
import type { PictureState } from "./use-picture.ts";
import { Video } from "./video.tsx";

/** Whoever comes later than this never knew of a picture. */
const NEWS_FOR_MS = 120_000;

export function Picture({ picture, hasSound }: { picture: PictureState; hasSound: boolean }): ReactElement {
  const t = useText("video");
  const { reception, isMuted, setMuted, setHidden } = picture;
  return (
    <div className="picture">
      {reception?.status === "playing" ? (
        <>
          <Video stream={reception.stream} label={t("picture")} isMuted={isMuted} onBlocked={setMuted} />
          <b className="picture-live">{t("live")}</b>
        </>
      ) : (
        <p role="status">{t(reception?.status === "frozen" ? "frozen" : "connecting")}</p>
      )}
      <div className="picture-controls">
        {hasSound && (
          <IconButton
            icon={isMuted ? "muted" : "sound"}
            label={t(isMuted ? "unmute" : "mute")}
            onClick={() => setMuted(!isMuted)}
          />
        )}
        <IconButton icon="close" label={t("hide")} onClick={() => setHidden(true)} />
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
  const t = useText("video");
  const errorText = useErrorText();
  const { camera } = shown.view;
  const { reception } = picture;
  if (!camera || camera.status === "off") return null;
  const tell = (text: string, forMs?: number): ReactElement => (
    <Toast key={text} forMs={forMs}>
      {t("playGoesOn", { cause: text })}
    </Toast>
  );
  if (camera.status !== "live") {
    const isNews = session.connection.serverNow() - camera.at < NEWS_FOR_MS;
    return isNews ? tell(t(`fault.${camera.status}`), NEWS_FOR_MS) : null;
  }
  if (!reception || picture.isPlaced || reception.status === "playing") return null;
  return tell(reception.status === "refused" ? errorText(reception.error) : t(reception.status));
}
