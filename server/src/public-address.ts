import type { AddressInfo } from "node:net";
import { invalid, type Reach, Refusal } from "@baccarat/shared";
import { sharedOrigins } from "./addresses.ts";

/** What PowerShell, cmd and a POSIX shell all take as one word. */
const shellQuoted = (word: string): string => (/^[\w./:=-]+$/.test(word) ? word : `"${word}"`);

function masked(word: string): string {
  if (word.startsWith("--turn-secret=")) return "--turn-secret=SECRET";
  // A comma ends a password only where another address follows it.
  return word.replace(/(:\/\/[^:/]*|turns?:[^:,\s]*):(?:(?![,\s]+(?:stuns?:|turns?:|\w+:\/\/)).)*@/gi, "$1:PASSWORD@");
}

export function commandToShare(serveArguments: string[]): string {
  const kept = serveArguments.filter(
    (word, place) => !/^--host(=|$)/.test(word) && serveArguments[place - 1] !== "--host",
  );
  const words = kept.map((word, place) => (kept[place - 1] === "--turn-secret" ? "SECRET" : shellQuoted(masked(word))));
  return ["npx baccarat serve", ...words, "--host 0.0.0.0"].join(" ");
}

/** The address in join links and QR codes: the operator's, or the host's pick among this machine's, or the best guess. */
export class PublicAddress {
  #picked: string | null = null;

  constructor(
    private readonly given: string | undefined,
    private readonly listening: () => AddressInfo,
    private readonly command: string,
  ) {}

  /** What the server's own addresses begin with, such as `/baccarat`. Usually empty. */
  get path(): string {
    return this.given ? new URL(this.given).pathname.replace(/\/+$/, "") : "";
  }

  get reach(): Reach {
    return { choices: this.given ? [] : sharedOrigins(this.listening()), command: this.command };
  }

  get url(): string | null {
    const { choices } = this.reach;
    return this.given ?? (choices.find(({ url }) => url === this.#picked) ?? choices[0])?.url ?? null;
  }

  pick(url: string): void {
    const problem = "url: is not one of this machine's addresses";
    const isChoice = this.reach.choices.some((each) => each.url === url);
    if (!isChoice) throw new Refusal(invalid({ field: "url", rule: "form", problem }));
    this.#picked = url;
  }
}
