import { defineTexts } from "../i18n/define-texts.ts";
import english from "./texts.en.ts";

export const useDisplayText = defineTexts("display", english, () => import("./texts.zh.ts"));
