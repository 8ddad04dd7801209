import type { Chinese } from "../i18n/define-texts.ts";
import type english from "./texts.en.ts";

export default {
  how: "玩法",
  howText:
    "每局发两手牌，分别叫闲家和庄家。你可以押任意一方或和局，点数更接近 9 的一方获胜。A 算 1 点，10 和人头牌算 0 点，总和只取个位数。是否补第三张牌由固定规则决定，牌桌每次都会说明原因。",
  learn: "学习补牌规则",
  payTable: "赔率表与概率",
  outcome: "结果",
  pays: "赔率",
  chance: "概率",
  push: "退回",
  lessCommission: "已扣佣金",
  limits: "{{min, chips}} 至 {{max, chips}} 筹码",
  houseEdge: "赌场优势 {{edge}}",
  bettorEdge: "玩家优势 {{edge}}",
  oddsText_other: "以上是 {{count}} 副牌的新牌靴第一局的精确数字。“退回”指退还本金。",
  roads: "路单",
  roadsText:
    "珠盘路按顺序记录每局结果。大路每段连胜占一列；绿色斜线表示和局，角上的圆点表示对子。三条下路在大路走势重复时记红（圆形），否则记蓝（方形或断线）。庄问路和闲问路显示下一局会添加的标记。路单只记录过去，不能预测未来。",
  keyboard: "键盘",
  keyTab: "在控件之间移动并按下",
  keyChips: "选择筹码",
  keySpots: "押闲、庄或和",
  keyActions: "撤销、清除、重复、加倍",
  keySqueeze: "翻开正在咪的牌",
  credit: "牌面图案由 Adrian Kennard 绘制（CC0）。标题字体为 Cinzel（SIL 开放字体许可）。中文由模型翻译。",
} satisfies Chinese<typeof english>;
