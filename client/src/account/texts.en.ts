export default {
  yourName: "Your name",
  orContinue: "Or go on as",
  history: "Your history",
  transfer: "Move to another device",
  transferText:
    "Scan this, or open the link, on your other device. Keep it private: whoever opens it plays with your chips.",
  transferCode: "QR code of your private link",
  privateLink: "Private link",
  transferUntil: "It works once, until {{until}}.",
  loopback: "Only this computer can reach the server. To let other devices in, restart it with --host 0.0.0.0.",
  welcomeBack: "Welcome back, {{name}}",
  claimed: "This device now plays as you, with your {{balance, chips}} chips.",
  badLink: "This link did not work",
  badLinkText:
    "It has expired, has been used already or was cut short. Make a new one on your other device, or ask the host for one.",
  anotherPlayer: "Open a tab as another player",
  asSpectator: "Open a tab as a spectator",
  signedOut: "The server no longer knows your player. Give a name to start again.",
};
