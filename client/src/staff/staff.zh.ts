import type { Chinese } from "../i18n/define-texts.ts";
import type english from "./staff.en.ts";

export default {
  key: "密钥或链接",
  signIn: "登录",
  signOut: "退出登录",
  console: "荷官控制台",
  display: "大屏显示",
  host: "主办人页面",
  shoe: { virtual: "虚拟牌靴", physical: "实体牌" },
  mode: { auto: "自动计时", dealer: "手动推进" },
  pending: { settings: "新设置将在本局结束后生效。", close: "本桌将在本局结束后关闭。" },
  round: "第 {{round}} 局",
} satisfies Chinese<typeof english>;
