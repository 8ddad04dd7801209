import { type ReactElement, useEffect } from "preact/compat";
import { canStore } from "../../browser/stored.ts";
import { callRoute } from "../../connection/http.ts";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { DeadEnd } from "../../ui/dead-ends.tsx";

const LOOK_AGAIN_MS = 2_000;

/** The page that the server hands out now, or null if it cannot be reached. */
function fetchShell(): Promise<string | null> {
  return callRoute("/", {}, (response) => response.text()).catch(() => null);
}

/** Whether the server has been upgraded since this page was loaded. Scripts are named for their content. */
export async function isPageStale(): Promise<boolean> {
  const script = document.querySelector("script[type=module]")?.getAttribute("src");
  const shell = await fetchShell();
  return !!script && shell !== null && shell.includes('type="module"') && !shell.includes(script);
}

/** Reloads a stale page, unless that would lose something: an open dialog, half a sentence, or an unsaved player. */
export function renewIfIdle(): void {
  const fields = [...document.querySelectorAll<HTMLInputElement>("input.input")];
  if (canStore() && !document.querySelector("dialog[open]") && fields.every(({ value }) => value === ""))
    location.reload();
}

/** Stands in for a screen that could not be fetched. Only a reload makes a browser ask for it again. */
export function NotLoaded(): ReactElement {
  const t = useText("common");
  useEffect(() => {
    let isShown = true;
    const timer = setInterval(async () => (await fetchShell()) !== null && isShown && location.reload(), LOOK_AGAIN_MS);
    return () => {
      isShown = false;
      clearInterval(timer);
    };
  }, []);
  return (
    <DeadEnd title={t("crashed")} text={t("crashedText")}>
      <Button onClick={() => history.back()}>{t("back")}</Button>
    </DeadEnd>
  );
}
