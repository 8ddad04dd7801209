import type { Chinese } from "../i18n/define-texts.ts";
import type english from "./texts.en.ts";

export default {
  title: "{{name}} 大屏",
  scan: "扫码入座",
  joinCode: "牌桌链接的二维码",
  limits: "限额",
  mainBets: "主注",
  sideBets: "边注",
  leaders: "排行榜",
  noLeaders: "首批赢家将显示在这里。",
  overlay: "透明叠加层",
  fullScreen: "全屏",
} satisfies Chinese<typeof english>;
