import "./account.css";
import type { ErrorBody, PlayerLink, SiteInfo } from "@baccarat/shared";
import { type ReactElement, useEffect, useState } from "react";
import { request } from "../connection/http.ts";
import { errorOf, useWording } from "../i18n/game.ts";
import { useLanguage } from "../i18n/language-switch.tsx";
import { Loading } from "../ui/empty-state.tsx";
import { TextField } from "../ui/field.tsx";
import { Notice } from "../ui/notice.tsx";
import { QrCode } from "../ui/qr-code.tsx";
import { sharedOrigin } from "./shared-origin.ts";
import { useAccountText } from "./texts.ts";

/** A private link, as text and as a QR code, that signs another device in as this player. */
export default function Transfer({ token }: { token: string }): ReactElement {
  const t = useAccountText();
  const wording = useWording();
  const language = useLanguage();
  const [made, setMade] = useState<[PlayerLink, SiteInfo] | null>(null);
  const [error, setError] = useState<ErrorBody | null>(null);
  useEffect(() => {
    const link = request<PlayerLink>("/api/me/link", { method: "POST", bearer: token });
    Promise.all([link, request<SiteInfo>("/api/info")]).then(setMade, (thrown: unknown) => setError(errorOf(thrown)));
  }, [token]);
  if (error) return <Notice tone="bad">{wording.error(error)}</Notice>;
  if (!made) return <Loading />;
  const [{ code, expiresAt }, info] = made;
  const { origin, isReachable } = sharedOrigin(info);
  const url = `${origin}/claim#${code}`;
  const until = new Date(expiresAt).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  return (
    <>
      <p>{t("transferText")}</p>
      <div className="transfer-code">
        <QrCode text={url} label={t("transferCode")} />
      </div>
      <TextField
        label={t("privateLink")}
        hint={t("transferUntil", { until })}
        readOnly
        value={url}
        onFocus={(event) => event.target.select()}
      />
      {!isReachable && <Notice>{t("loopback")}</Notice>}
    </>
  );
}
