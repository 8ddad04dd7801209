import "./ui/theme/tokens.css";
import "./ui/theme/base.css";
import "./ui/theme/layout.css";
import "./ui/theme/controls.css";
import "./ui/theme/figures.css";
import "./ui/theme/overlays.css";
import { setNumberLocale } from "@baccarat/shared";
import { render } from "preact";
import { App } from "./app.tsx";
import { watchBack } from "./browser/back.ts";
import { ownServer } from "./browser/base-path.ts";
import { renderBeforeSubmit } from "./browser/filled-forms.ts";
import { isFramed } from "./browser/framed.ts";
import { ignoreSecondTaps } from "./browser/second-tap.ts";
import { surviveTranslation } from "./browser/translated-text.ts";
import { tidyAddress } from "./browser/typed-links.ts";
import { setOwnServer } from "./connection/api.ts";
import { keepPlayers } from "./features/player/kept-players.ts";
import { honourNewPlayerLink } from "./features/player/players.ts";
import { readersLocale } from "./i18n/best-language.ts";
import { showPreferredLanguage } from "./i18n/languages.ts";

async function openSite(root: HTMLElement): Promise<void> {
  tidyAddress();
  watchBack();
  honourNewPlayerLink();
  await Promise.all([showPreferredLanguage(), keepPlayers()]);
  render(<App />, root);
}

async function openFrame(root: HTMLElement): Promise<void> {
  // The element asks before this file's code can have come, and only once.
  const early: MessageEvent[] = [];
  const keep = (message: MessageEvent): unknown => early.push(message);
  addEventListener("message", keep);
  const { startFrame } = await import("./frame/frame.tsx");
  removeEventListener("message", keep);
  startFrame(root, early);
}

setOwnServer(ownServer());
setNumberLocale(readersLocale());
surviveTranslation();
ignoreSecondTaps();
renderBeforeSubmit();
// In a browser that is too old, too-old.js has taken it away.
const root = document.getElementById("root");
if (root) void (isFramed ? openFrame : openSite)(root);
