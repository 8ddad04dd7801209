import { type ReactElement, useEffect, useRef, useState } from "preact/compat";
import { BASE } from "../../browser/base-path.ts";
import { fetchFile } from "../../browser/fetch-file.ts";
import { canStore } from "../../browser/stored.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { MessagePage } from "../../ui/message-page.tsx";

const LOOK_AGAIN_MS = 2_000;

/** The page that the server hands out now, or null if it cannot be reached. */
function fetchShell(): Promise<string | null> {
  return fetchFile(`${BASE}/`).catch(() => null);
}

/** Whether the server has been upgraded since this page was loaded. Scripts are named for their content. */
async function isPageStale(): Promise<boolean> {
  const script = document.querySelector("script[type=module]")?.getAttribute("src");
  const shell = await fetchShell();
  return !!script && shell !== null && shell.includes('type="module"') && !shell.includes(script);
}

/** A reload would lose an open dialog, half a sentence, or a player who is kept only in memory. */
function wouldLoseSomething(): boolean {
  const isTyping = [...document.querySelectorAll<HTMLInputElement>("input.input")].some(
    (field) => field.value !== "" && (field === document.activeElement || field.closest(".chat-form, .name-form")),
  );
  return isTyping || !canStore() || document.querySelector("dialog[open]") !== null;
}

/** After each loss of the server, looks whether it was upgraded, and if so reloads as soon as the page is idle. */
export function useReloadOnUpgrade(isCutOff: boolean, isIdle = true): void {
  const wasCutOff = useRef(false);
  const [isStale, setStale] = useState(false);
  useEffect(() => {
    if (wasCutOff.current && !isCutOff) void isPageStale().then(setStale);
    wasCutOff.current = isCutOff;
  }, [isCutOff]);
  useEffect(() => {
    if (!isStale || isCutOff || !isIdle) return;
    const timer = setInterval(() => wouldLoseSomething() || location.reload(), LOOK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [isStale, isCutOff, isIdle]);
}

/** Stands in for a screen that could not be fetched. Only a reload makes a browser ask for it again. */
export function NotLoaded(): ReactElement {
  useEffect(() => {
    let isShown = true;
    const timer = setInterval(async () => (await fetchShell()) !== null && isShown && location.reload(), LOOK_AGAIN_MS);
    return () => {
      isShown = false;
      clearInterval(timer);
    };
  }, []);
  return (
    <MessagePage title={t("common:crashed")} text={t("common:crashedText")}>
      <Button onClick={() => history.back()}>{t("common:back")}</Button>
    </MessagePage>
  );
}
