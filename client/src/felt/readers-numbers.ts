// Loaded by the page before the rest. The server and the command line keep to English numbers.
import { setNumberLocale } from "@baccarat/shared";
import { readersLocale } from "../i18n/best-language.ts";

setNumberLocale(readersLocale());
