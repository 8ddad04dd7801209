// What `<baccarat-table>` and its frame say to each other. A site's cached element may be older than the frame.

/** All that the element has been given. It is sent when the frame loads, and after each change. */
export interface Given {
  baccarat: "given";
  token: string;
  lang: string;
}

export interface RoundResult {
  table: string;
  round: number;
  /** For a correction, the difference from what was told before. */
  net: number;
  /** What the round now comes to. */
  roundNet: number;
  correction?: true;
}

/** The details of the element's events, by name. `ready` is for the element alone. */
export interface EventDetails {
  ready: object;
  result: RoundResult;
  balance: { balance: number };
  expired: object;
  error: { code: string; message: string };
}

export type FromFrame = {
  [Name in keyof EventDetails]: { baccarat: Name; detail: EventDetails[Name] };
}[keyof EventDetails];
