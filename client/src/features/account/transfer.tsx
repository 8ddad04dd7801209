import "./account.css";
import type { ErrorBody, PlayerLink, SiteInfo } from "@baccarat/shared";
import { type ReactElement, useEffect, useState } from "preact/compat";
import { request } from "../../connection/http.ts";
import { useLanguage, useText } from "../../i18n/text.ts";
import { Loading } from "../../ui/empty-state.tsx";
import { TextField } from "../../ui/field.tsx";
import { Notice } from "../../ui/notice.tsx";
import { QrCode } from "../../ui/qr-code.tsx";
import { errorOf, useErrorText } from "../network/errors.ts";
import { sharedOrigin } from "./shared-origin.ts";

/** A private link, as text and as a QR code, that signs another device in as this player. */
export function Transfer({ token }: { token: string }): ReactElement {
  const t = useText("account");
  const errorText = useErrorText();
  const language = useLanguage();
  const [made, setMade] = useState<[PlayerLink, SiteInfo] | null>(null);
  const [error, setError] = useState<ErrorBody | null>(null);
  useEffect(() => {
    const link = request<PlayerLink>("/api/me/link", { method: "POST", bearer: token });
    Promise.all([link, request<SiteInfo>("/api/info")]).then(setMade, (thrown: unknown) => setError(errorOf(thrown)));
  }, [token]);
  if (error) return <Notice tone="bad">{errorText(error)}</Notice>;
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
        onFocus={(event) => event.currentTarget.select()}
      />
      {!isReachable && <Notice>{t("loopback")}</Notice>}
    </>
  );
}
