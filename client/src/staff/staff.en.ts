export default {
  key: "Key or link",
  signIn: "Sign in",
  signOut: "Sign out",
  console: "Dealer console",
  display: "Wall display",
  host: "Host's page",
  shoe: { virtual: "Virtual shoe", physical: "Real cards" },
  mode: { auto: "By the clock", dealer: "By hand" },
  pending: { settings: "New settings apply after this round.", close: "This table closes after this round." },
  round: "Round {{round}}",
};
