import english from "./common.en.ts";
import { defineTexts } from "./define-texts.ts";

export const useCommonText = defineTexts("common", english, () => import("./common.zh.ts"));
