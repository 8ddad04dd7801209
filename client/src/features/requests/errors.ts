import { ERROR_TEXTS, type ErrorBody, Refusal } from "@baccarat/shared";
import { addEnglish } from "../../i18n/languages.ts";
import { t } from "../../i18n/text.ts";

declare module "../../i18n/text.ts" {
  interface AddedTexts {
    error: typeof ERROR_TEXTS;
  }
}

addEnglish("error", ERROR_TEXTS);

/** Words a refusal from its code and details. The server's English is never shown. */
export function errorText({ code, details }: ErrorBody): string {
  const context = details?.rule ?? details?.kind ?? details?.what;
  return code in ERROR_TEXTS ? t(`error:${code}`, { ...details, context }) : t("error:unknown", { code });
}

/** Why a page that reads a room again by itself is not current. A server that has lost its store still answers. */
export function outageText({ code, details }: ErrorBody): string {
  return t(code === "unavailable" && details?.kind !== "link" ? "common:tablesUnavailable" : "common:offline");
}

/** What a failed request threw, as an error to show. Anything but a refusal is a fault, and is thrown on. */
export function errorOf(thrown: unknown): ErrorBody {
  if (thrown instanceof Refusal) return thrown.error;
  throw thrown;
}
