import { defineTexts } from "../i18n/define-texts.ts";
import english from "./texts.en.ts";

export const useHelpText = defineTexts("help", english, () => import("./texts.zh.ts"));
