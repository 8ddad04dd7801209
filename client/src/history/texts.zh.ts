import type { Chinese } from "../i18n/define-texts.ts";
import type english from "./texts.en.ts";

export default {
  empty: "还没有记录",
  emptyText: "在闲、庄或和上放一枚筹码吧。你下注的每一局都会保存在这里，可以回放或下载。",
  download: "下载 CSV",
  newer: "较新",
  older: "较早",
  page: "第 {{page}} 页",
  where: "{{table}} · 第 {{shoe}} 靴 · 第 {{round}} 局",
  void: "作废：{{reason}}",
  staked: "投注",
  paid: "派彩",
  commission: "佣金",
  balance: "余额",
  win: "赢 {{won, chips}}",
  push: "退回",
  lose: "输",
  replay: "回放",
  replayRound: "回放第 {{round}} 局",
  backToList: "全部记录",
  previousCard: "上一张",
  nextCard: "下一张",
  cardsShown: "第 {{shown}}/{{total}} 张",
} satisfies Chinese<typeof english>;
