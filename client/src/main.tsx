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
import { renderBeforeSubmit } from "./browser/filled-forms.ts";
import { ignoreSecondTaps } from "./browser/second-tap.ts";
import { surviveTranslation } from "./browser/translated-text.ts";
import { keepPlayers } from "./features/player/kept-players.ts";
import { honourNewPlayerLink } from "./features/player/players.ts";
import { readersLocale } from "./i18n/best-language.ts";
import { showPreferredLanguage } from "./i18n/languages.ts";

setNumberLocale(readersLocale());
watchBack();
surviveTranslation();
ignoreSecondTaps();
renderBeforeSubmit();
honourNewPlayerLink();
// In a browser that is too old, too-old.js has taken it away.
const root = document.getElementById("root");
if (root) void Promise.all([showPreferredLanguage(), keepPlayers()]).then(() => render(<App />, root));
