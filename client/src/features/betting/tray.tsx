import "./tray.css";
import { formatChips } from "@baccarat/shared";
import { type ReactElement, type ReactNode, useId } from "preact/compat";
import { Chip } from "../../felt/chip.tsx";
import { t } from "../../i18n/text.ts";
import { Icon } from "../../ui/icon.tsx";
import type { Betting, SlipAction } from "./use-betting.ts";

interface TrayProps {
  betting: Omit<Betting, "stakes" | "marks" | "returned" | "place">;
  total: number;
  result?: ReactNode;
}

/** Chips, the four slip actions and the money. Controls keep their place, and their focus, while betting is closed. */
export function Tray({ betting, total, result }: TrayProps): ReactElement {
  const group = useId();
  const action = (name: SlipAction): ReactElement => (
    <button
      type="button"
      className="tray-action centred"
      style={{ gridArea: name }}
      aria-disabled={!betting.can(name)}
      onClick={() => betting.act(name)}
    >
      <Icon name={name === "clear" ? "close" : name} />
      {t(`table:${name}`)}
    </button>
  );
  return (
    <div className="tray" data-open={betting.isOpen} data-result={!!result}>
      <p className="tray-money tray-balance">
        <small className="note">{t("table:balance")}</small> <b>{formatChips(betting.balance)}</b>
      </p>
      <div className="tray-chips" role="radiogroup" aria-label={t("table:chips")}>
        {betting.chips.map((amount) => (
          <label key={amount} data-chosen={amount === betting.chosen}>
            <input
              type="radio"
              className="cover-input"
              name={group}
              aria-label={t("table:chip", { amount })}
              checked={amount === betting.chosen}
              onChange={() => betting.choose(amount)}
            />
            <Chip amount={amount} />
          </label>
        ))}
      </div>
      {result}
      {action("undo")}
      {action("clear")}
      {action("repeat")}
      {action("double")}
      <p className="tray-money tray-total">
        <small className="note">{t("table:totalBet")}</small> <b>{formatChips(total)}</b>
      </p>
    </div>
  );
}
