import type { ReactElement } from "preact/compat";
import { formatNet } from "./wording.ts";

export function Net({ amount, format }: { amount: number; format?: (amount: number) => string }): ReactElement {
  return <b className={`net ${amount > 0 ? "gain" : amount < 0 ? "loss" : ""}`}>{formatNet(amount, format)}</b>;
}
