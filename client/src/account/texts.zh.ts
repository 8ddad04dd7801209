import type { Chinese } from "../i18n/define-texts.ts";
import type english from "./texts.en.ts";

export default {
  yourName: "你的名字",
  orContinue: "或继续使用",
  history: "我的记录",
  transfer: "转到其他设备",
  transferText: "请在另一台设备上扫码或打开链接。请勿外传：打开它的人就能使用你的筹码。",
  transferCode: "私人链接的二维码",
  privateLink: "私人链接",
  transferUntil: "仅可使用一次，有效期至 {{until}}。",
  loopback: "目前只有这台电脑能访问服务器。要让其他设备加入，请用 --host 0.0.0.0 重新启动。",
  welcomeBack: "欢迎回来，{{name}}",
  claimed: "这台设备现在以你的身份游戏，余额 {{balance, chips}} 筹码。",
  badLink: "该链接无法使用",
  badLinkText: "链接已过期、已被使用或不完整。请在原设备上重新生成，或向主办人索取。",
  anotherPlayer: "以另一位玩家身份打开新标签页",
  asSpectator: "以观众身份打开新标签页",
  signedOut: "服务器已不认识你的玩家身份。请输入名字重新开始。",
} satisfies Chinese<typeof english>;
