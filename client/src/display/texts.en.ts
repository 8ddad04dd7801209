export default {
  title: "{{name}} display",
  scan: "Scan to play",
  joinCode: "QR code of the table's link",
  limits: "Limits",
  mainBets: "Main bets",
  sideBets: "Side bets",
  leaders: "Leaders",
  noLeaders: "The first winners will be here.",
  overlay: "Transparent overlay",
  fullScreen: "Full screen",
};
