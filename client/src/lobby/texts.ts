import { defineTexts } from "../i18n/define-texts.ts";
import english from "./texts.en.ts";

export const useLobbyText = defineTexts("lobby", english, () => import("./texts.zh.ts"));
