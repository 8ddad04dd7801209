import type { ReactElement } from "react";
import { formatNet } from "../i18n/game.ts";

export function Net({ amount }: { amount: number }): ReactElement {
  return <b className={`net ${amount > 0 ? "gain" : amount < 0 ? "loss" : ""}`}>{formatNet(amount)}</b>;
}
