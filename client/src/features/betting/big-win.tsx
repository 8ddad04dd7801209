import "./big-win.css";
import type { CSSProperties, ReactElement } from "preact/compat";
import { ChipStack } from "../../felt/chip.tsx";
import { DENOMINATIONS } from "../../felt/denominations.ts";
import { t } from "../../i18n/text.ts";

/** A ribbon and a spray of chips at the foot of its box, clear of the cards and the call. */
export function BigWin(): ReactElement {
  return (
    <div className="big-win layers">
      {DENOMINATIONS.map((amount, index) => (
        <span
          key={amount}
          aria-hidden="true"
          style={{ "--order": (index * 3) % 10, "--way": index - 4.5 } as CSSProperties}
        >
          <ChipStack amount={amount} plain />
        </span>
      ))}
      <strong>{t("table:bigWin")}</strong>
    </div>
  );
}
