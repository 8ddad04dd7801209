import { defineTexts } from "../i18n/define-texts.ts";
import english from "./texts.en.ts";

export const useHistoryText = defineTexts("history", english, () => import("./texts.zh.ts"));
