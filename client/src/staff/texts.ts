import { defineTexts } from "../i18n/define-texts.ts";
import english from "./staff.en.ts";

export const useStaffText = defineTexts("staff", english, () => import("./staff.zh.ts"));
