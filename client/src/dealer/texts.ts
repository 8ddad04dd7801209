import { defineTexts } from "../i18n/define-texts.ts";
import english from "./dealer.en.ts";

export const useDealerText = defineTexts("dealer", english, () => import("./dealer.zh.ts"));
