import { defineTexts } from "../i18n/define-texts.ts";
import english from "./texts.en.ts";

export const useTableText = defineTexts("table", english, () => import("./texts.zh.ts"));
