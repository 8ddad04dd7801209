import "./theme/tokens.css";
import "./theme/base.css";
import "./theme/controls.css";
import "./theme/overlays.css";
import { createRoot } from "react-dom/client";
import { honourNewPlayerLink } from "./account/guests.ts";
import { App } from "./app/app.tsx";
import "./i18n/game.ts";
import { startI18n } from "./i18n/setup.ts";

honourNewPlayerLink();
void startI18n().then(() => createRoot(document.getElementById("root") as HTMLElement).render(<App />));
