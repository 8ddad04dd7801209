import type { ReactElement } from "preact/compat";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18";
const SHIELD = "M12 3 5 6v6c0 4 3 7.5 7 9 4-1.5 7-5 7-9V6z";
const SPEAKER = "M12 5 7 9H3v6h4l5 4z";

const PATHS = {
  back: "m15 5-7 7 7 7",
  close: "m6 6 12 12M18 6 6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  check: "m5 12 5 5 9-10",
  info: `${RING}m0 8v6m0-9.5v.5`,
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 1-1 1.7m0 3v.3`,
  warning: "M12 4 2.5 20h19zm0 6v5m0 2.5v.2",
  clock: `${RING}m0 4v5l3 2`,
  shield: SHIELD,
  proven: `${SHIELD}M9 12l2 2 4-4.5`,
  witnessed: `${SHIELD}M12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4`,
  partial: `${SHIELD}M9 12h6`,
  unproven: `${SHIELD}M4 3l16 18`,
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20c1-7 14-7 15 0",
  chips: "M4 7c0-4 16-4 16 0S4 11 4 7v10c0 4 16 4 16 0V7M4 12c0 4 16 4 16 0",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0m10-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10H9",
  repeat: "M20 4v5h-5m5 0a8.3 8.3 0 1 0 .2 5",
  double: "m3 10 6 7m0-7-6 7m10-8c1-4 8-3.5 7 1-.5 2-7 5-7 8h8",
  expand: "M14 4h6v6M10 20H4v-6M20 4l-6 6M4 20l6-6",
  play: "M7 4v16l13-8z",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  link: "M10 14l4-4m-6 1-2.5 2.5a3.5 3.5 0 0 0 5 5L13 16m3-3 2.5-2.5a3.5 3.5 0 0 0-5-5L11 8",
  screen: "M3 5h18v11H3zm5 15h8m-4-4v4",
  cup: "M7 4h10v5a5 5 0 0 1-10 0zm0 2H4c0 3 1 4.5 3.5 5M17 6h3c0 3-1 4.5-3.5 5M12 14v6m-4 0h8",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  camera: "M3 7h12v10H3zm12 4 6-3v8l-6-3",
  sound: `${SPEAKER}m4 4a4 4 0 0 1 0 6m2.5-9a8 8 0 0 1 0 12`,
  muted: `${SPEAKER}m4 4.5 5 5m0-5-5 5`,
  graph: "M3 17l6-7 4 4 8-9M3 21h18",
  tables: "M4 4h7v7H4zm9 0h7v7h-7zM4 13h7v7H4zm9 0h7v7h-7z",
  plus: "M12 5v14M5 12h14",
  down: "m6 9 6 6 6-6",
  send: "M4 12 20 4l-5 16-3.5-6.5z",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactElement {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
