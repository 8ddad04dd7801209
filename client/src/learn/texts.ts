import { defineTexts } from "../i18n/define-texts.ts";
import english from "./learn.en.ts";

export const useLearnText = defineTexts("learn", english, () => import("./learn.zh.ts"));
