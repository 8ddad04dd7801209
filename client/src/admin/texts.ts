import { defineTexts } from "../i18n/define-texts.ts";
import english from "./admin.en.ts";

export const useAdminText = defineTexts("admin", english, () => import("./admin.zh.ts"));
