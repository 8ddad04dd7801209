import { defineTexts } from "../i18n/define-texts.ts";
import english from "./texts.en.ts";

export const useAccountText = defineTexts("account", english, () => import("./texts.zh.ts"));
